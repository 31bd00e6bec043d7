//! Fitting text to the pixels, as browsers do, which keeps small letters sharp.
//!
//! A straight baseline always goes on a whole pixel. Where the style crate has fitted the advances
//! too, each glyph starts on a whole pixel and is drawn with its hints.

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

/// `transform`, moved by up to half a pixel if the text has one baseline that runs along an axis.
///
/// The canvas has `zoom` pixels along each of those that text is fitted to.
pub(super) fn snapped(text: &usvg::Text, zoom: f32, transform: Transform) -> Option<Transform> {
    let transform = transform.post_scale(1.0 / zoom, 1.0 / zoom);
    let first = text.chunks().first()?;
    let (baseline, size) = (first.y()?, first.spans().first()?.font_size().get());
    let is_straight = text.chunks().iter().all(|chunk| chunk.y() == Some(baseline))
        && text.rotate().iter().all(|turn| *turn == 0.0);
    let start = affine(transform) * Point::new(0.0, baseline.into());
    let to_whole = whole(start) - start;
    let is_zero = |part: f32| part.abs() < 1e-6;
    let moved = match (is_zero(transform.ky), is_zero(transform.sx)) {
        _ if !is_straight || f64::from(size * transform.get_scale().1) > LARGEST_HINTED => None,
        (true, _) => Some(transform.post_translate(0.0, to_whole.y as f32)),
        (_, true) => Some(transform.post_translate(to_whole.x as f32, 0.0)),
        _ => None,
    };
    moved.map(|moved| moved.post_scale(zoom, zoom))
}

/// The nearest corner of a pixel. A tie goes right and down, whichever side of it rounding errs on.
fn whole(point: Point) -> Point {
    (point + (0.501, 0.501)).floor()
}

/// The hinters of one SVG, by the address of a face's file, its index, its axes and its size.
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

/// Draws text with hinted glyphs, unless it asks for exact ones, or has a turn, a paint or a glyph
/// that hinting is not for.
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
    // Strokes are in the user's units, so the outlines go back to those.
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

/// A span's hinted glyphs, in pixels.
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
        // It may be mirrored or turned by right angles, and nothing else.
        if [a, b, c, d].iter().any(|part| (part - part.round()).abs() > 0.01) {
            return None;
        }
        let [_, _, across, down, ..] = to_pixels.as_coeffs();
        let size = f64::from(glyph.font_size()) * (across * across + down * down).sqrt();
        let origin = whole(placed * Point::ZERO);
        let hinted = hinters.get(glyph, span, size, tree)?.glyph(glyph.id.0)?;
        all.extend(
            Affine::new([a.round(), b.round(), c.round(), d.round(), origin.x, origin.y])
                * &hinted.outline,
        );
    }
    Some(all)
}
