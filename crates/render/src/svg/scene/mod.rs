//! Access to an SVG's elements and groups as the renderer sees them, so that each can be rendered
//! alone.
//!
//! jigsvg's `verify` and `check` are built on this module.

mod elements;
mod groups;
mod markup;
mod outlines;
mod painters;

pub use jigsvg_style::{Defect, DefectKind};

pub use self::elements::{Leaf, Scene};
pub use self::groups::{Groups, PlacedPicture};
pub use self::outlines::Outline;
pub use self::painters::by_both_painters;
pub use super::branch::Effects;
pub use super::drawn::Instance;
pub use super::ink::{Ink, TextPart};
