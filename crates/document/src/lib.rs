//! Writes a [jigsvg](https://docs.rs/jigsvg) game as an SVG file, and reads it back.
//!
//! This crate decodes no pixels: the caller supplies an encoded tile for each piece, or the
//! picture's URL. `jigsvg-maker` creates the tiles and the game.

mod additions;
mod artwork;
mod bevel;
mod document;
mod drawing;
mod error;
#[cfg(test)]
mod fixture;
mod jpeg;
mod language;
mod look;
mod metadata;
mod preview;
mod read;
mod reference;
mod save;
mod session;
mod text;
mod theme;
mod tools;
mod whole_picture;
mod write;

pub use artwork::{Artwork, JPEG_BLOCK, Tile, TileBox};
pub use document::{Clock, Document, USUAL_ASPECT, is_id_prefix};
pub use drawing::{Drawing, DrawnImage, DrawnRegion, is_puzzle};
pub use error::DocumentError;
pub use jpeg::Jpeg;
pub use language::{languages, translation};
pub use look::{BACKING, Look, Seams, View};
pub use preview::is_preview_url;
pub use read::Opened;
pub use text::{DEFAULT_STRINGS, Text};
pub use theme::Theme;
pub use tools::{Tool, Tools};
pub use whole_picture::{split_picture, svg_with_tiles};
