//! Helpers shared by the end-to-end tests. The Rust examples in the docs also run as this crate's
//! doc tests.

mod pictures;
mod scratch;

pub use pictures::{corpus, files_in, gradient, jpeg, label, noise, paint, psnr, svg};
pub use scratch::{Outcome, Scratch, binary, root};

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/printing.md")]
#[doc = include_str!("../../docs/sprites.md")]
#[doc = include_str!("../../docs/steering.md")]
#[doc = include_str!("../../docs/testing.md")]
struct Docs;
