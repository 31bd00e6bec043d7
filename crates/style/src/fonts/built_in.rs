//! The fonts embedded in the program, and the common family names that map to them.

use std::sync::OnceLock;

use super::face::FontFile;
use crate::Fonts;

/// The built-in font families, in the order in which they are tried as fallbacks for a missing
/// glyph.
pub const FAMILIES: [&str; 6] = [
    "liberation sans",
    "dejavu sans",
    "dejavu serif",
    "dejavu sans mono",
    "liberation serif",
    "liberation mono",
];

macro_rules! liberation {
    ($family:literal) => {
        [
            include_bytes!(concat!("../../fonts/Liberation", $family, "-Regular.woff2")),
            include_bytes!(concat!("../../fonts/Liberation", $family, "-Bold.woff2")),
            include_bytes!(concat!("../../fonts/Liberation", $family, "-Italic.woff2")),
            include_bytes!(concat!("../../fonts/Liberation", $family, "-BoldItalic.woff2")),
        ]
    };
}

/// Returns a face of the built-in family at index `family` in [`FAMILIES`]. Each face is
/// decompressed on first use and then cached.
pub fn file(family: usize, is_bold: bool, is_italic: bool) -> Option<FontFile> {
    use dejavu::{sans, sans_mono as mono, serif};
    static UNPACKED: [[OnceLock<Option<FontFile>>; 4]; 6] =
        [const { [const { OnceLock::new() }; 4] }; 6];
    let faces: [&'static [u8]; 4] = match family {
        0 => liberation!("Sans"),
        1 => [sans::regular(), sans::bold(), sans::oblique(), sans::bold_oblique()],
        2 => [serif::regular(), serif::bold(), serif::italic(), serif::bold_italic()],
        3 => [mono::regular(), mono::bold(), mono::oblique(), mono::bold_oblique()],
        4 => liberation!("Serif"),
        _ => liberation!("Mono"),
    };
    let face = usize::from(is_bold) + 2 * usize::from(is_italic);
    UNPACKED[family][face].get_or_init(|| FontFile::unpack(faces[face])).clone()
}

/// Returns the built-in family that substitutes for a common or generic family `name`, such as
/// `arial` or `serif`, or `None` if there is no substitute. `name` must be in lower case.
pub fn substitute_family(name: &str, fonts: Fonts) -> Option<&'static str> {
    let is_web = fonts == Fonts::Web;
    Some(match name {
        "arial" | "helvetica" | "arimo" => "liberation sans",
        "times new roman" | "times" | "tinos" => "liberation serif",
        "courier new" | "courier" | "cousine" => "liberation mono",
        "monospace" => "dejavu sans mono",
        "sans-serif" | "sans" | "system-ui" if is_web => "liberation sans",
        "serif" if is_web => "liberation serif",
        "sans-serif" | "cursive" | "fantasy" if !is_web => "dejavu sans",
        "serif" => "dejavu serif",
        _ => return None,
    })
}
