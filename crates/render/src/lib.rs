//! Pixel operations for [jigsvg](https://docs.rs/jigsvg): decoding pictures, rendering SVG,
//! coverage, diffs, collision detection and masking. This crate knows nothing about puzzles.
//!
//! # Getting a picture
//!
//! A [`Picture`] holds rows of RGBA bytes in sRGB, with straight alpha. Create a picture from a
//! buffer, read a file with `Picture::open`, or render an `Svg`. Rendering never uses the network
//! or the system's fonts.
//!
//! ```
//! # #[cfg(feature = "svg")] {
//! use jigsvg_render::{OpenOptions, Svg};
//!
//! let text = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">
//!   <rect width="4" height="8" fill="red"/>
//! </svg>"#;
//! let picture = Svg::parse(text, &OpenOptions::default())?.render(2.0)?;
//! assert_eq!((picture.width(), picture.pixel(0, 0)), (16, [255, 0, 0, 255]));
//! # }
//! # Ok::<(), jigsvg_render::Error>(())
//! ```
//!
//! # Measuring and comparing
//!
//! [`Coverage`] says how much of a picture is painted. A [`Diff`] counts the pixels in which two
//! pictures differ by more than a [`Tolerance`], and finds their bounding boxes.
//!
//! ```
//! use jigsvg_render::{Area, CoverageOptions, Diff, Picture, Tolerance};
//!
//! let before = Picture::from_rgba(2, 1, vec![0, 0, 0, 0, 10, 0, 0, 255])?;
//! assert_eq!(before.coverage(&CoverageOptions::default()).coverage, 0.5);
//!
//! let mut after = before.clone();
//! after.pixels_mut()[1] = [13, 0, 0, 255];
//! assert_eq!(Diff::new(&before, &after, Tolerance::default()).areas, [Area::new(1, 0, 1, 1)]);
//! assert!(Diff::new(&before, &after, Tolerance::new(3, 0)).matches);
//! # Ok::<(), jigsvg_render::Error>(())
//! ```
//!
//! # Colliding
//!
//! A [`Sprite`] is a picture placed in world coordinates. A [`Collider`] tests sprites for
//! collisions, using exactly the pixels that the sprites draw.
//!
//! ```
//! use jigsvg_render::{Collider, Picture, Sprite};
//!
//! let bar = Sprite::new(Picture::from_rgba(40, 2, vec![255; 40 * 2 * 4])?);
//! let collider = Collider::default();
//! assert!(!collider.hit(&bar, &bar.at(0.0, 10.0))?);
//! assert!(collider.hit(&bar, &bar.at(0.0, 10.0).turned(90.0))?);
//! assert_eq!(collider.separation(&bar.at(0.0, 1.0), &bar)?, Some((0, 1)));
//! # Ok::<(), jigsvg_render::Error>(())
//! ```
//!
//! # Masking
//!
//! A [`Mask`] says how much of a picture shows at each pixel. [`Mask::apply`] bakes the mask into
//! a picture, and [`Sprite::masked`] applies the mask during drawing and collision tests.
//!
//! ```
//! use jigsvg_render::{Fit, Mask, MaskMode, Picture, Sprite};
//!
//! let white_then_black = Picture::from_rgba(2, 1, vec![255, 255, 255, 255, 0, 0, 0, 255])?;
//! let mask = Mask::new(&white_then_black, MaskMode::Luminance)?;
//! let red = Picture::from_rgba(1, 1, vec![255, 0, 0, 255])?;
//! let sprite = Sprite::new(red).masked(&mask, Fit::Stretch);
//! assert_eq!([sprite.pixel(0, 0)[3], sprite.pixel(1, 0)[3]], [255, 0]);
//! # Ok::<(), jigsvg_render::Error>(())
//! ```
//!
//! # Limits and errors
//!
//! Sizes are checked against [`Limits`] before pixels are allocated. An [`Error`] has a message
//! for people, and a [`kind`](Error::kind) for a program to match on.
//!
//! ```
//! use jigsvg_render::{ErrorKind, Limit, Limits, Picture};
//!
//! let limits = Limits::default().with(Limit::OutputPixels, 100);
//! let error = Picture::blank(11, 10, &limits).unwrap_err();
//! assert_eq!(error.kind(), ErrorKind::Limit(Limit::OutputPixels));
//! ```
//!
//! # Features
//!
//! With `default-features = false` the crate has collision, masking and diffs on plain RGBA
//! buffers, and no decoder, SVG renderer or thread pool.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `encode` | Encoding PNG in memory |
//! | `decode` | Reading and writing picture files |
//! | `heif` | Reading HEIC and AVIF files |
//! | `svg` | Rendering and measuring SVG, through usvg and resvg |
//! | `schema` | JSON schemas of the measurements, through schemars |
//! | `parallel` | Use of every core. Results are the same without this feature |

#![warn(clippy::missing_errors_doc)]

// The modules `file`, `sprite` and `svg` depend on `picture`, which depends on none of the three.
#[cfg(feature = "decode")]
mod file;
#[cfg(feature = "decode")]
mod open;
#[doc(hidden)]
pub mod parallel;
mod picture;
#[cfg(feature = "svg")]
mod selector;
mod sprite;
#[cfg(feature = "svg")]
mod svg;

pub use jigsvg_geometry::{Matrix, ParseMatrixError};
pub use jigsvg_input::option::ParseOptionError;
pub use jigsvg_input::{Error, ErrorKind, Limit, LimitError, Limits};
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
#[cfg(feature = "svg")]
pub use svg::scene;
#[cfg(feature = "svg")]
pub use svg::{
    Fonts, LinkedFiles, OpenOptions, Scheme, Source, Svg, Undrawn, Warning, WarningKind,
};
