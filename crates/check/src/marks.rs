//! Framing the elements of findings in a picture.

use jigsvg_render::{Area, Picture};

use crate::verdict::Verdict;

/// The colours of the frames around an element at fault, and around the other in a pair.
const AT_FAULT: [u8; 4] = [230, 0, 126, 255];
const OTHER: [u8; 4] = [0, 110, 230, 255];

/// A frame stands this far off its element.
const CLEARANCE: f64 = 2.0;

pub fn mark(mut picture: Picture, verdict: &Verdict) -> Picture {
    for (rank, colour) in [(1, OTHER), (0, AT_FAULT)] {
        let boxes =
            verdict.findings.iter().filter_map(|finding| finding.elements.get(rank)?.bounds);
        boxes.for_each(|bounds| frame(&mut picture, bounds, colour));
    }
    picture
}

/// Draws a frame around `bounds`, moved in where it would lie outside the picture.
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
