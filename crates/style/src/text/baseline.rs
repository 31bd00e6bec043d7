//! Moves the spans of a `<text>` up or down, by `dominant-baseline`, `alignment-baseline` and
//! `baseline-shift`.

use super::TextContext;
use super::characters::Span;
use super::spacing::is_vertical;
use crate::fonts::{Extent, FontDatabase};
use crate::property::{Property, Style};
use crate::value::Value;

/// Returns how far each span's alphabetic baseline lies below the text position, in user units. The
/// first span is the `<text>` itself, and each span comes after its parent.
pub fn offsets(spans: &[Span<'_>], context: TextContext<'_>, fonts: &FontDatabase<'_>) -> Vec<f64> {
    let Some(text) = spans.first() else { return Vec::new() };
    let is_vertical = is_vertical(&text.style);
    let mut shifts = Vec::with_capacity(spans.len());
    let offset = |span: &Span<'_>| {
        let (style, scale) = (&*span.style, context.layout_scale(&span.style));
        let own_shift = shift(style, scale, fonts);
        let total_shift = own_shift + span.parent.map_or(0.0, |parent| shifts[parent]);
        shifts.push(total_shift);

        let dominant = style.word(Property::DominantBaseline);
        let alignment = Some(style.word(Property::AlignmentBaseline))
            .filter(|&word| !matches!(word, "auto" | "baseline") && word != dominant);
        let baseline = match alignment.unwrap_or(dominant) {
            "auto" if is_vertical => "central",
            word => word,
        };
        // Chromium paints the box of an inner span at a whole number of pixels from the line.
        let rounding = match scale.filter(|_| span.parent.is_some() && !is_vertical) {
            Some(scale) => {
                let of_box = alignment.unwrap_or(text.style.word(Property::DominantBaseline));
                let exact = (depth(of_box, style, Some(scale), fonts) + own_shift) * scale;
                ((exact + 0.501).floor() - exact) / scale
            }
            None => 0.0,
        };
        depth(baseline, style, scale, fonts) + total_shift + rounding
    };
    spans.iter().map(offset).collect()
}

/// Returns how far the alphabetic baseline lies below the named `baseline`, in user units.
fn depth(baseline: &str, style: &Style, scale: Option<f64>, fonts: &FontDatabase<'_>) -> f64 {
    if baseline == "auto" {
        return 0.0;
    }
    let font = fonts.primary(style);
    let Extent { ascent, descent } = font.extent(scale);
    let depth = match baseline {
        "before-edge" | "text-before-edge" => ascent,
        "hanging" => 0.8 * ascent,
        "mathematical" => ascent / 2.0,
        "central" => (ascent - descent) / 2.0,
        "middle" => font.x_height() / 2.0,
        "after-edge" | "text-after-edge" | "ideographic" => -descent,
        _ => 0.0,
    };
    // A browser lays out text in 1/64 of a pixel.
    scale.map_or(depth, |scale| (depth * scale * 64.0).round() / (scale * 64.0))
}

/// Returns a span's own `baseline-shift` in user units. Positive is downwards.
fn shift(style: &Style, scale: Option<f64>, fonts: &FontDatabase<'_>) -> f64 {
    let half_height = || {
        let extent = fonts.primary(style).extent(scale);
        extent.ascent.midpoint(extent.descent)
    };
    match style.get(Property::BaselineShift) {
        Value::Word("sub") => half_height(),
        Value::Word("super") => -half_height(),
        _ => -style.length(Property::BaselineShift).of(style.font_size()),
    }
}
