//! Draws frames on a picture around the elements that failed checks.

use jigsvg_render::{Area, Picture};

use crate::verdict::Verdict;

/// The RGBA colour of the frame around an element that failed a check.
const FAULT_COLOUR: [u8; 4] = [230, 0, 126, 255];
/// The RGBA colour of the frame around the second element of a finding, which overlaps or covers
/// the failed element.
const OTHER_COLOUR: [u8; 4] = [0, 110, 230, 255];

/// The distance between an element's bounding box and its frame, in pixels.
const CLEARANCE: f64 = 2.0;

/// Returns `picture` with a frame around each element in the findings of `verdict`.
pub fn mark(mut picture: Picture, verdict: &Verdict) -> Picture {
    for (rank, colour) in [(1, OTHER_COLOUR), (0, FAULT_COLOUR)] {
        let boxes =
            verdict.findings.iter().filter_map(|finding| finding.elements.get(rank)?.bounds);
        boxes.for_each(|bounds| frame(&mut picture, bounds, colour));
    }
    picture
}

/// Draws a one-pixel frame around `bounds`. A side that would lie outside the picture is drawn
/// along the picture's edge.
fn frame(picture: &mut Picture, bounds: Area, colour: [u8; 4]) {
    let (rect, width) = (bounds.rect().inflate(CLEARANCE, CLEARANCE), picture.width() as usize);
    let inside = |at: f64, length: u32| at.clamp(0.0, f64::from(length - 1)) as usize;
    let [left, right] = [rect.x0, rect.x1 - 1.0].map(|x| inside(x, picture.width()));
    let [top, bottom] = [rect.y0, rect.y1 - 1.0].map(|y| inside(y, picture.height()));
    let across = (left..=right).flat_map(|x| [(x, top), (x, bottom)]);
    for (x, y) in across.chain((top..=bottom).flat_map(|y| [(left, y), (right, y)])) {
        picture.pixels_mut()[y * width + x] = colour;
    }
}
