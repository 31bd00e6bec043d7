//! Reads user input for [jigsvg](https://docs.rs/jigsvg) within resource limits: files, text, XML,
//! links and options. Every other crate builds on this one, which deals with neither pixels nor
//! puzzles.
//!
//! ```
//! use jigsvg_input::{Limit, Limits};
//!
//! let limits = Limits::default().with(Limit::Pixels, 1_000_000);
//! assert!(limits.check(Limit::Pixels, 4000 * 3000).is_err());
//! ```

mod error;
#[cfg(feature = "file")]
pub mod file;
#[cfg(feature = "jpeg")]
pub mod jpeg;
mod limits;
pub mod link;
pub mod option;
#[cfg(feature = "text")]
pub mod text;
#[cfg(feature = "xml")]
pub mod xml;

pub use error::{Error, ErrorKind};
pub use limits::{Limit, LimitError, Limits};

/// Returns `text` without a leading byte-order mark, which `fs::read_to_string` leaves in.
pub fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}
