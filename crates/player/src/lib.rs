//! The WebAssembly side of the jigsvg player. The TypeScript in `web/` does input and the DOM, and
//! asks this for every rule.
//!
//! It is built twice: the game alone for puzzle files, and with the feature `element` for the npm
//! package. Each structured value that crosses is a Rust type that derives `Tsify`, from which
//! `web/generated/wasm.d.ts` gets its TypeScript type.

#![allow(missing_docs, reason = "the TypeScript that calls these is the interface")]

#[cfg(feature = "element")]
mod attributes;
mod describing;
mod engine;
#[cfg(feature = "element")]
mod making;
mod model;
mod play;
mod sharing;
#[cfg(feature = "element")]
mod sprites;
