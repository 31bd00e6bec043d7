//! Turns a picture into a jigsaw puzzle in one playable SVG file, and proves the file right.
//!
//! ```
//! use jigsvg::{Count, OpenOptions, Options, Picture, Puzzle};
//!
//! # let photo = Picture::from_rgba(120, 80, vec![200; 120 * 80 * 4])?;
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! # photo.save("photo.png")?;
//! let mut options = Options::default();
//! options.count = Count::Pieces(24);
//! let puzzle = Puzzle::cut(Picture::open("photo.png")?, &options)?;
//! puzzle.save("puzzle.svg")?;
//!
//! assert!(jigsvg::verify(&puzzle.to_svg(), &OpenOptions::default())?.is_right());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For any SVG or picture it also measures [`Coverage`], finds a [`Diff`], tests [`Sprite`]s with a
//! [`Collider`] and applies a [`Mask`].
//!
//! The same input gives the same bytes on any number of threads. Bad input is an error, never a
//! panic. Nothing uses the network. Turn the default feature `cli` off to leave out the command line.

mod compare;
mod error;
mod export;
mod mask;
mod puzzle;
mod review;
mod tiles;
mod verify;

pub use compare::{FolderDiff, Unreadable};
pub use error::{Error, ErrorKind};
pub use export::{AtlasSheet, ExportedPiece, SheetSize};
pub use jigsvg_document::{Clock, DEFAULT_STRINGS, Text};
pub use jigsvg_geometry::{Cells, Count, Tabs};
pub use jigsvg_maker::{Layout, MaskOptions, Options, Rotation, Tiles};
pub use jigsvg_render::{
    Area, Collider, Colour, Compression, Coverage, CoverageOptions, Diff, Error as PictureError,
    Fit, Limit, LimitError, Limits, LinkedFiles, Mask, MaskMode, Matrix, Method, OpenOptions,
    Overlap, ParseMatrixError, ParseOptionError, Picture, Selector, Source, Sprite, Svg, Tolerance,
    Warning, kurbo,
};
pub use jigsvg_report::{Change, Report, Status};
pub use mask::fit_mask;
pub use puzzle::{Puzzle, Region};
pub use review::{changed_snapshots, failed_snapshots};
pub use verify::{Check, Finding, Verdict, verify};
