//! A cut at a real size, as cut lines for a laser and as a print. This crate does no I/O, so the
//! command line and the maker page write the same files.

#![allow(
    missing_docs,
    reason = "the interface is `jigsvg::CutLines`, which is built on this crate"
)]

pub mod dxf;
mod marks;
#[cfg(feature = "print")]
pub mod offset;
pub mod paths;
#[cfg(feature = "print")]
mod print;
mod route;
mod sheet;

#[cfg(feature = "print")]
pub use print::{Paper, PrintOptions};
pub use sheet::Sheet;

/// The version number that is written into exported files.
pub const VERSION: u32 = 1;
