//! Limits on untrusted input, and XML read within them, for [jigsvg](https://docs.rs/jigsvg).
//!
//! ```
//! use jigsvg_input::{Limit, Limits};
//!
//! let limits = Limits::default().with(Limit::Pixels, 1_000_000);
//! assert!(limits.check(Limit::Pixels, 4000 * 3000).is_err());
//! ```

mod limits;
pub mod link;
#[cfg(feature = "text")]
pub mod text;
#[cfg(feature = "xml")]
pub mod xml;

pub use limits::{Limit, LimitError, Limits};
