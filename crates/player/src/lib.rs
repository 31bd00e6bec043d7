//! The WebAssembly side of the jigsvg player. The TypeScript in `web/` does input and the DOM, and
//! asks this for every rule.
//!
//! It is built twice: the game alone for puzzle files, and with the feature `element` for the npm
//! package. Structured values cross as JSON.

#![allow(missing_docs, reason = "the TypeScript that calls these is the interface")]

mod describing;
mod engine;
#[cfg(feature = "element")]
mod making;
mod play;
#[cfg(feature = "element")]
mod sprites;
