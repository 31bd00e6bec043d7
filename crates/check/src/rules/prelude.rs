//! The names that most rules need.

pub use jigsvg_render::Error;

pub use super::fault::{Fault, find_in, nothing_drawn};
pub use crate::check::Check;
pub use crate::checks::Checks;
pub use crate::drawn_element::DrawnElement;
pub use crate::measure::Measurer;
