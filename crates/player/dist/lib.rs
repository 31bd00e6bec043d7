//! The built browser code that the `jigsvg` command hands out.

/// The name and the code of each module that a relay's table needs: the element `<jig-svg>`, and the
/// part with which it saves a puzzle file.
pub static MODULES: [(&str, &[u8]); 2] = [
    ("jigsvg.js", include_bytes!("jigsvg.js")),
    ("jigsvg.player.js", include_bytes!("jigsvg.player.js")),
];

/// The maker page.
pub static MAKER_PAGE: &[u8] = include_bytes!("maker.html");
