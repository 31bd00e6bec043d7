//! The built `<jig-svg>` element, for jigsvg's relay to serve.

/// The JavaScript module that defines the element.
pub static MODULE: &[u8] = include_bytes!("jigsvg.js");
