//! A font, which is a face at one size and weight, and the font's metrics.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use harfrust::{
    Buffer, Direction, Feature, ShapeOptions, ShapePlan, ShapePlanKey, ShaperFont, Tag,
};
use kurbo::{Affine, BezPath, Vec2};

use super::{Cluster, HintedGlyph, Hinter, LARGEST_HINTED};
use crate::budget::{Budget, steps};
use crate::property::{Property, Style};
use crate::value::Value;

pub struct Font {
    /// The index of the font's file among the font files that the document has loaded.
    pub file: usize,
    pub size: f64,
    /// The value of each axis of a variable font, by axis tag.
    pub variations: Vec<(Tag, f32)>,
    /// Whether bold must be simulated by thickening the glyphs, because there is no bold face.
    pub is_synthetic_bold: bool,
    /// Whether italic must be simulated by slanting the glyphs, because there is no italic face.
    pub is_synthetic_italic: bool,
    /// Whether the text asks for `text-rendering: geometricPrecision`.
    pub(super) is_exact: bool,
    pub(super) tables: harfrust::Font,
    pub(super) plans: RefCell<Vec<ShapePlan>>,
    /// A cache of glyph hinters, keyed by the bits of the `f64` scale (screen pixels per user
    /// unit).
    pub(super) hinters: RefCell<HashMap<u64, Option<Hinter>>>,
}

/// The distances that a font or an inline box extends above and below its baseline.
#[derive(Clone, Copy)]
pub struct Extent {
    pub ascent: f64,
    pub descent: f64,
}

impl Font {
    /// Returns the number of pixels per font design unit at this font's size.
    pub(super) fn scale(&self) -> f64 {
        self.size / f64::from(self.tables.units_per_em().max(1))
    }

    /// Returns the font's ascent and descent in user units. If `pixel_scale` (screen pixels per
    /// user unit) is given, both are rounded to whole screen pixels, as in browsers.
    pub fn extent(&self, pixel_scale: Option<f64>) -> Extent {
        let line = self.tables.metrics().h_line().unwrap_or_default();
        let scaled = |units: f32| snapped(f64::from(units) * self.scale(), pixel_scale);
        let (ascent, descent) = (scaled(line.ascender.to_f32()), scaled(-line.descender.to_f32()));
        // An unhinted glyph could be clipped by a descent that was rounded down, so Chromium moves
        // a pixel from the ascent to the descent.
        let is_short =
            self.is_exact && descent < f64::from(-line.descender.to_f32()) * self.scale();
        let moved = pixel_scale.filter(|_| is_short && ascent > 0.0).map_or(0.0, f64::recip);
        Extent { ascent: ascent - moved, descent: descent + moved }
    }

    pub fn line_height(&self, style: &Style) -> f64 {
        match style.get(Property::LineHeight) {
            // Round the line height down to 1/64 of a pixel, the unit of layout in browsers.
            Value::Number(factor) => (factor * self.size * 64.0 + 1e-3).floor() / 64.0,
            Value::Length(length) => (length.px * 64.0 + 1e-3).floor() / 64.0,
            _ => {
                let Extent { ascent, descent } = self.extent(Some(1.0));
                let gap = self.tables.metrics().h_line().unwrap_or_default().line_gap.to_f32();
                ascent + descent + (f64::from(gap) * self.scale()).round()
            }
        }
    }

    pub fn x_height(&self) -> f64 {
        self.height(self.tables.metrics().x_height.map(|height| height.to_f32()), 'x')
    }

    pub fn cap_height(&self) -> f64 {
        self.height(self.tables.metrics().cap_height.map(|height| height.to_f32()), 'H')
    }

    pub(super) fn zero_width(&self, pixel_scale: Option<f64>, budget: &Budget) -> f64 {
        let Some(zero) = self.glyph('0') else { return self.size / 2.0 };
        let own = self.tables.glyph_metrics().h_advance(zero);
        self.advance(zero.into(), f64::from(own), pixel_scale, budget)
    }

    /// Returns the font metric `stated`, converted from design units to pixels. If the metric is
    /// missing, falls back to the height of `letter`, and then to half the font size.
    fn height(&self, stated: Option<f32>, letter: char) -> f64 {
        let measured = || Some(self.tables.glyph_metrics().extents(self.glyph(letter)?)?.y_bearing);
        stated
            .filter(|height| *height > 0.0)
            .or_else(measured)
            .map_or(self.size / 2.0, |height| f64::from(height) * self.scale())
    }

