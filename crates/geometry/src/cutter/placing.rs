//! Turning the author's placements into outlines in the picture, or refusing them.
//!
//! What the author states is never changed. Only a width or a position that is left open is chosen
//! here, as the first of a few candidates that fits. The fully stated motifs are placed first.

use kurbo::{Affine, CubicBez, Point, Rect};

use super::steering::{PlacedMotif, Steering};
use super::{CutError, PlacementFault, SMALLEST_SIDE};
use crate::crossing::Polyline;
use crate::polygon::{area, contains, winding};
use crate::rank::sort_by_rank;
use crate::shape;

/// The minimum distance from a motif to the border or to another placement, as a fraction of a
/// piece's side length and of the puzzle's longer side. The smaller of the two applies.
const MIN_GAP: (f64, f64) = (0.1, 0.01);

/// The distance that a motif keeps from the border and from other placements if its width or
/// position is open, as a fraction of a piece's side length. It is given up if nothing else fits.
const USUAL_GAP: f64 = 0.45;

/// The minimum length of a figure or height of a word, as a fraction of a piece's side length.
const MIN_SIZE: f64 = 0.25;

/// The factors by which a motif of open width is shrunk to fit, in order.
const SCALES: [f64; 8] = [1.0, 0.88, 0.77, 0.67, 0.58, 0.5, 0.4, 0.3];

/// The positions that are tried for a motif of open position, as fractions of the puzzle's height
/// and width.
const ROWS: [f64; 9] = [0.5, 0.62, 0.38, 0.74, 0.26, 0.82, 0.18, 0.9, 0.1];
const COLUMNS: [f64; 5] = [0.5, 0.35, 0.65, 0.2, 0.8];

const MOVE: &str = "move it, or make it smaller";

/// The area in which placements must lie, and those that lie there already.
pub(super) struct Placements<'a> {
    /// The puzzle's outline and holes.
    border: &'a [Vec<Point>],
    border_lines: Vec<Polyline>,
    bounds: Rect,
    side: f64,
    /// The outline of each kept area and each placed piece, with its placement.
    taken: Vec<(Polyline, Placement<'a>)>,
}

/// The number and the name of a kept area or a motif.
type Placement<'a> = (usize, &'a str);

/// Why an outline cannot be placed, and the placement that is in its way.
type Conflict<'a> = (PlacementFault, Option<Placement<'a>>);

impl<'a> Placements<'a> {
    /// Creates an empty area inside `border`, which has the bounding box `bounds`, for pieces with
    /// a side length of about `side`.
    pub fn new(border: &'a [Vec<Point>], bounds: Rect, side: f64) -> Self {
        Self {
            border,
            border_lines: border.iter().map(|polygon| closed(polygon)).collect(),
            bounds,
            side,
            taken: Vec::new(),
        }
    }

    /// Places the kept areas and the motifs of `steering`, and returns the outlines of the motifs'
    /// pieces in order. Motifs of open position keep off the rectangles in `avoided` if they can.
    pub fn place_all(
        &mut self,
        steering: &'a Steering,
        avoided: &[Rect],
    ) -> Result<Vec<Vec<CubicBez>>, CutError> {
        for (number, kept) in steering.kept.iter().enumerate() {
            // A kept area may touch the picture's edge, as a signature does, or another kept area.
            let outline = closed(&corners(kept.area.inflate(-0.01, -0.01)));
            if let Some(conflict) = self.conflict(&outline, 0.0) {
                let remedy = if conflict.1.is_some() { "keep one area around both" } else { MOVE };
                return Err(refusal((number, &kept.name), conflict, remedy));
            }
            self.taken.push((outline, (number, &kept.name)));
        }
        let mut order: Vec<_> = steering.motifs.iter().enumerate().collect();
        sort_by_rank(&mut order, |(_, one)| {
            [one.centre.is_none().into(), one.width.is_none().into(), 0]
        });
        let mut placed = vec![Vec::new(); order.len()];
        for (index, motif) in order {
            let own = (steering.kept.len() + index, &*motif.name);
            placed[index] = self.place(motif, own, avoided)?;
            self.taken.extend(
                placed[index].iter().map(|outline| (Polyline::new(&shape::edge(outline)), own)),
            );
        }
        Ok(placed.concat())
    }

    /// Returns the puzzle's outline and holes, with a further hole for each placement.
    pub fn free_area(&self) -> Vec<Vec<Point>> {
        let holes = self.taken.iter().map(|(line, _)| line.points.iter().rev().copied().collect());
        self.border.iter().cloned().chain(holes).collect()
    }

    /// Returns the total area of the placements, in square pixels.
    pub fn taken_area(&self) -> f64 {
        self.taken.iter().map(|(line, _)| area(&line.points)).sum()
    }

