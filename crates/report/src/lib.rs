//! Picture differences and findings as one HTML page that makes no network request.
//!
//! ```
//! use jigsvg_render::{Picture, Tolerance};
//! use jigsvg_report::{Change, Report};
//!
//! let dot = |level| Picture::from_rgba(1, 1, vec![level, 0, 0, 255]).map(|picture| Some(picture.into()));
//! let change = Change::new("dot", dot(10)?, dot(11)?, Tolerance::default())?;
//! assert!(Report::new("One dot", vec![change]).to_html().contains("1 pixel differs"));
//! # Ok::<(), jigsvg_render::Error>(())
//! ```

pub mod amend;
mod change;
mod page;
mod text;

pub use amend::Note;
pub use change::{Change, Status};
pub use page::Report;
