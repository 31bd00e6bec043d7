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
//! let document = maker.cut(None, &mut Vec::new())?;
//! let svg = document.to_svg(&maker.artwork(document.game().cut())?, None);
//! assert_eq!(svg.matches("<image").count(), 6);
//! # Ok::<(), jigsvg_input::Error>(())
//! ```

mod blueprint;
mod colour_lines;
pub mod conceal;
mod cutting;
#[cfg(test)]
mod fixture;
mod flatness;
mod framing;
mod id;
mod maker;
pub mod mask;
pub mod material;
mod options;
mod placement;
mod recipe;
mod rotation;
pub mod tiles;

use jigsvg_input::Error;

pub use blueprint::Blueprint;
pub use cutting::{Refusal, cut_blank, cut_without_pixels};
pub use flatness::Sample;
pub use framing::Framing;
pub use id::{PictureHasher, identify};
pub use maker::{Maker, check_shape_count};
pub use options::{Layout, MaskOptions, Options, Tiles, restyle};
pub use placement::{Crop, PictureArea, Position, Word};
pub use recipe::Recipe;
pub use rotation::Rotation;
