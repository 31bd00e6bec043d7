//! An SVG as the renderer holds it, for jigsvg's own `verify`.
//!
//! This module needs the feature `unstable-scene`, and may change in any release.

mod groups;

use std::collections::HashMap;

pub use self::groups::{Groups, PlacedPicture};
use super::hrefs::Rasters;
use super::painter::{Fitting, Painter, Scope};
use super::{blend, with_xml};
use crate::{Error, OpenOptions, Picture, Svg};

/// An SVG from XML that is parsed already. It can be drawn, but has no text to choose elements from.
///
/// # Errors
///
/// As [`Svg::parse`].
pub fn from_xml(document: &roxmltree::Document<'_>, options: &OpenOptions) -> Result<Svg, Error> {
    Svg::build(document, options, Rasters::default(), 0, false)
}

/// The same from `text`, sharing the pictures that `earlier` has decoded.
///
/// # Errors
///
/// As [`Svg::parse`].
pub fn with_pictures_of(earlier: &Svg, text: &str) -> Result<Svg, Error> {
    let options = &earlier.options;
    with_xml(text, options, |document| {
        Svg::build(document, options, earlier.rasters.clone(), 0, false)
    })
}

/// The animations and media queries by which a browser may show `svg` otherwise than it is drawn.
pub fn changeable(svg: &Svg) -> &[String] {
    &svg.notes.changeable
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
