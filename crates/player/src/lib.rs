//! The WebAssembly side of the jigsvg player. The TypeScript in `web/` handles input and the DOM,
//! and calls this crate for every rule of the game.
//!
//! The crate is built with only the game for puzzle files, with the features `element` and `steering` for the npm package, and with `page` for the maker page.
//! Each structured value passed to TypeScript is a Rust type that
//! derives `Tsify`, which generates its TypeScript type in `web/generated/wasm.d.ts`.

#![allow(missing_docs, reason = "the TypeScript that calls these is the interface")]

// Only the build calls this module, and it is left out of the element.
#[cfg(feature = "steering")]
mod attributes;
mod describing;
mod engine;
#[cfg(feature = "element")]
mod making;
mod model;
#[cfg(feature = "page")]
mod page;
mod play;
mod sharing;
#[cfg(feature = "element")]
mod sprites;
#[cfg(feature = "steering")]
mod steering;
mod tray;
