//! Each region lies on the table, with its pictures and its clip where its matrix puts them.

use jigsvg_document::{Drawing, DrawnRegion};
use jigsvg_render::scene::{Groups, PlacedPicture};
use kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::viewport::Viewport;
use super::{Check, Finding, structure};
use crate::{Matrix, tiles};

/// How far a region may lie past the table or the viewBox, which are rounded.
const OVERHANG: f64 = 0.2;

/// A region that can be looked for in the drawing.
pub(super) struct PlacedRegion<'a> {
    pub drawn: &'a DrawnRegion<'a, 'a>,
    pub id: &'a str,
    /// From the picture to the table.
    pub matrix: Matrix,
    /// The one path that really clips its pictures, in the picture. A region that has no such
    /// path is reported for that, and has the cut's outline here.
    pub outline: BezPath,
}

/// The regions that later checks can look for, and what is wrong with their placement.
pub(super) fn check<'a>(
    drawing: &'a Drawing<'a, 'a>,
    groups: &Groups<'_>,
    viewport: Viewport,
) -> (Vec<PlacedRegion<'a>>, Vec<Finding>) {
    let (mut regions, mut findings) = (Vec::new(), Vec::new());
    for drawn in drawing.regions.iter().filter(|region| structure::is_known(drawing, region)) {
        // The structure check has reported a region without these.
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
            clip.unwrap_or_else(|| drawing.document.game.cut().outline(&drawn.pieces).path());
        regions.push(PlacedRegion { drawn, id, matrix, outline });
    }
    (regions, findings)
}

/// Why a player could not reach or see all of a region, if that is so.
fn out_of_reach(
    drawing: &Drawing<'_, '_>,
    region: &DrawnRegion<'_, '_>,
    matrix: Matrix,
    view: Rect,
) -> Option<&'static str> {
    let (cut, table) = (drawing.document.game.cut(), drawing.document.game.table().rect());
    let reach = table.intersect(view).inflate(OVERHANG, OVERHANG);
    if !region.pieces.iter().any(|&piece| reach.contains(matrix * cut.bounds(piece).center())) {
        return Some("its region lies off the table");
    }
    let view = view.inflate(OVERHANG, OVERHANG);
    let on_the_table = || {
        (Affine::from(matrix) * cut.outline(&region.pieces).path()).bounding_box().intersect(table)
    };
    (!view.contains_rect(table) && !view.contains_rect(on_the_table()))
        .then_some("the viewBox cuts off part of its region")
}

/// The one path that clips all of a region's pictures, provided that they lie as they should.
fn clip_of(
    region: &DrawnRegion<'_, '_>,
    pictures: &[PlacedPicture],
    to_pixels: Matrix,
) -> Result<Option<BezPath>, (Check, &'static str)> {
    let Some(first) = pictures.first() else { return Ok(None) };
    // Where a picture is hidden, the rest cannot be paired with their elements. The pixels show it.
    let paired =
        pictures.iter().zip(&region.images).filter(|_| pictures.len() >= region.images.len());
    for (picture, image) in paired {
        let Some(place) = image.place.map(|place| tiles::area(place).rect()) else { continue };
        if !coincide((picture.matrix, picture.bounds), (to_pixels, place)) {
            let fault = "its picture is not drawn where its box and its region's matrix put it";
            return Err((Check::Picture, fault));
        }
        let is_clipped_once = matches!(&picture.clips[..], [(paths, matrix)]
            if paths.len() == 1
                && first.clips.first().is_some_and(|(shared, _)| shared == paths)
                && coincide((*matrix, place), (to_pixels, place)));
        if !is_clipped_once {
            let fault = "its picture is not clipped by one path in the picture's coordinates";
            return Err((Check::Outline, fault));
        }
    }
    Ok(first.clips.first().and_then(|(paths, _)| paths.first().cloned()))
}

/// Whether two rectangles, each under its matrix, have the same corners.
///
/// Three corners fix an affine map. The slack grows with the distance from the origin, as the error
/// of the renderer's single precision does.
fn coincide(a: (Matrix, Rect), b: (Matrix, Rect)) -> bool {
    let [a, b] = [a, b].map(|(matrix, Rect { x0, y0, x1, y1 })| {
        [(x0, y0), (x1, y0), (x0, y1)].map(|corner| matrix * Point::from(corner))
    });
    a.iter().zip(b).all(|(a, b)| a.distance(b) < 0.05 + 1e-6 * a.to_vec2().length())
}
