//! The shape of a puzzle that is not a rectangle.
//!
//! A mask is vectorised in three steps: [`contour`] traces its pixels as polygons, [`sides`] finds
//! their straight stretches, and [`smooth`] fits cubics to the rest.

mod contour;
mod sides;
mod smooth;
#[cfg(test)]
mod tests;

use kurbo::{Affine, BezPath, CubicBez, ParamCurve, Point, Rect};

use self::contour::Contour;
use crate::crossing::{Polyline, bounds};
use crate::cut::Cut;
use crate::edge::Edge;
use crate::polygon::{area, contains, winding};
use crate::rank::sort_by_number;

/// Parts and holes smaller than this share of the largest part are dust in the mask.
const DUST: f64 = 0.0005;

/// How far an outline may stray from the mask, in the mask's pixels, in the order that they are tried.
const TOLERANCES: [f64; 3] = [0.6, 0.3, 0.15];

/// Why a mask gives no [`Shape`].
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

/// One connected area with a smooth outline, and any number of holes.
#[derive(Clone, Debug)]
pub struct Shape {
    /// Closed runs of cubics in the unit square, which stands for the whole picture.
    loops: Vec<Vec<CubicBez>>,
    /// The holes that are too small to cut around, in the unit square.
    specks: BezPath,
}

impl Shape {
    /// Traces where `alpha`, a mask in rows of `width` values, is more than half opaque.
    ///
    /// Fails if that is nowhere, or is several separate parts.
    pub fn trace(alpha: &[u8], width: u32) -> Result<Self, ShapeError> {
        let height = alpha.len().checked_div(width as usize).ok_or(ShapeError::Empty)?;
        let traced = contour::trace(alpha, width as usize, height);
        let mut contours: Vec<_> = traced.iter().map(Vec::as_slice).collect();
        // Parts have a positive area and holes a negative one, so the largest part comes first.
        sort_by_number(&mut contours, |contour| -area(contour));
        let outer = *contours.first().ok_or(ShapeError::Empty)?;
        let mut specks = BezPath::new();
        for hole in
            contours.iter().filter(|contour| (-DUST * area(outer)..0.0).contains(&area(contour)))
        {
            specks.move_to(hole[0]);
            hole[1..].iter().for_each(|&point| specks.line_to(point));
            specks.close_path();
        }
        contours.retain(|contour| area(contour).abs() >= DUST * area(outer));
        let parts = contours.iter().filter(|contour| area(contour) > 0.0).count();
        if parts > 1 {
            return Err(ShapeError::SeparateParts(parts));
        }
        // A hole outside the one part belonged to dust.
        contours.retain(|contour| area(contour) > 0.0 || winding(outer, contour[0]) != 0);

        // Where the mask is very thin, its two sides cross unless they are followed closely.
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

    /// The holes in the mask that the shape leaves out because they are so small, as they lie on
    /// `picture`. They run the other way round from the shape's outline.
    pub fn specks_on(&self, picture: Rect) -> BezPath {
        Affine::scale_non_uniform(picture.width(), picture.height()) * &self.specks
    }

    /// Whether `cut` has this shape, give or take how closely a mask was traced.
    ///
    /// The two may disagree on one in a hundred of the points of a grid over the picture.
    pub fn is_shape_of(&self, cut: &Cut) -> bool {
        const ROWS: usize = 64;
        let picture = Rect::new(0.0, 0.0, cut.size().0.into(), cut.size().1.into());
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

    /// The loops as they lie on `picture`.
    pub(crate) fn loops_on(&self, picture: Rect) -> Vec<Vec<CubicBez>> {
        transform(&self.loops, Affine::scale_non_uniform(picture.width(), picture.height()))
    }

    /// The shape's area and box as it lies on `picture`.
    pub(crate) fn extent_on(&self, picture: Rect) -> (f64, Rect) {
        let polygons = self.polygons_on(picture);
        (polygons.iter().map(|polygon| area(polygon)).sum(), bounds(&polygons[0]))
    }

    /// The loops as they lie on `picture`, flattened.
    pub(crate) fn polygons_on(&self, picture: Rect) -> Vec<Vec<Point>> {
        self.loops_on(picture).iter().map(|cubics| edge(cubics).flatten()).collect()
    }
}

/// A point of a loop of cubics.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    /// A cubic's index in its loop, plus how far along that cubic.
    pub along_loop: f64,
    pub at: Point,
}

/// The edge made of consecutive cubics.
pub(crate) fn edge(cubics: &[CubicBez]) -> Edge {
    Edge::through(
        [cubics[0].p0]
            .into_iter()
            .chain(cubics.iter().flat_map(|cubic| [cubic.p1, cubic.p2, cubic.p3])),
    )
}

/// The edge along a loop from one stop to the next, or `None` if it has no length.
pub(crate) fn edge_between(cubics: &[CubicBez], from: Stop, to: Stop) -> Option<Edge> {
    let start = from.along_loop;
    // The last stretch runs past the loop's end, and round to the first stop.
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

fn transform(loops: &[Vec<CubicBez>], by: Affine) -> Vec<Vec<CubicBez>> {
    loops.iter().map(|cubics| cubics.iter().map(|&cubic| by * cubic).collect()).collect()
}

/// Whether no loop crosses itself or another.
fn is_simple(loops: &[Vec<CubicBez>]) -> bool {
    let lines: Vec<_> = loops.iter().map(|cubics| Polyline::new(&edge(cubics))).collect();
    (0..lines.len())
        .all(|index| lines[index..].iter().all(|other| lines[index].crossing(other).is_none()))
}
