//! Detects text halos (outlines) and shadows that are drawn as a second copy of a label.

use std::collections::HashMap;

use jigsvg_render::Error;
use rayon::prelude::*;

use super::Measurer;
use crate::drawn_element::{BoxIndex, DrawnElement};
use crate::labels;

/// The maximum offset between a label and a copy that counts as its shadow, as a fraction of the
/// line's height.
const FARTHEST_SHADOW: f64 = 0.25;

/// Two copies of a label look like a single label if they differ by less than this many pixels.
const SAME_PLACE: f64 = 0.5;

/// The maximum number of later copies that a text is compared with. An outline that is made of
/// shifted copies has at most eight.
const MOST_COPIES: usize = 10;

impl Measurer<'_> {
    /// Returns `items` without the texts that are halos or shadows: those directly beneath the same
    /// words in a different paint. If `drops_doubles` is set, also removes a text that is drawn
    /// again in the same place with the same paint.
    pub fn without_halos(
        &self,
        items: Vec<DrawnElement>,
        drops_doubles: bool,
    ) -> Result<Vec<DrawnElement>, Error> {
        let is_text = |item: &DrawnElement| {
            !item.leaves.is_empty() && item.leaves.iter().all(|leaf| leaf.is_text)
        };
        let scene = &self.index.scene;
        let text_of =
            |item: &DrawnElement| labels::text_of(scene, scene.source(item.instance.element));
        let mut by_words = HashMap::<_, Vec<_>>::new();
        for item in items.iter().filter(|item| is_text(item)) {
            by_words.entry(text_of(item)).or_default().push(item);
        }
        by_words.retain(|_, copies| copies.len() > 1);
        let by_words: HashMap<_, _> = by_words
            .into_iter()
            .map(|(words, copies)| {
                (words, (BoxIndex::new(copies.iter().map(|copy| copy.bounds())), copies))
            })
            .collect();
        let is_halo = |under: &DrawnElement| -> Result<bool, Error> {
            let Some((index, copies)) =
                is_text(under).then(|| by_words.get(&text_of(under))).flatten()
            else {
                return Ok(false);
            };
            let nearby = index.unordered(under.bounds()).map(|copy| copies[copy]);
            let later = nearby.filter(|over| over.leaves[0].part > under.leaves[0].part);
            for over in later.filter(|over| !over.is_nested_with(under)).take(MOST_COPIES) {
                if self.is_halo_of(under, over, drops_doubles)? {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        let halos: Vec<_> = items.par_iter().map(is_halo).collect::<Result<_, _>>()?;
        Ok(items
            .into_iter()
            .zip(halos)
            .filter(|(_, is_halo)| !is_halo)
            .map(|(item, _)| item)
            .collect())
    }

    /// Returns whether the text `under` is a halo (a contrasting outline) or a shadow of `over`,
    /// which has the same words. If `drops_doubles` is set, also returns `true` for an identical
    /// copy in the same place.
    fn is_halo_of(
        &self,
        under: &DrawnElement,
        over: &DrawnElement,
        drops_doubles: bool,
    ) -> Result<bool, Error> {
        let (lower, upper) = (under.bounds(), over.bounds());
        let (offset, growth) =
            (lower.center().distance(upper.center()), lower.size() - upper.size());
        // A halo enlarges the bounding box about equally in width and height, though its sharp
        // corners may double that growth. A larger font adds far more length than height.
        let is_same_size = (growth.width - growth.height).abs() <= growth.min_side().max(2.0);
        if !is_same_size || offset > FARTHEST_SHADOW * over.leaves[0].bounds.size().min_side() {
            return Ok(false);
        }
        let colour = |item| self.main_colour(item);
        let (below, Some(above)) = (colour(under)?, colour(over)?) else { return Ok(false) };
        let is_filtered = under.leaves[0].reach != under.leaves[0].bounds;
        let is_plain_copy = below == Some(above) && !is_filtered && growth.max_side() < SAME_PLACE;
        Ok(!is_plain_copy || drops_doubles && offset < SAME_PLACE)
    }
}
