//! The shape of a puzzle that is not a rectangle.
//!
//! A mask is vectorised in three steps: [`contour`] traces its pixels as polygons, [`sides`] finds
//! the straight stretches of those polygons, and [`smooth`] fits cubic curves to the rest.

mod contour;
mod sides;
mod smooth;
#[cfg(test)]
mod tests;

use kurbo::{Affine, BezPath, CubicBez, ParamCurve, Point, Rect};

use self::contour::Contour;
pub(crate) use self::smooth::fit_line;
use crate::crossing::{Polyline, bounds};
use crate::cut::Cut;
use crate::edge::Edge;
use crate::polygon::{area, contains, winding};
use crate::rank::sort_by_number;

/// Parts and holes of a mask that are smaller than this fraction of its largest part's area are
/// ignored as noise.
const NOISE_FRACTION: f64 = 0.0005;

/// The maximum distances between a fitted outline and the mask's contour, in mask pixels, in the
/// order in which they are tried.
const TOLERANCES: [f64; 3] = [0.6, 0.3, 0.15];

/// The reason why a mask cannot be traced as a [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum ShapeError {
    #[error(
        "the mask is transparent all over, so it leaves no puzzle; use one with an opaque shape"
    )]
    Empty,
    #[error(
        "the mask has {0} separate parts, which could never be joined; connect them, or use one part"
    )]
    SeparateParts(usize),
}

impl From<ShapeError> for jigsvg_input::Error {
    fn from(error: ShapeError) -> Self {
        Self::new(jigsvg_input::ErrorKind::BadShape, error)
    }
}

/// The shape of a puzzle, traced from a mask: one connected area with a smooth outline and any
/// number of holes.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The shape's outer outline and its holes, as closed loops of cubic curves. The coordinates
    /// are normalised so that the picture is the unit square.
    loops: Vec<Vec<CubicBez>>,
    /// The holes in the mask that are too small to cut around, in coordinates where the picture is
    /// the unit square.
    specks: BezPath,
}

impl Shape {
    /// Traces the outline of the area where the mask `alpha` is more than half opaque. `alpha` has
    /// one byte for each pixel, in rows of `width`.
    ///
    /// Fails if the opaque area is empty, or has several separate parts.
    pub fn trace(alpha: &[u8], width: u32) -> Result<Self, ShapeError> {
        let height = alpha.len().checked_div(width as usize).ok_or(ShapeError::Empty)?;
        let traced = contour::trace(alpha, width as usize, height);
        let mut contours: Vec<_> = traced.iter().map(Vec::as_slice).collect();
        // Parts have a positive area and holes a negative one, so the largest part comes first.
        sort_by_number(&mut contours, |contour| -area(contour));
        let outer = *contours.first().ok_or(ShapeError::Empty)?;
        let mut specks = BezPath::new();
        for hole in contours
            .iter()
            .filter(|contour| (-NOISE_FRACTION * area(outer)..0.0).contains(&area(contour)))
        {
            specks.move_to(hole[0]);
            hole[1..].iter().for_each(|&point| specks.line_to(point));
            specks.close_path();
        }
        contours.retain(|contour| area(contour).abs() >= NOISE_FRACTION * area(outer));
        let parts = contours.iter().filter(|contour| area(contour) > 0.0).count();
        if parts > 1 {
            return Err(ShapeError::SeparateParts(parts));
        }
        // A hole outside the remaining part belonged to a tiny part that was dropped as noise.
        contours.retain(|contour| area(contour) > 0.0 || winding(outer, contour[0]) != 0);

        // Where the mask is very thin, the fitted curves on its two sides can cross, so retry with
        // tighter tolerances until they do not.
        let frame = Rect::new(0.0, 0.0, width.into(), height as f64);
        let fit = |(tolerance, find_sides)| -> Vec<_> {
            let fit_one = |contour| smooth::fit(Contour(contour), tolerance, find_sides, frame);
            contours.iter().copied().map(fit_one).collect()
        };
        let attempts =
            [true, false].into_iter().flat_map(|sides| TOLERANCES.map(|near| (near, sides)));
        let smoothest = attempts.map(fit).find(|loops| is_simple(loops));
        let to_unit = Affine::scale_non_uniform(1.0 / frame.width(), 1.0 / frame.height());
        let loops = transform(&smoothest.unwrap_or_else(|| fit((0.0, false))), to_unit);
        Ok(Self { loops, specks: to_unit * specks })
    }

