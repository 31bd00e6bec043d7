//! Measures how much of an element is hidden by the elements that are drawn after it.

use jigsvg_render::scene::{Effects, Leaf, TextPart};
use jigsvg_render::{Error, Picture};

use super::{CLIPS_AND_MASKS, CorePixels, Measurer};
use crate::drawn_element::DrawnElement;

/// The minimum alpha, out of 255, at which paint makes the text beneath it unreadable.
const HIDING_ALPHA: u8 = 192;

/// The maximum number of candidates to render when finding the element that covers another.
/// Candidates with the largest bounding box overlap are tried first.
const MOST_CANDIDATES: usize = 24;

impl Measurer<'_> {
    /// Returns the fraction of `core`, the pixels that `item` paints most fully, that remains
    /// visible after the masks on `item` are applied and later elements are drawn.
    pub(super) fn shown_share(&self, item: &DrawnElement, core: &CorePixels) -> Result<f64, Error> {
        let cover = self.cover(item, &self.later_leaves(item, core), TextPart::Whole, core)?;
        self.share_under(item, core, &cover)
    }

    /// Returns the same fraction as `shown_share`, given `cover`, a rendering of the later
    /// elements.
    pub(super) fn share_under(
        &self,
        item: &DrawnElement,
        core: &CorePixels,
        cover: &Picture,
    ) -> Result<f64, Error> {
        let masked = item
            .is_clipped_or_masked()
            .then(|| self.shape(item, CLIPS_AND_MASKS, core.viewport))
            .transpose()?;
        let shown = |&(index, own): &(usize, u8)| {
            let unmasked = masked.as_ref().map_or(own, |masked| masked.pixels()[index][3].min(own));
            f64::from(unmasked) / f64::from(own) * f64::from(255 - cover.pixels()[index][3]) / 255.0
        };
        Ok(core.pixels.iter().map(shown).sum::<f64>() / core.pixels.len() as f64)
    }

    /// Returns the fraction of a text label that later elements make unreadable, counting only the
    /// part inside the picture and its clip paths. Other labels' letters are ignored, since they
    /// are reported as overlapping and not as covering.
    pub fn hidden_share(&self, item: &DrawnElement) -> Result<f64, Error> {
        let Some(core) = self.core(item)? else { return Ok(0.0) };
        let cover = self.cover(item, &self.later_leaves(item, &core), TextPart::Halo, &core)?;
        let hidden =
            core.pixels.iter().filter(|(index, _)| cover.pixels()[*index][3] >= HIDING_ALPHA);
        Ok(hidden.count() as f64 / core.pixels.len() as f64)
    }

    /// Returns whether the bounding box of any element that is drawn after `item` intersects the
    /// bounding box of `item`. Other labels' letters do not count, as in `hidden_share`.
    pub fn may_be_covered(&self, item: &DrawnElement) -> bool {
        self.index.leaves_in(item.bounds()).any(|leaf| !leaf.is_bare_text && is_later(leaf, item))
    }

    /// Returns the element drawn after `item` that hides the largest part of it, or `None` if no
    /// later element hides any of it.
    pub fn main_cover(
        &self,
        item: &DrawnElement,
        text: TextPart,
    ) -> Result<Option<DrawnElement>, Error> {
        let Some(core) = self.core(item)? else { return Ok(None) };
        let mut candidates = self.later_leaves(item, &core);
        let shared = |leaf: &Leaf| leaf.reach.intersect(core.viewport.rect()).area();
        candidates.sort_by(|a, b| shared(b).total_cmp(&shared(a)));
        let (mut most, mut main_cover) = (0, None);
        for leaf in candidates.into_iter().take(MOST_CANDIDATES) {
            let cover = self.cover(item, &[leaf], text, &core)?;
            let hidden: u64 =
                core.pixels.iter().map(|(index, _)| u64::from(cover.pixels()[*index][3])).sum();
            if hidden > most {
                (most, main_cover) = (hidden, Some(leaf));
            }
        }
        Ok(main_cover.and_then(|leaf| self.index.owner(&leaf)))
    }

    fn later_leaves(&self, item: &DrawnElement, core: &CorePixels) -> Vec<Leaf> {
        self.index
            .leaves_in(core.viewport.rect())
            .filter(|leaf| is_later(leaf, item))
            .copied()
            .collect()
    }

    /// Renders `leaves`, the render tree nodes that may cover `item`, in `core.viewport`. For a
    /// group that also contains `item`, only the clip paths and masks are applied. The group's
    /// opacity is ignored, because it fades `item` and the covering nodes together and so does not
    /// make `item` show through them.
    fn cover(
        &self,
        item: &DrawnElement,
        leaves: &[Leaf],
        text: TextPart,
        core: &CorePixels,
    ) -> Result<Picture, Error> {
        let parts: Vec<_> = leaves.iter().map(|leaf| leaf.part).collect();
        let effects = |group| match self.index.scene.holds(group, item.leaves[0].part) {
            true => CLIPS_AND_MASKS,
            false => Effects::ALL,
        };
        self.paint(&parts, text, effects, core.viewport)
    }
}

/// Returns whether `leaf` is drawn after `item` and is no part of it. A text's own strike-through
/// is a part of the text.
fn is_later(leaf: &Leaf, item: &DrawnElement) -> bool {
    item.leaves.first().is_some_and(|first| leaf.part > first.part)
        && !item.contains_part(leaf.part)
        && !(item.owns_part(leaf.part) && item.has_text())
}
