//! Exports a puzzle for other tools: a print and cut lines for paper and wood, images for a game
//! engine, and a poster.

mod atlas;
mod cut_lines;
mod folder;
mod neck;
#[cfg(feature = "print")]
mod outlines;
mod picture;
mod pieces;
mod poster;
#[cfg(feature = "print")]
mod print;
#[cfg(feature = "print")]
mod spread;

use jigsvg_sheet::VERSION;
#[cfg(feature = "print")]
pub use jigsvg_sheet::{Paper, PrintOptions};

pub use self::atlas::AtlasSheet;
pub use self::cut_lines::CutLines;
pub use self::neck::Neck;
pub use self::pieces::ExportedPiece;
#[cfg(feature = "print")]
pub use self::print::Print;
#[cfg(feature = "print")]
pub use self::spread::Spread;
