//! The built browser code that the `jigsvg` command hands out.

/// The JavaScript module that defines the element `<jig-svg>`, which the relay serves.
pub static MODULE: &[u8] = include_bytes!("jigsvg.js");

/// The maker page.
pub static MAKER_PAGE: &[u8] = include_bytes!("maker.html");
