//! Findings as a picture, with their elements marked.

use jigsvg_render::{Area, Error, Picture};
use jigsvg_report::{Change, Note, amend};

use crate::measure::Meter;
use crate::{Inspector, Verdict};

/// The colours of the frames around an element at fault, and around the other in a pair.
const AT_FAULT: [u8; 4] = [230, 0, 126, 255];
const OTHER: [u8; 4] = [0, 110, 230, 255];

/// A frame stands this far off its element.
const CLEARANCE: f64 = 2.0;

impl Inspector<'_> {
    /// The picture on its page, with a frame around each element that `verdict` names.
    ///
    /// # Errors
    ///
    /// As [`Svg::render`](jigsvg_render::Svg::render).
    pub fn marked(&self, verdict: &Verdict) -> Result<Picture, Error> {
        let mut picture = Meter::new(self).on_page(self.svg.render(1.0)?);
        for (rank, colour) in [(1, OTHER), (0, AT_FAULT)] {
            let boxes =
                verdict.findings.iter().filter_map(|finding| finding.elements.get(rank)?.bounds);
            boxes.for_each(|bounds| frame(&mut picture, bounds, colour));
        }
        Ok(picture)
    }

    /// `verdict` as an entry of a report, under this name.
    ///
    /// # Errors
    ///
    /// As [`Inspector::marked`].
    pub fn change(&self, name: &str, verdict: &Verdict) -> Result<Change, Error> {
        let change = Change::finding(name, &verdict.summary(), Some(&self.marked(verdict)?))?;
        Ok(amend::with_notes(change, notes(verdict)))
    }
}

pub(crate) fn notes(verdict: &Verdict) -> Vec<Note> {
    verdict
        .findings
        .iter()
        .map(|finding| Note::new(finding.message.clone(), finding.bounds()))
        .collect()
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
