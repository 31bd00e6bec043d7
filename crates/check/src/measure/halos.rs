//! Halos and shadows that are drawn as a second copy of a label.

use jigsvg_render::Error;
use rayon::prelude::*;

use super::Meter;
use crate::item::{BoxIndex, Item};
use crate::labels;

/// A shadow lies at most this share of a line's height from its label.
const FARTHEST_SHADOW: f64 = 0.25;

/// Copies that are nearer than this many pixels look like one label.
const SAME_PLACE: f64 = 0.5;

impl Meter<'_> {
    /// `items` without each text that lies just under the same words in another paint. With
    /// `drops_doubles`, also without one that the same paint draws again in the same place.
    pub fn without_halos(&self, items: Vec<Item>, drops_doubles: bool) -> Result<Vec<Item>, Error> {
        let is_text =
            |item: &Item| !item.leaves.is_empty() && item.leaves.iter().all(|leaf| leaf.is_text);
        let scene = &self.index.scene;
        let text_of = |item: &Item| labels::text_of(scene, scene.source(item.instance.element));
        let texts: Vec<_> =
            items.iter().filter(|item| is_text(item)).map(|item| (item, text_of(item))).collect();
        let index = BoxIndex::new(texts.iter().map(|(item, _)| item.bounds()));
        let is_halo = |under: &Item| -> Result<bool, Error> {
            let words = is_text(under).then(|| text_of(under));
            for other in index.meeting(under.bounds()).into_iter().filter(|_| words.is_some()) {
                let (over, its_words) = &texts[other];
                let is_copy =
                    words.as_ref() == Some(its_words) && over.leaves[0].part > under.leaves[0].part;
                if is_copy && !over.is_kin(under) && self.decorates(under, over, drops_doubles)? {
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

    fn decorates(&self, under: &Item, over: &Item, drops_doubles: bool) -> Result<bool, Error> {
        let (lower, upper) = (under.bounds(), over.bounds());
        let (offset, growth) =
            (lower.center().distance(upper.center()), lower.size() - upper.size());
        // A halo grows a box by about as much each way, though its sharp corners may add as much
        // again. A larger font grows it far more along the line.
        let is_same_size = (growth.width - growth.height).abs() <= growth.min_side().max(2.0);
        if !is_same_size || offset > FARTHEST_SHADOW * over.leaves[0].bounds.size().min_side() {
            return Ok(false);
        }
        let colour = |item| self.look(item).map(|look| look.map(|(colour, _)| colour));
        let (below, Some(above)) = (colour(under)?, colour(over)?) else { return Ok(false) };
        let is_filtered = under.leaves[0].reach != under.leaves[0].bounds;
        let is_plain_copy = below == Some(above) && !is_filtered && growth.max_side() < SAME_PLACE;
        Ok(!is_plain_copy || drops_doubles && offset < SAME_PLACE)
    }
}
