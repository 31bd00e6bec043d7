//! SVG rendering. The style crate simplifies the SVG, usvg parses the result into a tree, and resvg
//! and this crate's own painter draw the tree.

mod blend;
mod branch;
mod clip;
mod convert;
mod cost;
mod draw;
mod drawn;
mod filter;
mod fonts;
mod guard;
mod ink;
mod inputs;
mod layer;
mod links;
mod masked;
mod measure;
mod notes;
mod options;
mod painter;
mod parsed;
mod path;
mod pictures;
mod raster;
mod rasters;
pub mod scene;
mod select;
mod source;
mod text;
mod tile;
mod tree;
mod undrawn;
mod warning;

pub use jigsvg_style::{Fonts, Scheme};

pub use self::options::{LinkedFiles, OpenOptions};
pub use self::parsed::Svg;
pub use self::source::Source;
pub use self::undrawn::Undrawn;
pub use self::warning::{Warning, WarningKind};
