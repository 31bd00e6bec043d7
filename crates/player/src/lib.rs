//! The WebAssembly side of the jigsvg player. The TypeScript in `web/` handles input and the DOM,
//! and calls this crate for every rule of the game.
//!
//! The features choose what each build has. A puzzle file has only `game`.
//!
//! Each structured value passed to TypeScript is a Rust type that
//! derives `Tsify`, which generates its TypeScript type in `web/generated/wasm.d.ts`.

#![allow(missing_docs, reason = "the TypeScript that calls these is the interface")]

// Only the build calls this module, and it is left out of the element.
#[cfg(feature = "steering")]
mod attributes;
#[cfg(feature = "game")]
mod describing;
#[cfg(feature = "game")]
mod engine;
#[cfg(feature = "element")]
mod making;
#[cfg_attr(not(feature = "game"), allow(dead_code, reason = "sprites need only its rectangle"))]
mod model;
#[cfg(feature = "page")]
mod page;
#[cfg(feature = "steering")]
mod pixels;
#[cfg(feature = "game")]
mod play;
#[cfg(feature = "game")]
mod sharing;
#[cfg(feature = "sprites")]
mod sprites;
#[cfg(feature = "steering")]
mod steering;
#[cfg(feature = "game")]
mod tray;
