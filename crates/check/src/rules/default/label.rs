//! Chooses the labels that the default rules check.

use jigsvg_render::Selector;
use rayon::prelude::*;

use crate::labels::{self, Lettering};
use crate::rules::prelude::*;

/// A label is a speck if its font is smaller than this many pixels, and also less than half the
/// size of the largest label. Charts shrink the labels of thin slices like this on purpose.
const SPECK_SIZE: f64 = 4.0;

/// A label with its words and the geometry of its letters.
pub struct Label {
    pub item: DrawnElement,
    /// The label's words, or `None` if they are drawn as outlines and not recorded.
    pub text: Option<String>,
    /// The geometry of the letters, or `None` if they have no outlines, as some emoji have not.
    pub lettering: Option<Lettering>,
    /// Whether the rules judge the label's appearance. They do not if the label is a speck, or is
    /// in HTML that was not fully drawn, since its true position is then unknown.
    pub is_judged: bool,
}

impl Label {
    /// Returns whether everything that affects the reading of the letters was drawn: any halo or
    /// shadow of the label, and any picture behind it.
    pub fn has_known_background(&self, measurer: &Measurer<'_>) -> bool {
        let scene = &measurer.index.scene;
        let mut nearby =
            measurer.index.leaves_in(self.item.bounds()).filter_map(|leaf| leaf.instance);
        !scene.is_incomplete(self.item.instance.element)
            && !nearby.any(|instance| scene.is_missing_picture(scene.instances()[instance].element))
    }
}

/// Returns the labels inside the elements that `selector` chooses, or all labels, without halos and
/// a terminal's frames.
pub fn all(measurer: &Measurer<'_>, selector: Option<&Selector>) -> Result<Vec<Label>, Error> {
    let index = measurer.index;
    let mut found = labels::all(index);
    if let Some(selector) = selector {
        let mut parts: Vec<_> =
            index.select(selector)?.iter().flat_map(DrawnElement::parts).collect();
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
    let text_of = |item: &DrawnElement| labels::text_of(&index.scene, index.source(item));
    found.retain(|item| match text_of(item) {
        Some(text) => !labels::is_box_drawing(&text),
        None => item.is_glyph_run || labels::is_outlined(index.source(item)),
    });
    let label = |item: DrawnElement| {
        let mut holders =
            index.source(&item).ancestors().filter(|one| one.has_tag_name("foreignObject"));
        Label {
            text: text_of(&item),
            lettering: Lettering::new(&index.scene, &item.leaves),
            is_judged: !holders.any(|holder| index.scene.is_incomplete(holder.id())),
            item,
        }
    };
    let mut found: Vec<_> =
        measurer.without_halos(found, true)?.into_par_iter().map(label).collect();
    let size = |label: &Label| label.lettering.as_ref().map(|lettering| lettering.size);
    let least = SPECK_SIZE.min(found.iter().filter_map(size).fold(0.0, f64::max) / 2.0);
    found
        .iter_mut()
        .for_each(|label| label.is_judged &= size(label).is_none_or(|size| size >= least));
    Ok(found)
}
