//! A puzzle for other tools: cut lines for a laser, pictures for a game engine, and a poster.

mod atlas;
mod cut_lines;
mod pieces;
mod poster;

pub use self::atlas::AtlasSheet;
pub use self::cut_lines::SheetSize;
pub use self::pieces::ExportedPiece;
