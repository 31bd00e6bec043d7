//! A default rule: a label must not be cut off by the picture's edge or by a clip.
//!
//! For example, the last tick label of an axis loses its final digit, and shows a wrong number.

use std::collections::HashMap;

use jigsvg_render::Error;

use super::fault::{Fault, find_in};
use super::inside;
use crate::item::Item;
use crate::measure::{Extent, Meter};

/// A label is cut off if it loses this share of its ink, or this many square pixels.
const LEAST_CUT_SHARE: f64 = 0.02;
const LEAST_CUT_AREA: f64 = 6.0;

/// Counts of the labels under one clip.
#[derive(Default)]
struct Tally {
    all: usize,
    hidden: usize,
    cut_through: usize,
}

impl Tally {
    /// Whether the clip shows one page of a list, such as a long legend. Such a clip shows several
    /// labels, hides at least as many, and cuts through none.
    fn is_paged(&self) -> bool {
        self.cut_through == 0 && (2..=self.hidden).contains(&(self.all - self.hidden))
    }
}

pub fn find(meter: &Meter<'_>, labels: &[Item]) -> Result<Vec<Fault>, Error> {
    let mut cut =
        find_in(labels, |label| Ok(loss(meter, label)?.map(|extent| (label.clone(), extent))))?;
    let clip_of = |label: &Item| {
        let source = meter.index.scene.source(label.instance.element);
        source.ancestors().find(|one| one.has_attribute("clip-path")).map(|one| one.id())
    };
    let mut clips = HashMap::<_, Tally>::new();
    labels.iter().for_each(|label| clips.entry(clip_of(label)).or_default().all += 1);
    for (label, extent) in &cut {
        let tally = clips.entry(clip_of(label)).or_default();
        match extent.clipped >= extent.area {
            true => tally.hidden += 1,
            false => tally.cut_through += 1,
        }
    }
    cut.retain(|(label, _)| clip_of(label).is_none_or(|clip| !clips[&Some(clip)].is_paged()));
    Ok(cut.iter().map(|(label, extent)| inside::fault(label, *extent, 0.0)).collect())
}

/// Returns the label's extent if a reader would notice what is cut off.
fn loss(meter: &Meter<'_>, label: &Item) -> Result<Option<Extent>, Error> {
    if !label.is_cut() && meter.index.scene.picture().rect().contains_rect(label.bounds()) {
        return Ok(None);
    }
    let is_noticed =
        |extent: &Extent| extent.lost() >= LEAST_CUT_AREA.min(LEAST_CUT_SHARE * extent.area);
    Ok(meter.extent(label, 0.0)?.filter(is_noticed))
}
