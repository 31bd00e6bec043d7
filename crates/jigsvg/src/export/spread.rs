//! Lays the pieces apart on one sheet, so that each is cut along its own outline.
//!
//! The pieces lie in rows, in the order of their numbers and upright, so that they are easy to find
//! and the grain runs the same way in all.

use jigsvg_input::option::MILLIMETRE;
use jigsvg_sheet::dxf;
use jigsvg_sheet::paths::{self, Layer, LayerColour};
use kurbo::{Affine, BezPath, PathEl, Shape, Size};

use crate::{CutLines, Error};

/// The least distance between two outlines, and from an outline to the sheet's edge, in
/// millimetres. The waste then holds together, and one cut does not scorch the next piece.
const GAP: f64 = 2.0;

/// A puzzle's pieces, laid apart on one sheet. [`CutLines::spread`] makes it.
#[derive(Clone, Debug)]
pub struct Spread {
    /// Each piece's outline on the sheet, in millimetres.
    outlines: Vec<BezPath>,
    sheet: Size,
}

impl CutLines {
    /// Lays the pieces apart on one sheet, with each outline offset by half of `kerf` as in
    /// [`Self::save_outlines`].
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidValue`](crate::ErrorKind::InvalidValue) if the kerf is outside -10 to
    /// 10 mm, or splits a piece into parts.
    pub fn spread(&self, kerf: f64) -> Result<Spread, Error> {
        let mut outlines: Vec<_> = self.outlines(kerf)?.iter().map(holes_first).collect();
        let boxes: Vec<_> = outlines.iter().map(Shape::bounding_box).collect();
        // The sheet gets about the puzzle's proportions.
        let area: f64 = boxes.iter().map(|one| one.inflate(GAP / 2.0, GAP / 2.0).area()).sum();
        let (width, height) = self.size();
        let row_length = (area * width / height).sqrt();

        let (mut left, mut top, mut sheet) = (GAP, GAP, Size::ZERO);
        for (outline, bounds) in outlines.iter_mut().zip(boxes) {
            if left > GAP && left + bounds.width() / 2.0 > row_length {
                (left, top) = (GAP, sheet.height);
            }
            outline.apply_affine(Affine::translate((left - bounds.x0, top - bounds.y0)));
            left += bounds.width() + GAP;
            sheet = sheet.max(Size::new(left, top + bounds.height() + GAP));
        }
        Ok(Spread { outlines, sheet: sheet.ceil() })
    }
}

/// Returns `outline` with its holes before its outer loops, since a piece that is cut free may
/// move.
fn holes_first(outline: &BezPath) -> BezPath {
    let mut loops: Vec<_> =
        outline.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))).collect();
    loops.sort_by_key(|elements| elements.area() > 0.0);
    loops.concat().into_iter().collect()
}

impl Spread {
    /// Returns the sheet's width and height in millimetres.
    pub fn size(&self) -> (f64, f64) {
        self.sheet.into()
    }

    /// Returns the total length of the outlines, in millimetres.
    pub fn length(&self) -> f64 {
        paths::length(&self.outlines)
    }

    /// Returns the sheet as an SVG in millimetres, with one path for each piece, in order.
    pub fn to_svg(&self) -> String {
        format!("{}\n", paths::to_svg(&self.layers(), self.sheet, MILLIMETRE))
    }

    /// Returns the sheet as a DXF file of closed polylines, in millimetres.
    pub fn to_dxf(&self) -> String {
        dxf::write(&self.layers(), self.sheet)
    }

    fn layers(&self) -> [Layer; 1] {
        [Layer { name: "pieces", colour: LayerColour::Red, paths: self.outlines.clone() }]
    }
}
