//! Checks that each region lies on the table, and that its images and clip path are drawn where its
//! transform puts them.

use jigsvg_document::{Drawing, DrawnRegion};
use jigsvg_render::scene::{Groups, PlacedPicture};
use kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::viewport::Viewport;
use super::{Check, Finding, structure};
use crate::{Matrix, tiles};

/// The distance, in the picture's pixels, by which a region may extend past the table or the
/// viewBox, whose coordinates are rounded.
const OVERHANG: f64 = 0.2;

/// A region of a puzzle file that has valid pieces, an id and a finite transform, so that the
/// checks can find it in the rendering.
pub(super) struct PlacedRegion<'a> {
    pub drawn: &'a DrawnRegion<'a, 'a>,
    pub id: &'a str,
    /// The region's transform from picture coordinates to table coordinates.
    pub matrix: Matrix,
    /// The path that actually clips the region's images, in picture coordinates. If the region has
    /// no single such path, a finding reports that, and this is the outline from the cut.
    pub outline: BezPath,
}

/// Checks where each region is drawn. Returns the regions that later checks can examine, and the
/// findings about misplaced regions, images and clip paths.
pub(super) fn check<'a>(
    drawing: &'a Drawing<'a, 'a>,
    groups: &Groups<'_>,
    viewport: Viewport,
) -> (Vec<PlacedRegion<'a>>, Vec<Finding>) {
    let (mut regions, mut findings) = (Vec::new(), Vec::new());
    for drawn in
        drawing.regions.iter().filter(|region| structure::has_valid_pieces(drawing, region))
    {
        // Skip a region without a finite transform or an id, which the structure check has
        // reported.
        let matrix = drawn.matrix.filter(|matrix| matrix.is_finite());
        let Some((matrix, id)) = matrix.zip(drawn.group.attribute("id")) else { continue };
        if let Some(fault) = out_of_reach(drawing, drawn, matrix, viewport.view) {
            findings.push(Finding::new(Check::Reach, &drawn.pieces, fault));
        }
        let clip = clip_of(drawn, &groups.pictures(id), viewport.to_pixels * matrix);
        let clip = clip.unwrap_or_else(|(check, fault)| {
            findings.push(Finding::new(check, &drawn.pieces, fault));
            None
        });
        let outline =
            clip.unwrap_or_else(|| drawing.document.game().cut().outline(&drawn.pieces).path());
        regions.push(PlacedRegion { drawn, id, matrix, outline });
    }
    (regions, findings)
}

/// Returns a message if the region lies off the table or is cut off by the viewBox `view`, or
/// `None` if a player can reach and see it.
fn out_of_reach(
    drawing: &Drawing<'_, '_>,
    region: &DrawnRegion<'_, '_>,
    matrix: Matrix,
    view: Rect,
) -> Option<&'static str> {
    let (cut, table) = (drawing.document.game().cut(), drawing.document.game().table().rect());
    let reach = table.intersect(view).inflate(OVERHANG, OVERHANG);
    if !region.pieces.iter().any(|&piece| reach.contains(matrix * cut.bounds(piece).center())) {
        return Some("the region lies off the table");
    }
    let view = view.inflate(OVERHANG, OVERHANG);
    let on_the_table = || {
        (Affine::from(matrix) * cut.outline(&region.pieces).path()).bounding_box().intersect(table)
    };
    (!view.contains_rect(table) && !view.contains_rect(on_the_table()))
        .then_some("the viewBox cuts off part of the region")
}

/// Returns the single path that clips all of a region's images, or `None` if no such path is found,
/// as when no image is drawn. Fails with a check and a message if an image is misplaced or is not
/// clipped by exactly that path.
fn clip_of(
    region: &DrawnRegion<'_, '_>,
    pictures: &[PlacedPicture],
    to_pixels: Matrix,
) -> Result<Option<BezPath>, (Check, &'static str)> {
    let Some(first) = pictures.first() else { return Ok(None) };
    // If an image is hidden, the drawn images cannot be paired with their elements, so skip them
    // all. The pixel comparison reports the hidden image.
    let paired =
        pictures.iter().zip(&region.images).filter(|_| pictures.len() >= region.images.len());
    for (picture, image) in paired {
        let Some(place) = image.place.map(|place| tiles::area(place).rect()) else { continue };
        if !coincide((picture.matrix, picture.bounds), (to_pixels, place)) {
            let fault = "the picture is not drawn where its box and its region's matrix put it";
            return Err((Check::Picture, fault));
        }
        let is_clipped_once = matches!(&picture.clips[..], [(paths, matrix)]
            if paths.len() == 1
                && first.clips.first().is_some_and(|(shared, _)| shared == paths)
                && coincide((*matrix, place), (to_pixels, place)));
        if !is_clipped_once {
            let fault =
                "the region's picture is not clipped by one path in the picture's coordinates";
            return Err((Check::Outline, fault));
        }
    }
    Ok(first.clips.first().and_then(|(paths, _)| paths.first().cloned()))
}

/// Returns whether two rectangles have the same corners after each is transformed by its matrix.
///
/// Three corners determine an affine transform. The tolerance grows with the distance from the
/// origin, as the renderer's `f32` error does.
fn coincide(a: (Matrix, Rect), b: (Matrix, Rect)) -> bool {
    let [a, b] = [a, b].map(|(matrix, Rect { x0, y0, x1, y1 })| {
        [(x0, y0), (x1, y0), (x0, y1)].map(|corner| matrix * Point::from(corner))
    });
    a.iter().zip(b).all(|(a, b)| a.distance(b) < 0.05 + 1e-6 * a.to_vec2().length())
}
