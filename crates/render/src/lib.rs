//! Pixels for [jigsvg](https://docs.rs/jigsvg): pictures, SVG rendering, coverage, diffs,
//! collision and masking. It knows no puzzles.
//!
//! ```
//! use jigsvg_render::{Collider, Picture, Sprite};
//!
//! let bar = Sprite::new(Picture::from_rgba(40, 2, vec![255; 40 * 2 * 4])?);
//! let collider = Collider::default();
//! assert!(!collider.hit(&bar, &bar.at(0.0, 10.0))?);
//! assert!(collider.hit(&bar, &bar.at(0.0, 10.0).turned(90.0))?);
//! # Ok::<(), jigsvg_render::Error>(())
//! ```
//!
//! With `default-features = false` it has collision, masking and diffs on plain RGBA buffers, and
//! no decoder, SVG renderer or thread pool.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `encode` | PNG in memory |
//! | `decode` | Reading and writing picture files |
//! | `svg` | Rendering and measuring SVG, through usvg and resvg |
//! | `parallel` | Use of every core. Results do not depend on it |

// Each of `file`, `sprite` and `svg` builds on `picture`, which uses none of them.
mod error;
#[cfg(feature = "decode")]
mod file;
#[cfg(feature = "decode")]
mod open;
mod parallel;
mod picture;
#[cfg(feature = "svg")]
mod selector;
mod sprite;
#[cfg(feature = "svg")]
mod svg;

pub use error::Error;
pub use jigsvg_geometry::{Matrix, ParseMatrixError};
pub use jigsvg_input::option::ParseOptionError;
pub use jigsvg_input::{Limit, LimitError, Limits};
/// The geometry library whose `Affine`, `Point` and `Rect` appear in [`Matrix`] and [`Area`].
pub use kurbo;
#[cfg(feature = "encode")]
pub use picture::Compression;
pub use picture::{
    Area, Colour, Coverage, CoverageOptions, Diff, Fit, Mask, MaskMode, Picture, Tolerance,
};
#[cfg(feature = "svg")]
pub use selector::Selector;
pub use sprite::{Collider, Method, Overlap, Sprite};
#[cfg(feature = "unstable-scene")]
pub use svg::scene;
#[cfg(feature = "svg")]
pub use svg::{LinkedFiles, OpenOptions, Source, Svg, Warning};
