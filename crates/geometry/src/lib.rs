//! Matrices, cuts, outlines and bit masks for [jigsvg](https://docs.rs/jigsvg).
//!
//! ```
//! use jigsvg_geometry::{Count, Cutter};
//!
//! let mut cutter = Cutter::default();
//! cutter.count = Count::Grid { columns: 3, rows: 2 };
//! let cut = cutter.cut(600, 400, None)?;
//! assert_eq!(cut.neighbours(0), [1, 3]);
//! assert_eq!(cut.find_crossing(), None);
//! # Ok::<(), jigsvg_geometry::CutError>(())
//! ```
//!
//! Coordinates are pixels of the picture, with y growing downwards. Nothing here does I/O or uses
//! the platform's trigonometry, so every result is the same natively and in a browser.

mod bitmask;
mod crossing;
mod cut;
mod cutter;
mod edge;
mod matrix;
mod number;
mod option_text;
mod outline;
mod polygon;
mod random;
mod shape;
mod strokes;

pub use bitmask::{BitMask, BitOverlap};
pub use crossing::Crossing;
pub use cut::{Cut, GraphError, Piece};
pub use cutter::{Cells, Count, CutError, Cutter, Tabs};
pub use edge::{Edge, EdgeUse, flat_steps};
pub use matrix::{Matrix, ParseMatrixError};
pub use number::number;
pub use option_text::ParseOptionError;
pub use outline::Outline;
pub use polygon::clip_polygon;
pub use random::Random;
pub use shape::Shape;
