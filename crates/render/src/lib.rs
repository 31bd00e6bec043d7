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
//! | `encode` | PNG and JPEG in memory |
//! | `jpeg` | Nothing public. It judges whether a JPEG is whole, for `decode` and for the player |
//! | `decode` | Reading and writing picture files |
//! | `svg` | Rendering and measuring SVG, through usvg and resvg |
//! | `parallel` | Use of every core. Results do not depend on it |

mod area;
mod colour;
mod coverage;
mod diff;
#[cfg(feature = "encode")]
mod diff_picture;
#[cfg(feature = "encode")]
mod encode;
mod error;
#[cfg(feature = "decode")]
#[doc(hidden)]
pub mod file;
mod fit;
#[cfg(feature = "jpeg")]
#[doc(hidden)]
pub mod jpeg;
mod mask;
mod parallel;
mod picture;
mod resize;
mod sprite;
#[cfg(feature = "svg")]
mod svg;
mod tracing;

pub use area::Area;
pub use colour::Colour;
pub use coverage::{Coverage, CoverageOptions};
pub use diff::{Diff, Tolerance};
pub use error::Error;
pub use fit::Fit;
pub use jigsvg_geometry::{Matrix, ParseMatrixError, ParseOptionError};
pub use jigsvg_input::{Limit, LimitError, Limits};
pub use mask::{Mask, MaskMode};
pub use picture::Picture;
pub use sprite::{Collider, Method, Overlap, Sprite};
#[cfg(feature = "svg")]
#[doc(hidden)]
pub use svg::{Groups, PlacedPicture, doubts, fill_path};
#[cfg(feature = "svg")]
pub use svg::{OpenOptions, Selector, Source, Svg, Warning};
