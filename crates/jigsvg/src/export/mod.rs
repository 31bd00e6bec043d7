//! Exports a puzzle for other tools: a print and cut lines for paper and wood, images for a game
//! engine, and a poster.

mod atlas;
mod cut_lines;
mod dxf;
mod folder;
mod marks;
mod neck;
#[cfg(feature = "print")]
mod offset;
#[cfg(feature = "print")]
mod outlines;
mod paths;
mod picture;
mod pieces;
mod poster;
#[cfg(feature = "print")]
mod print;
mod route;
#[cfg(feature = "print")]
mod spread;

pub use self::atlas::AtlasSheet;
pub use self::cut_lines::CutLines;
pub use self::neck::Neck;
pub use self::pieces::ExportedPiece;
#[cfg(feature = "print")]
pub use self::print::{Paper, Print, PrintOptions};
#[cfg(feature = "print")]
pub use self::spread::Spread;

/// The version number that is written into exported files.
const VERSION: u32 = 1;
