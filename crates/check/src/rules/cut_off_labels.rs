//! A default rule: a label must not be cut off by the picture's edge or by a clip.
//!
//! For example, the last tick label of an axis loses its final digit, and shows a wrong number.

use std::collections::HashMap;

use super::inside;
use super::prelude::*;
use crate::measure::Extent;

/// A label counts as cut off if it loses at least this fraction of its painted area.
const LEAST_CUT_SHARE: f64 = 0.02;
/// A label counts as cut off if it loses at least this many square pixels, however small a fraction
/// of its area that is.
const LEAST_CUT_AREA: f64 = 6.0;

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

pub fn find(measurer: &Measurer<'_>, labels: &[DrawnElement]) -> Result<Vec<Fault>, Error> {
    let mut cut =
        find_in(labels, |label| Ok(loss(measurer, label)?.map(|extent| (label.clone(), extent))))?;
    let clip_of = |label: &DrawnElement| {
        let source = measurer.index.scene.source(label.instance.element);
        source.ancestors().find(|one| one.has_attribute("clip-path")).map(|one| one.id())
    };
    let mut clips = HashMap::<_, ClipLabelCounts>::new();
    labels.iter().for_each(|label| clips.entry(clip_of(label)).or_default().all += 1);
    for (label, extent) in &cut {
        let counts = clips.entry(clip_of(label)).or_default();
        match extent.clipped >= extent.area {
            true => counts.hidden += 1,
            false => counts.cut_through += 1,
        }
    }
    cut.retain(|(label, _)| clip_of(label).is_none_or(|clip| !clips[&Some(clip)].is_paged()));
    Ok(cut.iter().map(|(label, extent)| inside::fault(label, *extent, 0.0)).collect())
}

/// Returns the measurements of how much of `label` is cut off, or `None` if too little is cut off
/// for a reader to notice.
fn loss(measurer: &Measurer<'_>, label: &DrawnElement) -> Result<Option<Extent>, Error> {
    if !label.is_clipped_or_masked()
        && measurer.index.scene.picture().rect().contains_rect(label.bounds())
    {
        return Ok(None);
    }
    let is_noticed =
        |extent: &Extent| extent.lost() >= LEAST_CUT_AREA.min(LEAST_CUT_SHARE * extent.area);
    Ok(measurer.extent(label, 0.0)?.filter(is_noticed))
}
