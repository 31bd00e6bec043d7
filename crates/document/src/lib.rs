//! A [jigsvg](https://docs.rs/jigsvg) game written as SVG and read back.
//!
//! This crate decodes no pixels: it is handed a tile for each piece, or a URL.
//!
//! ```
//! use jigsvg_document::{Artwork, Document, Options};
//!
//! let document = Document::cut((600, 400), 0, None, &Options::default())?;
//! let artwork = Artwork::link("photo.jpg")?;
//! let svg = document.to_svg(&artwork, None);
//!
//! let read = Document::read(&svg, &Default::default())?;
//! assert_eq!(read.document.to_svg(&read.artwork, None), svg);
//! # Ok::<(), jigsvg_document::Error>(())
//! ```

mod artwork;
mod document;
mod drawing;
mod error;
mod ideal;
mod look;
mod metadata;
mod options;
mod read;
mod save;
mod text;
mod write;

pub use artwork::{Artwork, Tile, TileBox};
pub use document::{Clock, Document};
pub use drawing::{Drawing, DrawnImage, DrawnRegion};
pub use error::Error;
pub use look::{BACKING, Bevel};
pub use options::{Layout, Options, Rotation, Tiles};
pub use read::Opened;
pub use text::{DEFAULT_STRINGS, Text};