    /// Returns the shape of the puzzle that has the cut `cut`, which must be in one part.
    pub fn of_cut(cut: &Cut) -> Self {
        let cubics = |outline: crate::Outline<'_>| -> Vec<_> {
            outline
                .path()
                .segments()
                .map(|segment| match segment {
                    kurbo::PathSeg::Line(line) => straight(line.p0, line.p1),
                    curve => curve.to_cubic(),
                })
                .collect()
        };
        let mut loops: Vec<_> = cut.shape().split().map(cubics).collect();
        if let Some(outer) = loops.iter().position(|cubics| area(&edge(cubics).flatten()) > 0.0) {
            loops.swap(0, outer);
        }
        let picture = cut.picture();
        let to_unit = Affine::scale_non_uniform(1.0 / picture.width(), 1.0 / picture.height());
        Self { loops: transform(&loops, to_unit), specks: BezPath::new() }
    }

    /// Returns the holes in the mask that were too small to be part of the shape, scaled to the
    /// size of `picture`. They wind in the opposite direction to the shape's outline.
    pub fn specks_on(&self, picture: Rect) -> BezPath {
        Affine::scale_non_uniform(picture.width(), picture.height()) * &self.specks
    }

    /// Returns whether the outline of `cut` matches this shape, allowing for differences in how
    /// closely the mask was traced.
    ///
    /// Both are sampled on a grid over the picture, and may disagree at up to 1% of the points.
    pub fn is_shape_of(&self, cut: &Cut) -> bool {
        const ROWS: usize = 64;
        let picture = cut.picture();
        let (own, other) = (self.polygons_on(picture), cut.shape().polygons());
        let along = |step: usize| (step as f64 + 0.5) / ROWS as f64;
        let grid = (0..ROWS * ROWS).map(|index| {
            Point::new(
                along(index % ROWS) * picture.width(),
                along(index / ROWS) * picture.height(),
            )
        });
        grid.filter(|&at| contains(&own, at) != contains(&other, at)).count() <= ROWS * ROWS / 100
    }

    /// Returns the shape's outer outline and holes as loops of cubic curves, scaled to the size of
    /// `picture`.
    pub(crate) fn loops_on(&self, picture: Rect) -> Vec<Vec<CubicBez>> {
        transform(&self.loops, Affine::scale_non_uniform(picture.width(), picture.height()))
    }

    /// Returns the shape's outer outline and holes as a path, scaled to the size of `picture`.
    pub fn path_on(&self, picture: Rect) -> BezPath {
        path(&self.loops_on(picture))
    }

    /// Returns the shape's area and bounding box, when it is scaled to the size of `picture`.
    pub fn extent_on(&self, picture: Rect) -> (f64, Rect) {
        let polygons = self.polygons_on(picture);
        (polygons.iter().map(|polygon| area(polygon)).sum(), bounds(&polygons[0]))
    }

    /// Returns the shape's outer outline and holes as polygons, scaled to the size of `picture`.
    pub(crate) fn polygons_on(&self, picture: Rect) -> Vec<Vec<Point>> {
        self.loops_on(picture).iter().map(|cubics| edge(cubics).flatten()).collect()
    }
}

/// A point on a closed loop of cubic curves, with its position along the loop.
#[derive(Clone, Copy)]
pub(crate) struct LoopPoint {
    /// The position along the loop: the index of a cubic, plus the parameter from 0 to 1 on that
    /// cubic.
    pub along_loop: f64,
    pub at: Point,
}

/// Returns the straight line from `start` to `end` as a cubic. kurbo's conversion would put the
/// control points on the line's ends, which leaves the tangent there undefined.
pub(crate) fn straight(start: Point, end: Point) -> CubicBez {
    CubicBez::new(start, start.lerp(end, 1.0 / 3.0), end.lerp(start, 1.0 / 3.0), end)
}

/// Builds one edge from cubic curves that are joined end to start.
pub(crate) fn edge(cubics: &[CubicBez]) -> Edge {
    Edge::through(
        [cubics[0].p0]
            .into_iter()
            .chain(cubics.iter().flat_map(|cubic| [cubic.p1, cubic.p2, cubic.p3])),
    )
}

/// Returns the part of the loop `cubics` between `from` and `to` as an edge, or `None` if that part
/// has no length.
pub(crate) fn edge_between(cubics: &[CubicBez], from: LoopPoint, to: LoopPoint) -> Option<Edge> {
    let start = from.along_loop;
    // If `to` comes before `from`, the edge wraps around the end of the loop.
    let end = to.along_loop + if to.along_loop < start { cubics.len() as f64 } else { 0.0 };
    let part = |index: usize| {
        let offset = index as f64;
        cubics[index % cubics.len()].subsegment((start - offset).max(0.0)..(end - offset).min(1.0))
    };
    let mut parts: Vec<_> = (start as usize..end.ceil() as usize).map(part).collect();
    parts.first_mut()?.p0 = from.at;
    parts.last_mut()?.p3 = to.at;
    Some(edge(&parts))
}

/// Joins loops of cubic curves into one path.
pub(crate) fn path(loops: &[Vec<CubicBez>]) -> BezPath {
    let mut path = BezPath::new();
    for cubics in loops {
        path.move_to(cubics[0].p0);
        cubics.iter().for_each(|cubic| path.curve_to(cubic.p1, cubic.p2, cubic.p3));
        path.close_path();
    }
    path
}

pub(crate) fn transform(loops: &[Vec<CubicBez>], by: Affine) -> Vec<Vec<CubicBez>> {
    loops.iter().map(|cubics| cubics.iter().map(|&cubic| by * cubic).collect()).collect()
}

/// Returns `true` if no loop crosses itself or another loop.
fn is_simple(loops: &[Vec<CubicBez>]) -> bool {
    let lines: Vec<_> = loops.iter().map(|cubics| Polyline::new(&edge(cubics))).collect();
    (0..lines.len())
        .all(|index| lines[index..].iter().all(|other| lines[index].crossing(other).is_none()))
}
