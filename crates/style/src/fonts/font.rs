//! A face at one size and weight, and its metrics.

use std::cell::RefCell;
use std::collections::HashMap;

use harfrust::{
    Buffer, Direction, Feature, ShapeOptions, ShapePlan, ShapePlanKey, ShaperFont, Tag,
};

use super::Hinter;
use crate::budget::{Budget, steps};
use crate::property::{Property, Style};
use crate::value::Value;

pub struct Font {
    /// The face's number among the files in use.
    pub file: usize,
    pub size: f64,
    /// The settings of a variable font's axes.
    pub variations: Vec<(Tag, f32)>,
    /// Whether it must be thickened or slanted, for want of a bold or an italic face.
    pub is_thickened: bool,
    pub is_slanted: bool,
    pub(super) tables: harfrust::Font,
    pub(super) plans: RefCell<Vec<ShapePlan>>,
    /// By the bits of the grid that each is for.
    pub(super) hinters: RefCell<HashMap<u64, Option<Hinter>>>,
}

/// How far a font reaches above and below its baseline.
#[derive(Clone, Copy)]
pub struct Extent {
    pub ascent: f64,
    pub descent: f64,
}

impl Font {
    /// Pixels for each of the font's own units.
    pub(super) fn scale(&self) -> f64 {
        self.size / f64::from(self.tables.units_per_em().max(1))
    }

    /// Browsers round these to whole pixels. `grid` is how many pixels a unit has on the screen.
    pub fn extent(&self, grid: Option<f64>) -> Extent {
        let line = self.tables.metrics().h_line().unwrap_or_default();
        let scaled = |units: f32| snapped(f64::from(units) * self.scale(), grid);
        Extent { ascent: scaled(line.ascender.to_f32()), descent: scaled(-line.descender.to_f32()) }
    }

    pub fn line_height(&self, style: &Style) -> f64 {
        match style.get(Property::LineHeight) {
            // Browsers lay out in 64ths of a pixel.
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

    pub(super) fn zero_width(&self, grid: Option<f64>, budget: &Budget) -> f64 {
        let Some(zero) = self.glyph('0') else { return self.size / 2.0 };
        let own = self.tables.glyph_metrics().h_advance(zero);
        self.advance(zero.into(), f64::from(own), grid, budget)
    }

    /// A height that the font states, or else that of a typical letter.
    fn height(&self, stated: Option<f32>, letter: char) -> f64 {
        let measured = || Some(self.tables.glyph_metrics().extents(self.glyph(letter)?)?.y_bearing);
        stated
            .filter(|height| *height > 0.0)
            .or_else(measured)
            .map_or(self.size / 2.0, |height| f64::from(height) * self.scale())
    }

    /// A glyph's advance once the shaper has made it `shaped`, in the font's own units. On a grid,
    /// its hinted advance and its kerning are each whole pixels.
    pub(super) fn advance(
        &self,
        glyph: u32,
        shaped: f64,
        grid: Option<f64>,
        budget: &Budget,
    ) -> f64 {
        let Some(grid) = grid.filter(|_| shaped != 0.0 && budget.spend(0).is_ok()) else {
            return shaped * self.scale();
        };
        let own = f64::from(self.tables.glyph_metrics().h_advance(glyph.into()));
        let mut hinters = self.hinters.borrow_mut();
        let hinter = hinters.entry(grid.to_bits()).or_insert_with(|| {
            budget.spend(steps::HINTER).ok()?;
            Hinter::of_tables(self.tables.clone(), self.size * grid)
        });
        let hinted = hinter.as_ref().and_then(|hinter| hinter.glyph(glyph)?.advance);
        let kerning = (shaped - own) * self.scale();
        snapped(hinted.map_or(own * self.scale(), |advance| advance / grid), Some(grid))
            + snapped(kerning, Some(grid))
    }

    pub(super) fn glyph(&self, character: char) -> Option<harfrust::GlyphId> {
        self.tables.charmap().map_unicode(character)
    }

    /// The glyphs of `text`, in the order of its characters.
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

/// A length, rounded to whole pixels of the screen if their size is known.
fn snapped(length: f64, grid: Option<f64>) -> f64 {
    grid.map_or(length, |grid| (length * grid).round() / grid)
}