    /// Returns a glyph's advance in user units, given its advance `shaped` from the shaper in font
    /// design units. If `pixel_scale` (screen pixels per user unit) is given, the hinted advance
    /// and the kerning are each rounded to whole screen pixels.
    pub(super) fn advance(
        &self,
        glyph: u32,
        shaped: f64,
        pixel_scale: Option<f64>,
        budget: &Budget,
    ) -> f64 {
        let Some(pixel_scale) = pixel_scale.filter(|_| shaped != 0.0 && budget.spend(0).is_ok())
        else {
            return shaped * self.scale();
        };
        let own = f64::from(self.tables.glyph_metrics().h_advance(glyph.into()));
        let hinted = self.hinted(glyph, pixel_scale, budget).and_then(|glyph| glyph.advance);
        let kerning = (shaped - own) * self.scale();
        snapped(
            hinted.map_or(own * self.scale(), |advance| advance / pixel_scale),
            Some(pixel_scale),
        ) + snapped(kerning, Some(pixel_scale))
    }

    /// Returns the outline of each glyph of `cluster` from left to right, in user units from the
    /// start of the cluster's baseline. The outlines are hinted for `pixel_scale`, if it is given.
    pub fn outlines(
        &self,
        cluster: &Cluster,
        pixel_scale: Option<f64>,
        budget: &Budget,
    ) -> Vec<BezPath> {
        // At the largest hinted size, hinting makes no visible difference.
        let largest = LARGEST_HINTED.next_down() / self.size;
        let scale = pixel_scale.map_or(largest, |scale| scale.min(largest));
        if budget.spend(cluster.text.len() as u64 * steps::GLYPH_OUTLINE).is_err() {
            return Vec::new();
        }
        let mut shaped = self.shape(&cluster.text, cluster.is_right_to_left, &[]);
        if cluster.is_right_to_left {
            shaped.reverse();
        }
        let mut pen = 0.0;
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        let placed = glyphs.filter_map(|(info, position)| {
            let offset =
                Vec2::new(pen + f64::from(position.x_offset), -f64::from(position.y_offset));
            pen += f64::from(position.x_advance);
            let glyph = self.hinted(info.glyph_id, scale, budget)?;
            Some(Affine::scale(1.0 / scale).then_translate(offset * self.scale()) * &glyph.outline)
        });
        placed.collect()
    }

    /// Returns a glyph hinted for `pixel_scale` screen pixels per user unit, or `None` if the font
    /// is not hinted at that size.
    fn hinted(&self, glyph: u32, pixel_scale: f64, budget: &Budget) -> Option<Arc<HintedGlyph>> {
        let mut hinters = self.hinters.borrow_mut();
        let hinter = hinters.entry(pixel_scale.to_bits()).or_insert_with(|| {
            budget.spend(steps::HINTER).ok()?;
            Hinter::of_tables(self.tables.clone(), self.size * pixel_scale)
        });
        hinter.as_ref()?.glyph(glyph)
    }

    pub(super) fn glyph(&self, character: char) -> Option<harfrust::GlyphId> {
        self.tables.charmap().map_unicode(character)
    }

    /// Shapes `text` and returns its glyphs in logical (character) order, even for right-to-left
    /// text. The buffer is empty if shaping fails.
    pub(super) fn shape(&self, text: &str, is_right_to_left: bool, features: &[Feature]) -> Buffer {
        let direction =
            if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();

        let (script, mut plans) = (buffer.script(), self.plans.borrow_mut());
        let key = ShapePlanKey::new(&self.tables, script, direction).features(features);
        let index = plans.iter().position(|plan| key.matches(plan)).unwrap_or_else(|| {
            plans.push(ShapePlan::new(&self.tables, direction, script, None, features));
            plans.len() - 1
        });
        let options = ShapeOptions::new().features(features).plan(Some(&plans[index]));
        if harfrust::shape(&ShaperFont::new(&self.tables), &mut buffer, options).is_err() {
            return Buffer::new();
        }
        if is_right_to_left {
            buffer.reverse();
        }
        buffer
    }
}

/// Rounds `length` to whole screen pixels, given `pixel_scale` screen pixels per user unit. Returns
/// `length` unchanged if the scale is `None`.
fn snapped(length: f64, pixel_scale: Option<f64>) -> f64 {
    pixel_scale.map_or(length, |pixel_scale| (length * pixel_scale).round() / pixel_scale)
}
