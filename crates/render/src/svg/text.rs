//! Fits text to the pixel grid, as browsers do, which keeps small letters sharp.
//!
//! A straight baseline is always snapped to a whole pixel. If the style crate has also fitted the
//! glyph advances, each glyph starts on a whole pixel and is drawn with hinting.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use jigsvg_style::{FontFile, Hinter, LARGEST_HINTED};
use kurbo::{Affine, BezPath, Point};
use tiny_skia::{Pixmap, Transform};
use usvg::layout::{PositionedGlyph, Span};
use usvg::{FontVariation, Paint, TextRendering};

use super::convert::{affine, path_of};
use super::ink::Ink;
use super::path;

/// Returns `transform` shifted by up to half a pixel, so that the text's baseline lies on the pixel
/// grid. Returns `None` if the text is too large to hint, or has no single axis-aligned baseline.
///
/// `zoom` is the number of canvas pixels per pixel of that grid.
pub(super) fn snapped(text: &usvg::Text, zoom: f32, transform: Transform) -> Option<Transform> {
    let transform = transform.post_scale(1.0 / zoom, 1.0 / zoom);
    let first = text.chunks().first()?;
    let (baseline, size) = (first.y()?, first.spans().first()?.font_size().get());
    let is_straight = text.chunks().iter().all(|chunk| chunk.y() == Some(baseline))
        && text.rotate().iter().all(|turn| *turn == 0.0);
    let start = affine(transform) * Point::new(0.0, baseline.into());
    let to_whole = round_to_pixel(start) - start;
    let is_zero = |part: f32| part.abs() < 1e-6;
    let moved = match (is_zero(transform.ky), is_zero(transform.sx)) {
        _ if !is_straight || f64::from(size * transform.get_scale().1) > LARGEST_HINTED => None,
        (true, _) => Some(transform.post_translate(0.0, to_whole.y as f32)),
        (_, true) => Some(transform.post_translate(to_whole.x as f32, 0.0)),
        _ => None,
    };
    moved.map(|moved| moved.post_scale(zoom, zoom))
}

/// Rounds `point` to the nearest pixel corner. A tie goes right and down, even if a rounding error
/// puts the point slightly on the other side.
fn round_to_pixel(point: Point) -> Point {
    (point + (0.501, 0.501)).floor()
}

/// A cache of one SVG's font hinters, keyed by the font file's address, the face index, the
/// variation axes and the font size.
#[derive(Default)]
pub(super) struct Hinters(Mutex<HashMap<FaceAtSize, Option<Arc<Hinter>>>>);

type FaceAtSize = (usize, u32, Vec<FontVariation>, u32);

impl Hinters {
    fn get(
        &self,
        glyph: &PositionedGlyph,
        span: &Span,
        size: f64,
        tree: &usvg::Tree,
    ) -> Option<Arc<Hinter>> {
        let usvg::FontData { data: bytes, index } = tree.font(glyph.font)?.clone();
        let key =
            (Arc::as_ptr(&bytes).addr(), index, span.variations.clone(), (size as f32).to_bits());
        let new = || {
            let variations: Vec<_> =
                span.variations.iter().map(|axis| (axis.tag, axis.value)).collect();
            Hinter::new(&FontFile { bytes, index }, &variations, size).map(Arc::new)
        };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(new).clone()
    }
}

/// Draws `text` with hinted glyphs. Returns `None`, and draws nothing, if the text asks for
/// `geometricPrecision`, or has a rotation, a paint or a glyph that hinting does not support.
pub(super) fn draw_hinted(
    text: &usvg::Text,
    tree: &usvg::Tree,
    hinters: &Hinters,
    ink: Ink,
    transform: Transform,
    canvas: &mut Pixmap,
) -> Option<()> {
    if text.rendering_mode() == TextRendering::GeometricPrecision {
        return None;
    }
    let to_pixels = affine(transform).then_scale(1.0 / f64::from(ink.zoom));
    let outlines = text
        .layouted()
        .iter()
        .map(|span| outline(span, tree, hinters, to_pixels))
        .collect::<Option<Vec<_>>>()?;
    // Stroke widths are in user units, so the glyph outlines are transformed back to user units.
    let to_user = to_pixels.inverse();
    for (span, outline) in text.layouted().iter().zip(outlines).filter(|(span, _)| span.visible) {
        if let Some(data) = path_of(&(to_user * outline)) {
            let (fill, stroke, order) =
                (span.fill.as_ref(), span.stroke.as_ref(), span.paint_order);
            path::Shape { data: &data, fill, stroke, order, anti_alias: true }
                .text_part(ink.text)
                .draw(ink, transform, canvas, &|_, _, _| {});
        }
    }
    Some(())
}

/// Returns the outlines of a span's hinted glyphs, in pixel coordinates, or `None` if the span
/// cannot be hinted.
fn outline(
    span: &Span,
    tree: &usvg::Tree,
    hinters: &Hinters,
    to_pixels: Affine,
) -> Option<BezPath> {
    let paints =
        [span.fill.as_ref().map(usvg::Fill::paint), span.stroke.as_ref().map(usvg::Stroke::paint)];
    if !paints.into_iter().flatten().all(|paint| matches!(paint, Paint::Color(_))) {
        return None;
    }
    let mut all = BezPath::new();
    for glyph in &span.positioned_glyphs {
        let placed = to_pixels * affine(glyph.transform());
        let [a, b, c, d, ..] = placed.as_coeffs();
        let unit = (c * c + d * d).sqrt();
        let [a, b, c, d] = [a, b, c, d].map(|part| part / unit);
        // A hinted glyph may only be mirrored or rotated by right angles.
        if [a, b, c, d].iter().any(|part| (part - part.round()).abs() > 0.01) {
            return None;
        }
        let [_, _, across, down, ..] = to_pixels.as_coeffs();
        let size = f64::from(glyph.font_size()) * (across * across + down * down).sqrt();
        let origin = round_to_pixel(placed * Point::ZERO);
        let hinted = hinters.get(glyph, span, size, tree)?.glyph(glyph.id.0)?;
        all.extend(
            Affine::new([a.round(), b.round(), c.round(), d.round(), origin.x, origin.y])
                * &hinted.outline,
        );
    }
    Some(all)
}
