//! A puzzle for other tools: cut lines for a laser, and pictures for a game engine.

mod atlas;
mod cut_lines;
mod pieces;

pub use self::atlas::AtlasSheet;
pub use self::cut_lines::SheetSize;
pub use self::pieces::ExportedPiece;
