//! Supplies usvg with the font faces that the style crate chose.

use jigsvg_style::{FontFile, face_of_family};
use usvg::{Font, FontData, FontFamily, FontKey, FontResolver};

/// A usvg font resolver for the faces that the style crate chose. It needs no fallback: each text
/// run in the simplified SVG names one face, which has all the run's glyphs if any face does.
pub(super) struct Faces<'a>(pub &'a [FontFile]);

impl FontResolver for Faces<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let FontFamily::Named(family) = font.families().first()? else { return None };
        Some(FontKey(face_of_family(family)? as u64))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let FontFile { bytes, index } = self.0.get(key.0 as usize)?.clone();
        Some(FontData { data: bytes, index })
    }
}
