//! Writes underlines, overlines and strikes as rectangles, placed as Chromium places them.

use std::ops::Range;

use kurbo::{BezPath, ParamCurve, PathEl, Rect, Size};

use super::{Output, PlacedCluster};
use crate::property::{Property, Style};

/// The widest gap between a decoration line and a letter that crosses it, in pixels.
const MAX_GAP: f64 = 13.0;

/// The pixel grid against which decoration lines are placed.
#[derive(Clone, Copy)]
pub enum LineGrid {
    /// In SVG text, a line lies a whole number of pixels from the baseline. The value is the pixels
    /// per user unit, or `None` if the text is not fitted to pixels.
    Svg(Option<f64>),
    /// In HTML, a line also has a whole number of pixels of thickness.
    Html,
}

impl Output<'_> {
    /// Writes the decorations of `placed` whose keywords are among `lines`.
    pub(super) fn decorations(
        &mut self,
        placed: &[PlacedCluster],
        lines: &[&str],
        parent: &Style,
        viewport: Size,
        grid: LineGrid,
    ) {
        for run in placed.chunk_by(|a, b| a.is_followed_by(b, a.cluster.advance)) {
            let first = &run[0];
            for decoration in first.style.decorations.iter().filter(|one| lines.contains(&one.line))
            {
                let mut style = (*first.style).clone();
                style.set(Property::Fill, decoration.fill.clone());
                for part in self.line_parts(run, decoration.line, grid) {
                    self.start("rect", None);
                    self.rect_attributes(part);
                    self.transform(first.frame());
                    self.inherited(&style, parent, viewport);
                    self.end();
                }
            }
        }
    }

    /// Returns the rectangles of one decoration `line`, relative to the start of the run's
    /// baseline. An underline or an overline has a gap wherever a letter crosses it.
    fn line_parts(&self, run: &[PlacedCluster], line: &str, grid: LineGrid) -> Vec<Rect> {
        let font = self.cascade.fonts.primary(&run[0].style);
        let fitted = if let LineGrid::Svg(scale) = grid { scale } else { Some(1.0) };
        let scale = fitted.unwrap_or(1.0);
        let (thickness, ascent) = (font.size * scale / 10.0, font.extent(fitted).ascent * scale);
        let thickness = if let LineGrid::Html = grid { thickness.max(1.0) } else { thickness };
        let top = match (line, fitted) {
            ("underline", Some(_)) => (thickness / 2.0).ceil().max(1.0),
            ("underline", None) => thickness / 2.0,
            ("overline", Some(_)) => -ascent - thickness.floor(),
            ("overline", None) => -ascent - thickness,
            _ => -ascent / 3.0 - thickness / 2.0,
        };
        let rows = match grid {
            LineGrid::Html => {
                let top = (top + 0.5).floor();
                top..top + thickness.floor()
            }
            LineGrid::Svg(_) => top / scale..(top + thickness) / scale,
        };

        // A letter must reach half a pixel into the line to interrupt the line.
        let inset = (if fitted.is_some() { 0.5 } else { 0.0f64 }).min(thickness / 2.0) / scale;
        let (band, gap) = (rows.start + inset..rows.end - inset, thickness.min(MAX_GAP) / scale);
        let (mut parts, mut start, mut pen) = (Vec::new(), 0.0, 0.0);
        for PlacedCluster { cluster, stretch, .. } in run {
            let outlines = match line {
                "line-through" => Vec::new(),
                _ => cluster.font.outlines(cluster, fitted, self.cascade.budget),
            };
            for columns in outlines.iter().filter_map(|outline| columns_in(outline, &band)) {
                parts.push(start..pen + columns.start * stretch - gap);
                start = f64::max(start, pen + columns.end * stretch + gap);
            }
            pen += cluster.advance;
        }
        parts.push(start..pen);
        let rect = |part: Range<f64>| Rect::new(part.start, rows.start, part.end, rows.end);
        parts.into_iter().filter(|part| !part.is_empty()).map(rect).collect()
    }
}

/// Returns the range of `x` that `outline` covers between the two `y` values of `band`, or `None`
/// if the outline does not reach the band.
fn columns_in(outline: &BezPath, band: &Range<f64>) -> Option<Range<f64>> {
    let bounds = outline.control_box();
    if bounds.y1 < band.start || bounds.y0 > band.end {
        return None;
    }
    let mut flat = Vec::<PathEl>::new();
    kurbo::flatten(outline, bounds.height().max(1e-6) / 500.0, |element| flat.push(element));
    let mut columns = f64::INFINITY..f64::NEG_INFINITY;
    for (a, b) in kurbo::segments(flat).map(|segment| (segment.start(), segment.end())) {
        if a.y != b.y && a.y.max(b.y) > band.start && a.y.min(b.y) < band.end {
            for y in [a.y, b.y].map(|y| y.max(band.start).min(band.end)) {
                let x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
                columns = columns.start.min(x)..columns.end.max(x);
            }
        }
    }
    (!columns.is_empty()).then_some(columns)
}
