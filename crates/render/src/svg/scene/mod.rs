//! An SVG as the renderer holds it, for jigsvg's own `verify` and `check`.
//!
//! This module needs the feature `unstable-scene`, and may change in any release.

mod elements;
mod groups;
mod inputs;

use std::collections::HashMap;

pub use self::elements::{Leaf, Scene};
pub use self::groups::{Groups, PlacedPicture};
pub use self::inputs::{inputs_digest, redacted, redacted_text};
pub use super::branch::Effects;
pub use super::drawn::Instance;
use super::hrefs::{Form, Rasters};
pub use super::ink::{Ink, TextPart};
pub use super::links::note_link;
use super::painter::{Fitting, Painter, Scope};
use super::{blend, with_xml};
use crate::{Error, Fonts, OpenOptions, Picture, Selector, Svg};

/// An SVG from XML that is parsed already. It can be drawn, but has no text to choose elements from.
///
/// # Errors
///
/// As [`Svg::parse`].
pub fn from_xml(document: &roxmltree::Document<'_>, options: &OpenOptions) -> Result<Svg, Error> {
    Svg::build(document, options, Rasters::default(), Form::default())
}

/// The same from `text`, sharing the pictures that `earlier` has decoded.
///
/// # Errors
///
/// As [`Svg::parse`].
pub fn with_pictures_of(earlier: &Svg, text: &str) -> Result<Svg, Error> {
    let options = &earlier.options;
    with_xml(text, options, |document| {
        Svg::build(document, options, earlier.rasters.clone(), Form::default())
    })
}

/// The animations and media queries by which a browser may show `svg` otherwise than it is drawn.
pub fn changeable(svg: &Svg) -> &[String] {
    &svg.notes.changeable
}

/// The selectors among its options' [`hidden`](OpenOptions::hidden) that match nothing in `svg`.
pub fn hides_nothing(svg: &Svg) -> &[Selector] {
    &svg.notes.hides_nothing
}

/// Whether `svg` has a view box and no size, so that a page decides how large it is shown.
pub fn is_unsized(svg: &Svg) -> bool {
    svg.notes.is_unsized
}

/// The error for a selector that matches nothing.
pub fn unmatched(selector: &Selector) -> Error {
    selector.unmatched()
}

/// The error for a selector that matches only what paints nothing.
pub fn undrawn(selector: &Selector) -> Error {
    selector.undrawn()
}

/// `svg` with browsers' fonts, unless it has them already.
///
/// # Errors
///
/// As [`Svg::parse`].
pub fn with_web_fonts(svg: &Svg) -> Result<Option<Svg>, Error> {
    let options = svg.options.clone().generic_fonts(Fonts::Web).strict(false);
    (svg.options.settings()?.fonts != Fonts::Web)
        .then(|| Svg::parse(svg.text(), &options))
        .transpose()
}

/// `svg` at its own size by our painter and by resvg's, for tests to hold one against the other.
/// Ours leaves text where it falls, as resvg does.
pub fn by_both_painters(svg: &Svg) -> Option<[Picture; 2]> {
    let size = svg.tree.size().to_int_size();
    let (mut ours, identity) =
        (tiny_skia::Pixmap::new(size.width(), size.height())?, tiny_skia::Transform::identity());
    let (mut theirs, canvas) = (ours.clone(), blend::area_of(&ours).rect());
    let reach = canvas.inflate(2.0 * canvas.width(), 2.0 * canvas.height());
    let painter = Painter {
        rasters: &svg.rasters,
        scope: Scope::All,
        reach,
        fitting: Fitting::None,
        tree: &svg.tree,
        ink: Ink::REAL,
        is_in_text: false,
        effects: Effects::ALL,
        in_parallel: true,
    };
    painter.children(svg.tree.root(), identity, &mut ours);
    resvg::render(&svg.tree, identity, &mut theirs.as_mut());
    Some([ours, theirs].map(blend::into_picture))
}

/// The id of each group in `document`, by its label.
pub(super) fn source_ids(document: &roxmltree::Document<'_>) -> HashMap<String, String> {
    let groups = document
        .descendants()
        .filter(|node| matches!(node.tag_name().name(), "g" | "a" | "svg" | "use"));
    groups
        .filter_map(|node| Some((jigsvg_style::label(node.id()), node.attribute("id")?.to_owned())))
        .collect()
}
