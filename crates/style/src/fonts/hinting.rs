//! Glyphs fitted to the pixels at one size, as Chromium fits them on a screen of ordinary density.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use kurbo::BezPath;
use skrifa::{DrawMemory, HintOptions, PathSink, ScalerFont, Tag};

use super::FontFile;

/// Browsers draw larger glyphs as plain paths.
pub const LARGEST_HINTED: f64 = 256.0;

/// Hints the glyphs of one face at one size, each once.
pub struct Hinter {
    scaler: ScalerFont,
    glyphs: Mutex<HashMap<u32, Option<Arc<HintedGlyph>>>>,
}

/// A glyph in pixels, with `y` pointing down from its origin.
pub struct HintedGlyph {
    /// Its outline.
    pub outline: BezPath,
    /// Its advance.
    pub advance: Option<f64>,
}

impl Hinter {
    /// For a face with these settings of its axes, at `size` pixels. Coloured glyphs have no hints.
    pub fn new(file: &FontFile, variations: &[([u8; 4], f32)], size: f64) -> Option<Self> {
        let variations = variations.iter().map(|(tag, value)| (Tag::new(tag), *value));
        Self::of_tables(file.parse()?.instance_builder().variations(variations).build(), size)
    }

    pub(super) fn of_tables(font: harfrust::Font, size: f64) -> Option<Self> {
        let is_coloured = !font.color_glyphs().is_empty() || !font.bitmap_strikes().is_empty();
        // Browsers keep a font's size in hundredths of a pixel.
        let size = (size * 100.0 + 1e-3).floor() / 100.0;
        let options = HintOptions::auto_fallback().with_classic_cleartype(true);
        (!is_coloured && size <= LARGEST_HINTED).then(|| Self {
            scaler: ScalerFont::hinted(font, size as f32, options),
            glyphs: Mutex::default(),
        })
    }

    /// A glyph by its number, if the face has an outline for it.
    pub fn glyph(&self, id: u32) -> Option<Arc<HintedGlyph>> {
        let draw = || {
            let mut sink = Sink(BezPath::new());
            let metrics =
                self.scaler.outline(id.into())?.draw(DrawMemory::Scratch, &mut sink).ok()?;
            Some(Arc::new(HintedGlyph {
                outline: sink.0,
                advance: metrics.h_advance.map(f64::from),
            }))
        };
        self.glyphs
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(id)
            .or_insert_with(draw)
            .clone()
    }
}

struct Sink(BezPath);

impl PathSink for Sink {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, -y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, -y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, -y1), (x, -y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, -y1), (x2, -y2), (x, -y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
