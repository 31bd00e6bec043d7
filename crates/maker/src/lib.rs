//! Makes a [jigsvg](https://docs.rs/jigsvg) puzzle from decoded pixels and options.
//!
//! The library and `<jig-svg>` both make puzzles through this crate, which reads no files and also
//! builds for a browser. The two differ only in how they decode the picture.
//!
//! ```
//! use jigsvg_maker::{Maker, Options};
//! use jigsvg_render::Picture;
//!
//! let picture = Picture::from_rgba(120, 80, vec![200; 120 * 80 * 4])?;
//! let maker = Maker::new(picture, None, &Options::default().pieces(6))?;
//! let document = maker.cut()?;
//! let svg = document.to_svg(&maker.artwork(document.game().cut())?, None);
//! assert_eq!(svg.matches("<image").count(), 6);
//! # Ok::<(), jigsvg_input::Error>(())
//! ```

pub mod conceal;
#[cfg(test)]
mod fixture;
mod flatness;
mod id;
mod maker;
pub mod mask;
mod options;
mod rotation;
pub mod tiles;

use jigsvg_input::Error;

pub use flatness::Sample;
pub use maker::{Maker, cut_size};
pub use options::{Layout, MaskOptions, Options, Tiles, restyle};
pub use rotation::Rotation;
