//! The default rule `inside`: a label must not be cut off by the picture's edge or by a clip.
//!
//! For example, the last tick label of an axis loses its final digit, and shows a wrong number.

use std::collections::HashMap;

use jigsvg_render::scene::Scene;

use super::Label;
use crate::index::ElementIndex;
use crate::labels;
use crate::measure::Extent;
use crate::rules::inside;
use crate::rules::prelude::*;

/// A label counts as cut off if it loses at least this fraction of its painted area.
const LEAST_CUT_SHARE: f64 = 0.02;
/// A label counts as cut off if it loses at least this many square pixels, however small a fraction
/// of its area that is.
const LEAST_CUT_AREA: f64 = 6.0;

/// Two layouts of a label end on the same line if their bottom edges are this many pixels apart or
/// less.
const SAME_LINE: f64 = 2.0;

/// The numbers of labels under one clip path: in total, fully hidden, and partly cut off.
#[derive(Default)]
struct ClipLabelCounts {
    all: usize,
    hidden: usize,
    cut_through: usize,
}

impl ClipLabelCounts {
    /// Returns whether the clip path appears to show one page of a scrolling list, such as a long
    /// legend. Such a clip path shows several labels, fully hides at least as many, and cuts
    /// through none.
    fn is_paged(&self) -> bool {
        self.cut_through == 0 && (2..=self.hidden).contains(&(self.all - self.hidden))
    }
}

pub fn find(measurer: &Measurer<'_>, labels: &[&Label]) -> Result<Vec<Fault>, Error> {
    let mut cut = find_in(labels, |label| {
        Ok(loss(measurer, &label.item)?.map(|extent| (label.item.clone(), extent)))
    })?;
    remove_snapping_losses(measurer, &mut cut)?;
    let clip_of = |label: &DrawnElement| {
        let source = measurer.index.scene.source(label.instance.element);
        source.ancestors().find(|one| one.has_attribute("clip-path")).map(|one| one.id())
    };
    let mut clips = HashMap::<_, ClipLabelCounts>::new();
    labels.iter().for_each(|label| clips.entry(clip_of(&label.item)).or_default().all += 1);
    for (label, extent) in &cut {
        let counts = clips.entry(clip_of(label)).or_default();
        match extent.clipped >= extent.area {
            true => counts.hidden += 1,
            false => counts.cut_through += 1,
        }
    }
    cut.retain(|(label, _)| clip_of(label).is_none_or(|clip| !clips[&Some(clip)].is_paged()));
    let mut faults = Vec::new();
    for symbols in cut.chunk_by(|(a, _), (b, _)| are_one_formula(a, b)) {
        let (whole, extent) = match symbols {
            [(label, extent)] => (label.clone(), Some(*extent)),
            _ => {
                let leaves = symbols.iter().flat_map(|(label, _)| label.leaves.iter().copied());
                let whole = DrawnElement { leaves: leaves.collect(), ..symbols[0].0.clone() };
                let extent = measurer.extent(&whole, 0.0)?;
                (whole, extent)
            }
        };
        faults.extend(extent.map(|extent| inside::fault(&whole, extent, 0.0)));
    }
    Ok(faults)
}

/// Returns whether two outlined labels are neighbours on a line. A typesetter writes each symbol of
/// a formula as a label of its own, and a formula that is too wide is one mistake.
fn are_one_formula(a: &DrawnElement, b: &DrawnElement) -> bool {
    let size = a.bounds().height().max(b.bounds().height());
    a.is_glyph_run && b.is_glyph_run && a.bounds().inflate(size, size / 4.0).overlaps(b.bounds())
}

/// Removes the HTML labels that are cut off only because their letters are snapped to whole pixels.
/// Mermaid gives each label a box of exactly the label's width, which snapping can exceed.
fn remove_snapping_losses(
    measurer: &Measurer<'_>,
    cut: &mut Vec<(DrawnElement, Extent)>,
) -> Result<(), Error> {
    let is_html = |item: &DrawnElement| {
        measurer.index.source(item).ancestors().any(|one| one.has_tag_name("foreignObject"))
    };
    if !cut.iter().any(|(item, _)| is_html(item)) {
        return Ok(());
    }
    let svg = measurer.index.svg;
    let index = ElementIndex::of_scene(svg, Scene::unsnapped(svg)?);
    let (exact, place) = (Measurer::new(&index), |item: &DrawnElement| {
        (item.instance.element, item.instance.copied_by)
    });
    let whole = find_in(&labels::all(&index), |item| {
        Ok(loss(&exact, item)?.is_none().then(|| (place(item), item.bounds())))
    })?;
    let whole = HashMap::<_, _>::from_iter(whole);
    // If snapping makes a line wrap, readers on ordinary screens really lose the line.
    let is_sliver = |item: &DrawnElement| {
        whole
            .get(&place(item))
            .is_some_and(|exact| (exact.y1 - item.bounds().y1).abs() <= SAME_LINE)
    };
    cut.retain(|(item, _)| !(is_html(item) && is_sliver(item)));
    Ok(())
}

/// Returns the measurements of how much of `label` is cut off, or `None` if too little is cut off
/// for a reader to notice.
fn loss(measurer: &Measurer<'_>, label: &DrawnElement) -> Result<Option<Extent>, Error> {
    if !measurer.may_be_cut(label, 0.0) {
        return Ok(None);
    }
    let is_noticed =
        |extent: &Extent| extent.lost() >= LEAST_CUT_AREA.min(LEAST_CUT_SHARE * extent.area);
    Ok(measurer.extent(label, 0.0)?.filter(is_noticed))
}