    fn place(
        &self,
        placed: &PlacedMotif,
        own: Placement<'_>,
        avoided: &[Rect],
    ) -> Result<Vec<Vec<CubicBez>>, CutError> {
        let size = placed.motif.size();
        let length = if placed.motif.piece_count() > 1 { size.height } else { size.max_side() };
        let least = (MIN_SIZE * self.side).max(2.0 * f64::from(SMALLEST_SIDE)) / length;
        let mut scales = match placed.width {
            Some(width) => vec![width / size.width],
            None => SCALES
                .map(|share| {
                    share
                        * self.side.min(0.9 * self.bounds.size().max_side() / size.width).max(least)
                })
                .to_vec(),
        };
        if scales[0] < least {
            let percent = (100.0 * (least / scales[0] - 1.0)).ceil();
            let remedy =
                format!("make it {percent}% wider, or ask for more pieces of a larger picture");
            return Err(refusal(own, (PlacementFault::TooSmall, None), &remedy));
        }
        scales.retain(|&scale| scale >= least);
        let Rect { x0, y0, .. } = self.bounds;
        let anywhere = || {
            COLUMNS
                .iter()
                .flat_map(|x| {
                    ROWS.map(|y| {
                        Point::new(x0 + x * self.bounds.width(), y0 + y * self.bounds.height())
                    })
                })
                .collect()
        };
        let centres: Vec<_> = placed.centre.map_or_else(anywhere, |centre| vec![centre]);

        let (sin, cos) = libm::sincos(placed.degrees.to_radians());
        let least_gap = (MIN_GAP.0 * self.side).min(MIN_GAP.1 * self.bounds.size().max_side());
        let mut fault = None;
        for (gap, avoided, scale_count) in [
            (USUAL_GAP * self.side, avoided, 5),
            (USUAL_GAP * self.side, &[], 5),
            (least_gap, &[], SCALES.len()),
        ] {
            for (scale, centre) in scales
                .iter()
                .take(scale_count)
                .flat_map(|scale| centres.iter().map(move |centre| (scale, centre)))
            {
                let (cos, sin) = (scale * cos, scale * sin);
                let transform = Affine::new([cos, sin, -sin, cos, centre.x, centre.y]);
                let bounds =
                    transform.transform_rect_bbox(Rect::from_center_size(Point::ZERO, size));
                if placed.centre.is_none() && avoided.iter().any(|area| area.overlaps(bounds)) {
                    continue;
                }
                let outlines = placed.motif.outlines(transform);
                fault = outlines
                    .iter()
                    .find_map(|outline| self.conflict(&Polyline::new(&shape::edge(outline)), gap));
                if fault.is_none() {
                    return Ok(outlines);
                }
            }
        }
        Err(match fault.filter(|_| placed.centre.is_some()) {
            Some(conflict) => refusal(own, conflict, MOVE),
            None => CutError::NoPlace(placed.name.clone()),
        })
    }

    /// Returns why `outline` cannot be placed with a distance of `gap` around it, if it cannot.
    fn conflict(&self, outline: &Polyline, gap: f64) -> Option<Conflict<'a>> {
        let overlaps = |other: &Polyline| {
            outline.bounds.overlaps(other.bounds)
                && (outline.crossing(other).is_some()
                    || winding(&outline.points, other.points[0]) != 0)
        };
        let is_near = |other: &Polyline| {
            outline.bounds.inflate(gap, gap).overlaps(other.bounds)
                && [(outline, other), (other, outline)]
                    .iter()
                    .any(|(a, b)| a.points.iter().any(|&at| b.is_near(at, gap)))
        };
        if !contains(self.border, outline.points[0]) || self.border_lines.iter().any(overlaps) {
            return Some((PlacementFault::Outside, None));
        }
        if self.border_lines.iter().any(is_near) {
            return Some((PlacementFault::NearBorder, None));
        }
        self.taken.iter().find_map(|(other, placement)| {
            if overlaps(other) || winding(&other.points, outline.points[0]) != 0 {
                return Some((PlacementFault::Overlap, Some(*placement)));
            }
            is_near(other).then_some((PlacementFault::NearOther, Some(*placement)))
        })
    }
}

/// Returns the error for the placement `own`, which has a `conflict`.
fn refusal(own: Placement<'_>, (fault, other): Conflict<'_>, remedy: &str) -> CutError {
    let obstacle = other.map_or("the puzzle's border", |(_, name)| name);
    let cause = match fault {
        PlacementFault::Outside => "lies outside the puzzle, wholly or in part".to_owned(),
        PlacementFault::Overlap => format!("overlaps {obstacle}"),
        PlacementFault::NearBorder | PlacementFault::NearOther => {
            format!("leaves no room for a piece between it and {obstacle}")
        }
        PlacementFault::TooSmall => "is too small to be cut".to_owned(),
    };
    let placements = [own].into_iter().chain(other).map(|(number, _)| number).collect();
    CutError::Misplaced { message: format!("{} {cause}; {remedy}", own.1), fault, placements }
}

/// Returns the corners of `rect`, clockwise.
pub(super) fn corners(Rect { x0, y0, x1, y1 }: Rect) -> Vec<Point> {
    [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from).to_vec()
}

/// Returns the sides of `polygon`, including the side that closes it, as a polyline.
pub(super) fn closed(polygon: &[Point]) -> Polyline {
    Polyline::through(polygon.iter().chain(&polygon[..1]).copied().collect())
}
