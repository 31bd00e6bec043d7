//! Font hinting: fits glyph outlines to the pixel grid at one size, as Chromium does on a screen of
//! ordinary density.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use kurbo::BezPath;
use skrifa::{DrawMemory, HintOptions, PathSink, ScalerFont, Tag};

use super::FontFile;

/// The largest font size that is hinted, in pixels. Browsers draw larger glyphs as unhinted paths.
pub const LARGEST_HINTED: f64 = 256.0;

/// Hints the glyphs of one font face at one size, and caches each hinted glyph.
pub struct Hinter {
    scaler: ScalerFont,
    glyphs: Mutex<HashMap<u32, Option<Arc<HintedGlyph>>>>,
}

/// A hinted glyph, in pixels relative to the glyph's origin, with `y` pointing down.
pub struct HintedGlyph {
    /// The glyph's hinted outline, in pixels.
    pub outline: BezPath,
    /// The glyph's hinted horizontal advance in pixels, if hinting reports one.
    pub advance: Option<f64>,
}

impl Hinter {
    /// Creates a hinter for a font face at `size` pixels, with the given variable-font axis values.
    /// Returns `None` if the file cannot be parsed, the font has colour or bitmap glyphs, which
    /// have no hints, or `size` exceeds [`LARGEST_HINTED`].
    pub fn new(file: &FontFile, variations: &[([u8; 4], f32)], size: f64) -> Option<Self> {
        let variations = variations.iter().map(|(tag, value)| (Tag::new(tag), *value));
        Self::of_tables(file.parse()?.instance_builder().variations(variations).build(), size)
    }

    pub(super) fn of_tables(font: harfrust::Font, size: f64) -> Option<Self> {
        let is_coloured = !font.color_glyphs().is_empty() || !font.bitmap_strikes().is_empty();
        // Browsers round a font size down to hundredths of a pixel.
        let size = (size * 100.0 + 1e-3).floor() / 100.0;
        let options = HintOptions::auto_fallback().with_classic_cleartype(true);
        (!is_coloured && size <= LARGEST_HINTED).then(|| Self {
            scaler: ScalerFont::hinted(font, size as f32, options),
            glyphs: Mutex::default(),
        })
    }

    /// Returns the hinted glyph with this glyph id, or `None` if the face has no outline for it.
    pub fn glyph(&self, id: u32) -> Option<Arc<HintedGlyph>> {
        let draw = || {
            let mut sink = OutlineSink(BezPath::new());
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

/// Collects a glyph's outline as a path, flipping `y` to point down.
struct OutlineSink(BezPath);

impl PathSink for OutlineSink {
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
