//! What the renderer really paints for each region, once styles and references are resolved.

use std::collections::HashMap;

use jigsvg_document::{Drawing, DrawnRegion};
use jigsvg_render::{Painted, PaintedPart};
use kurbo::{BezPath, Rect, Shape};

use super::{Check, Finding, structure};
use crate::{Matrix, tiles};

/// A stroke wider than this fraction of a side hides a piece rather than outlining it.
const WIDEST_STROKE: f64 = 0.25;

const PAINTED_OVER: &str = "something is painted over its picture";

/// A region's pieces, and the path that really clips them, in the picture.
pub(super) type Clip<'a> = (&'a [u32], BezPath);

pub(super) struct Paint<'a> {
    pub findings: Vec<Finding>,
    pub clips: Vec<Clip<'a>>,
}

pub(super) fn check<'a>(
    drawing: &'a Drawing<'_, '_>,
    size: (f64, f64),
    painted: Vec<Painted>,
) -> Paint<'a> {
    let game = &drawing.document.game;
    let (view, to_pixels) = viewport(drawing, size);
    let regions: Vec<_> =
        drawing.regions.iter().filter(|region| structure::is_known(drawing, region)).collect();
    let by_id: HashMap<_, _> = regions
        .iter()
        .zip(0..)
        .filter_map(|(region, index)| Some((region.group.attribute("id")?, index)))
        .collect();
    let mut parts = vec![Vec::new(); regions.len()];
    let mut covers = Vec::new();
    let mut drawn = 0;
    for part in painted {
        match part.groups.iter().find_map(|id| by_id.get(id.as_str())) {
            Some(&index) => {
                drawn = drawn.max(index + 1);
                Vec::push(&mut parts[index], part);
            }
            None if drawn > 0 && hides(&part, game.side()) => {
                covers.push((drawn, part.matrix.bounds(part.bounds)))
            }
            None => {}
        }
    }

    let mut paint = Paint { findings: Vec::new(), clips: Vec::new() };
    for (index, (region, parts)) in regions.into_iter().zip(parts).enumerate() {
        // The structure check has reported a region without these.
        let Some(matrix) =
            region.matrix.filter(|matrix| matrix.is_finite() && region.group.has_attribute("id"))
        else {
            continue;
        };
        let mut report =
            |check, fault: &str| paint.findings.push(Finding::new(check, &region.pieces, fault));
        let centres =
            || region.pieces.iter().map(|&piece| matrix * game.cut().bounds(piece).center());
        let table = game.table().rect().intersect(view).inflate(0.2, 0.2);
        let over = || covers.iter().filter(|(above, _)| *above > index).map(|&(_, rect)| rect);
        let covered = |centre| over().any(|rect| rect.contains(to_pixels * centre));
        if !centres().any(|centre| table.contains(centre)) {
            report(Check::Reach, "its region lies off the table");
        } else if centres().all(covered) {
            report(Check::Reach, "something that is no piece is drawn over its region");
        }
        match clip_of(region, &parts, to_pixels * matrix, game.side()) {
            Ok(None) => {}
            Ok(Some(clip)) => {
                if !covers.is_empty() && is_under_any(&clip, to_pixels * matrix, over()) {
                    report(Check::Picture, PAINTED_OVER);
                }
                paint.clips.push((region.pieces.as_slice(), clip));
            }
            Err((check, fault)) => report(check, fault),
        }
    }
    paint
}

/// The viewBox, and the matrix from it to the rendered pixels.
pub(super) fn viewport(drawing: &Drawing<'_, '_>, (width, height): (f64, f64)) -> (Rect, Matrix) {
    let numbers = drawing
        .root
        .attribute("viewBox")
        .unwrap_or_default()
        .split([' ', ','])
        .filter_map(|part| part.parse().ok());
    let view = match numbers.collect::<Vec<f64>>()[..] {
        [x, y, width, height] if width > 0.0 && height > 0.0 => {
            Rect::new(x, y, x + width, y + height)
        }
        _ => Rect::new(0.0, 0.0, width, height),
    };
    let scale = (width / view.width()).min(height / view.height());
    (
        view,
        Matrix::translate(width / 2.0, height / 2.0)
            * Matrix::scale(scale, scale)
            * Matrix::translate(-view.center().x, -view.center().y),
    )
}

fn hides(part: &Painted, side: f64) -> bool {
    !matches!(part.part, PaintedPart::Stroke(width) if width <= WIDEST_STROKE * side)
}

/// Whether what `clip` shows meets one of `covers`, which are boxes of rendered pixels.
fn is_under_any(clip: &BezPath, to_pixels: Matrix, mut covers: impl Iterator<Item = Rect>) -> bool {
    let shown = kurbo::Affine::from(to_pixels) * clip;
    let bounds = shown.control_box();
    let ends = || shown.elements().iter().filter_map(kurbo::PathEl::end_point);
    covers.any(|cover| {
        let shared = cover.intersect(bounds);
        shared.area() > 0.0
            && (shown.contains(shared.center()) || ends().any(|end| cover.contains(end)))
    })
}

/// The one path that clips all of a region's pictures, provided that they show as they should.
fn clip_of(
    region: &DrawnRegion<'_, '_>,
    parts: &[Painted],
    matrix: Matrix,
    side: f64,
) -> Result<Option<BezPath>, (Check, &'static str)> {
    let images: Vec<_> = parts.iter().filter(|part| part.part == PaintedPart::Image).collect();
    if images.len() < region.images.len() || images.iter().any(|image| image.altered) {
        return Err((Check::Reach, "its region is hidden, or faded"));
    }
    let Some(first) = images.first() else { return Ok(None) };
    if parts
        .iter()
        .skip_while(|part| part.part != PaintedPart::Image)
        .any(|part| part.part != PaintedPart::Image && hides(part, side))
    {
        return Err((Check::Picture, PAINTED_OVER));
    }
    // The renderer works in single precision.
    let corners = |matrix: Matrix, rect: Rect| {
        [(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x0, rect.y1)]
            .map(|corner| matrix * kurbo::Point::from(corner))
    };
    let coincide = |a: [kurbo::Point; 3], b: [kurbo::Point; 3]| {
        (0..3).all(|at| a[at].distance(b[at]) < 0.05 + 1e-6 * a[at].to_vec2().length())
    };
    for (image, drawn) in images.iter().zip(&region.images) {
        let Some(place) = drawn.place.map(|place| tiles::area(place).rect()) else { continue };
        if !coincide(corners(image.matrix, image.bounds), corners(matrix, place)) {
            return Err((
                Check::Picture,
                "its picture is not drawn where its box and its region's matrix put it",
            ));
        }
        let fits = |(paths, to_pixels): &(std::sync::Arc<[BezPath]>, Matrix)| {
            paths.len() == 1
                && *paths == first.clips[0].0
                && coincide(corners(*to_pixels, place), corners(matrix, place))
        };
        if !matches!(&image.clips[..], [only] if fits(only)) {
            return Err((
                Check::Outline,
                "its picture is not clipped by one path in the picture's coordinates",
            ));
        }
    }
    Ok(first.clips.first().and_then(|(paths, _)| paths.first().cloned()))
}
