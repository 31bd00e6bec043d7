//! Matrices, cuts, outlines and bit masks for [jigsvg](https://docs.rs/jigsvg).
//!
//! ```
//! use jigsvg_geometry::{Cells, Count, Cutter, Tabs};
//!
//! let count = Count::Grid { columns: 3, rows: 2 };
//! let (cells, tabs) = (Cells::Grid, Tabs::Organic);
//! let figures = Vec::new();
//! let cutter = Cutter { count, cells, tabs, tab_size: 0.25, jitter: 0.5, seed: 0, figures };
//! let cut = cutter.cut(600, 400, None)?;
//! assert_eq!(cut.neighbours(0), [1, 3]);
//! assert_eq!(cut.find_crossing(), None);
//! # Ok::<(), jigsvg_geometry::CutError>(())
//! ```
//!
//! Coordinates are in pixels of the picture, with y growing downwards. This crate does no I/O and
//! does not use the platform's trigonometry, so every result is the same natively and in a browser.

mod bitmask;
mod coverage;
mod crossing;
mod cut;
mod cutter;
mod edge;
mod figure;
mod labels;
mod lettering;
mod line_index;
mod material;
mod matrix;
mod motif;
mod neck;
mod number;
mod outline;
mod polygon;
mod proof;
mod random;
mod rank;
mod shape;
mod shape_map;
mod strokes;

pub use bitmask::{BitMask, BitOverlap};
pub use coverage::fill_path;
pub use crossing::Crossing;
pub use cut::{Cut, GraphError, Piece};
pub use cutter::{
    CutError, Cutter, KeptArea, PlacedMotif, PlacementFault, SMALLEST_SIDE, Steering,
};
pub use edge::{Edge, EdgeUse};
pub use figure::{Figure, FigureChanges, FigureError, built_in_figures, figure_names};
pub use jigsvg_input::option::{Cells, Count, Tabs};
pub use labels::{Border, Label, LabelMap, Run, Sets};
pub use lettering::letter_count;
pub use material::Material;
pub use matrix::{Matrix, ParseMatrixError};
pub use motif::Motif;
pub use neck::narrowest_neck;
pub use number::number;
pub use outline::Outline;
pub use polygon::{clip_to_rect, flatten_path};
pub use proof::{Alignment, Flaw, Joinery, Joint, Proof};
pub use random::Random;
pub use rank::{set_of, sort_by_rank, sort_pieces};
pub use shape::{Shape, ShapeError};
pub use shape_map::{ShapeMap, ShapeName};
