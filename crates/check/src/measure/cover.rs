//! What later elements hide of an element.

use jigsvg_render::scene::{Effects, Leaf, TextPart};
use jigsvg_render::{Error, Picture};

use super::{CLIPS_AND_MASKS, Core, Meter};
use crate::item::Item;

/// What is under a paint of at least this alpha cannot be read.
const HIDING_ALPHA: u8 = 192;

/// The element that covers another is sought among this many, by how much their boxes share.
const MOST_SUSPECTS: usize = 24;

impl Meter<'_> {
    /// The share of a core that its masks and later elements leave showing.
    pub(super) fn shown_share(&self, item: &Item, core: &Core) -> Result<f64, Error> {
        let cover = self.cover(item, &self.later_leaves(item, core), TextPart::Whole, core)?;
        let masked =
            item.is_cut().then(|| self.shape(item, CLIPS_AND_MASKS, core.window)).transpose()?;
        let shown = |&(index, own): &(usize, u8)| {
            let unmasked = masked.as_ref().map_or(own, |masked| masked.pixels()[index][3].min(own));
            f64::from(unmasked) / f64::from(own) * f64::from(255 - cover.pixels()[index][3]) / 255.0
        };
        Ok(core.pixels.iter().map(shown).sum::<f64>() / core.pixels.len() as f64)
    }

    /// The share of a label, of what is inside, that cannot be read for what lies over it. Other
    /// letters are left out, since they overlap it and do not cover it.
    pub fn hidden_share(&self, item: &Item) -> Result<f64, Error> {
        let Some(core) = self.core(item)? else { return Ok(0.0) };
        let cover = self.cover(item, &self.later_leaves(item, &core), TextPart::Halo, &core)?;
        let hidden =
            core.pixels.iter().filter(|(index, _)| cover.pixels()[*index][3] >= HIDING_ALPHA);
        Ok(hidden.count() as f64 / core.pixels.len() as f64)
    }

    /// Whether any later element's box meets that of `item`.
    pub fn may_be_covered(&self, item: &Item) -> bool {
        self.index.leaves_in(item.bounds()).any(|leaf| is_later(leaf, item))
    }

    /// The later element that hides the most of `item`, if any hides some.
    pub fn main_cover(&self, item: &Item, text: TextPart) -> Result<Option<Item>, Error> {
        let Some(core) = self.core(item)? else { return Ok(None) };
        let mut suspects = self.later_leaves(item, &core);
        let shared = |leaf: &Leaf| leaf.reach.intersect(core.window.rect()).area();
        suspects.sort_by(|a, b| shared(b).total_cmp(&shared(a)));
        let (mut most, mut culprit) = (0, None);
        for leaf in suspects.into_iter().take(MOST_SUSPECTS) {
            let cover = self.cover(item, &[leaf], text, &core)?;
            let hidden: u64 =
                core.pixels.iter().map(|(index, _)| u64::from(cover.pixels()[*index][3])).sum();
            if hidden > most {
                (most, culprit) = (hidden, Some(leaf));
            }
        }
        Ok(culprit.and_then(|leaf| self.index.owner(&leaf)))
    }

    fn later_leaves(&self, item: &Item, core: &Core) -> Vec<Leaf> {
        self.index
            .leaves_in(core.window.rect())
            .filter(|leaf| is_later(leaf, item))
            .copied()
            .collect()
    }

    /// Draws `leaves` as they lie over `item`. A group that holds both fades them together, so its
    /// opacity lets no more of `item` through.
    fn cover(
        &self,
        item: &Item,
        leaves: &[Leaf],
        text: TextPart,
        core: &Core,
    ) -> Result<Picture, Error> {
        let parts: Vec<_> = leaves.iter().map(|leaf| leaf.part).collect();
        let effects = |group| match self.index.scene.holds(group, item.leaves[0].part) {
            true => CLIPS_AND_MASKS,
            false => Effects::ALL,
        };
        self.paint(&parts, text, effects, core.window)
    }
}

fn is_later(leaf: &Leaf, item: &Item) -> bool {
    item.leaves.first().is_some_and(|first| leaf.part > first.part) && !item.holds(leaf.part)
}
