//! An SVG as the renderer holds it, for jigsvg's own `verify`.
//!
//! This module needs the feature `unstable-scene`, and may change in any release.

mod doubts;
mod groups;

pub use self::doubts::doubts;
pub use self::groups::{Groups, PlacedPicture};
use super::hrefs::Rasters;
use super::with_xml;
use crate::{Error, OpenOptions, Svg};

/// An SVG from XML that is parsed already. It can be drawn, but has no text to choose elements from.
///
/// # Errors
///
/// As [`Svg::parse`].
pub fn from_xml(document: &roxmltree::Document<'_>, options: &OpenOptions) -> Result<Svg, Error> {
    Svg::build(document, options, Rasters::default())
}

/// The same from `text`, sharing the pictures that `earlier` has decoded.
///
/// # Errors
///
/// As [`Svg::parse`].
pub fn with_pictures_of(earlier: &Svg, text: &str) -> Result<Svg, Error> {
    let options = &earlier.options;
    with_xml(text, options, |document| Svg::build(document, options, earlier.rasters.clone()))
}
