//! Interprets an SVG as browsers do, and rewrites it as the plain SVG that usvg supports. This
//! crate is an internal part of [jigsvg](https://docs.rs/jigsvg), and may change in any release.
//!
//! [`simplify`] runs the CSS cascade, lays out text and HTML labels, and writes only what is drawn.
//! The result has no style sheet, and its only units are pixels and percentages. It comes with a
//! list of everything that a browser would draw but that the result omits.
//!
//! ```
//! use jigsvg_style::{Settings, simplify};
//!
//! let text = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">
//!   <style>rect { --side: 2px; width: calc(var(--side) * 3); zoom: 2 }</style>
//!   <rect height="4"/>
//! </svg>"#;
//! let document = roxmltree::Document::parse(text)?;
//! let plain = simplify(&document, &Settings::default(), &|_| None)?;
//! assert!(plain.text.contains(r#"width="6" height="4""#));
//! assert_eq!((plain.undrawn[0].what.as_str(), plain.undrawn[0].line), ("zoom: 2", Some(2)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The modules are grouped in layers. Each group builds on the groups listed above it.
mod budget;
mod markup;
mod settings;
mod undrawn;

mod css;
mod property;
mod value;

mod cascade;
mod fonts;

mod html;
mod output;
mod text;

mod plain;

use jigsvg_input::Error;

pub use css::select;
pub use fonts::{FontFile, HintedGlyph, Hinter, LARGEST_HINTED, Substitutes, face_of_family};
pub use markup::{redact, with_document};
pub use output::{element_of_generated_id, generated_id};
pub use plain::{
    Defect, DefectKind, ImageBox, Plain, is_drawn_by_parent, picture_of_link, simplify,
};
pub use settings::{Fonts, Scheme, Settings};
pub use undrawn::{Undrawn, UndrawnKind};
