//! What is checked when no check is named: that each label can be read.
//!
//! These checks are lenient where the named ones are exact. They let pass what a reader would not
//! notice, so that a clean chart gives no finding.

use std::collections::HashMap;

use jigsvg_render::scene::TextPart;
use jigsvg_render::{Error, Selector};

use super::Judge;
use super::fault::{Cause, Fault};
use crate::item::Item;
use crate::labels;

/// Letters that share fewer pixels than this only touch.
const LEAST_OVERLAP: usize = 2;

/// A label is cut off if it loses this share of its ink, or this many square pixels.
const LEAST_CUT_SHARE: f64 = 0.02;
const LEAST_CUT_AREA: f64 = 6.0;

/// A label is covered if this share of it is hidden. A line across one hides less.
const LEAST_HIDDEN_SHARE: f64 = 0.15;

/// The labels under one clip.
#[derive(Default)]
struct Tally {
    all: usize,
    hidden: usize,
    cut_through: usize,
}

impl Tally {
    fn is_paged(&self) -> bool {
        self.cut_through == 0 && (2..=self.hidden).contains(&(self.all - self.hidden))
    }
}

impl Judge<'_> {
    /// The labels to judge: those in the chosen elements, or else all.
    pub(super) fn labels_among(
        &self,
        selection: Option<(&Selector, Vec<Item>)>,
    ) -> Result<Vec<Item>, Error> {
        let mut found = labels::all(self.inspector);
        if let Some((selector, chosen)) = selection {
            let mut parts: Vec<_> = chosen.iter().flat_map(Item::parts).collect();
            parts.sort_unstable();
            found.retain(|label| {
                label.leaves.iter().any(|leaf| parts.binary_search(&leaf.part).is_ok())
            });
            if found.is_empty() {
                return Err(Error::no_element(format!(
                    "{selector} and holds text; name a check for other elements"
                )));
            }
        }
        let source = |label: &Item| self.inspector.scene.source(label.instance.element);
        found.retain(|label| match labels::text_of(&self.inspector.scene, source(label)) {
            Some(text) => !labels::is_artwork(&text),
            None => labels::is_outlined(source(label)),
        });
        self.without_halos(found, true)
    }

    pub(super) fn illegible(&self, labels: &[Item]) -> Result<Vec<Fault>, Error> {
        let mut faults = self.pairs(labels, &[], 0.0)?;
        faults.extend(self.overlapping_lines(labels)?);
        faults.retain(|fault| matches!(fault.cause, Cause::Overlaps { pixels, .. } if pixels >= LEAST_OVERLAP));
        let cuts = self.each(labels, |label| self.cut_label(label))?;
        let mut covered = self.each(labels, |label| self.covered_label(label))?;
        covered.retain(|cover| !faults.iter().any(|overlap| is_same_pair(overlap, cover)));
        faults.extend(self.without_other_pages(cuts, labels).into_iter().chain(covered));
        Ok(faults)
    }

    /// The lines that overlap another line of their own label.
    fn overlapping_lines(&self, labels: &[Item]) -> Result<Vec<Fault>, Error> {
        let text_around = |line: &Item| {
            let span = self.inspector.scene.source(line.instance.element);
            (span.ancestors().find(|one| one.has_tag_name("text")), line.instance.copied_by)
        };
        let lines = self.without_halos(labels::lines(self.inspector, labels), true)?;
        let of_each =
            lines.chunk_by(|a, b| text_around(a) == text_around(b)).filter(|lines| lines.len() > 1);
        Ok(of_each
            .map(|lines| self.pairs(lines, &[], 0.0))
            .collect::<Result<Vec<_>, _>>()?
            .into_iter()
            .flatten()
            .collect())
    }

    fn cut_label(&self, label: &Item) -> Result<Vec<Cause>, Error> {
        if !label.is_cut() && self.inspector.scene.picture().rect().contains_rect(label.bounds()) {
            return Ok(Vec::new());
        }
        let extent = self.meter.extent(label, 0.0)?;
        let cut = extent
            .filter(|extent| extent.lost() >= LEAST_CUT_AREA.min(LEAST_CUT_SHARE * extent.area));
        Ok(cut.map(|extent| Cause::CutOff { extent, margin: 0.0 }).into_iter().collect())
    }

    /// `cuts` without those of a paged list, such as a long legend. Its clip shows several labels,
    /// hides at least as many, and cuts through none.
    fn without_other_pages(&self, mut cuts: Vec<Fault>, labels: &[Item]) -> Vec<Fault> {
        let clip_of = |label: &Item| {
            let source = self.inspector.scene.source(label.instance.element);
            source.ancestors().find(|one| one.has_attribute("clip-path")).map(|one| one.id())
        };
        let mut clips = HashMap::<_, Tally>::new();
        labels.iter().for_each(|label| clips.entry(clip_of(label)).or_default().all += 1);
        for cut in &cuts {
            let tally = clips.entry(clip_of(&cut.item)).or_default();
            match &cut.cause {
                Cause::CutOff { extent, .. } if extent.clipped >= extent.area => tally.hidden += 1,
                _ => tally.cut_through += 1,
            }
        }
        cuts.retain(|cut| clip_of(&cut.item).is_none_or(|clip| !clips[&Some(clip)].is_paged()));
        cuts
    }

    fn covered_label(&self, label: &Item) -> Result<Vec<Cause>, Error> {
        if !self.meter.may_be_covered(label) || self.meter.hidden_share(label)? < LEAST_HIDDEN_SHARE
        {
            return Ok(Vec::new());
        }
        Ok(vec![Cause::Hidden { by: self.meter.main_cover(label, TextPart::Halo)?, least: None }])
    }
}

/// Whether a label is covered by a part of one that it overlaps, which need not be said twice.
fn is_same_pair(overlap: &Fault, cover: &Fault) -> bool {
    let (Cause::Overlaps { other, .. }, Cause::Hidden { by: Some(by), .. }) =
        (&overlap.cause, &cover.cause)
    else {
        return false;
    };
    let is_in_upper = |part| overlap.item.instance.parts.iter().any(|run| run.contains(part));
    other.is_kin(&cover.item) && by.parts().iter().all(is_in_upper)
}
