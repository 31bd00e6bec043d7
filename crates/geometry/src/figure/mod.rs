//! Figures: shapes such as a cat or a star, each of which is cut as one piece.

mod mend;
mod silhouette;

use std::str::FromStr;

use jigsvg_input::option::{ParseOptionError, invalid};
use kurbo::{Affine, BezPath, CubicBez, ParamCurve, Point, Rect};

use crate::crossing::bounds;
use crate::neck::neck_under;
use crate::polygon::{area, resample};
use crate::{Motif, Random, Shape, ShapeError, shape};

/// The minimum width of a neck or gap in a figure once it is cut, as a fraction of the side length
/// of an ordinary piece.
const MIN_WIDTH: f64 = 0.06;

/// The preferred length of a figure, as a multiple of the side length of an ordinary piece.
const USUAL_LENGTH: f64 = 2.5;

/// The minimum and maximum of a figure's preferred area, as multiples of an ordinary piece's area.
const USUAL_AREAS: (f64, f64) = (2.1, 3.2);

/// The lower limit on any figure's area, as a multiple of an ordinary piece's area. A figure with
/// no thin parts shrinks to this area when nothing larger fits.
const MIN_AREA: f64 = 1.5;

/// The largest area to which a thin figure is enlarged to make it strong enough, as a multiple of
/// an ordinary piece's area.
const MAX_AREA: f64 = 3.9;

/// The maximum ratio of a figure's length to the square root of its area.
const MAX_ELONGATION: f64 = 4.0;

/// The distance from the tip of a figure's spike or slit within which the spike or slit must widen
/// to [`MIN_WIDTH`], as a multiple of that width.
const SPIKE_LENGTH: usize = 6;

/// The maximum total area of the holes that are filled in, as a fraction of the figure's area. A
/// shape with larger holes, such as a ring, is rejected.
const MAX_HOLE_FRACTION: f64 = 0.25;

/// The size to which a figure is scaled for measuring its thickness: the square root of its area,
/// in pixels. At this size, the rounding of edge coordinates is negligible.
const MEASURED_SIDE: f64 = 100.0;

macro_rules! drawings {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../figures/", $name, ".svg")))),*] };
}

/// The name and SVG source of each built-in figure. Each SVG has one path, which runs clockwise and
/// has no arcs.
const BUILT_IN: [(&str, &str); 18] = drawings![
    "bird",
    "boat",
    "butterfly",
    "car",
    "cat",
    "dinosaur",
    "duck",
    "elephant",
    "fish",
    "heart",
    "moon",
    "mushroom",
    "rabbit",
    "rocket",
    "star",
    "tree",
    "turtle",
    "whale"
];

/// A shape, such as a cat or a star, that is cut as one puzzle piece. The shape is connected, and
/// nowhere too thin.
///
/// A built-in figure can be parsed from its name, such as `cat`.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The figure's outline: a clockwise loop with an area of 1, whose bounding box is centred on
    /// the origin.
    outline: Vec<CubicBez>,
    /// Sample points on the figure's outline, for approximate distance tests.
    pub(crate) corners: Vec<Point>,
    /// The figure's area when there is enough space, as a multiple of an ordinary piece's area.
    usual_area: f64,
    /// The smallest area at which no neck, gap, spike or slit of the figure is too narrow, as a
    /// multiple of an ordinary piece's area.
    least_area: f64,
    changes: FigureChanges,
}

/// What was changed in a drawing to make it a [`Figure`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FigureChanges {
    /// The fraction of the figure's area that was holes before they were filled in.
    pub filled: f64,
    /// The number of separate parts that were joined, or 0 if there was only one.
    pub joined: usize,
    /// Whether thin parts were thickened.
    pub is_thickened: bool,
    /// Whether narrow gaps were closed.
    pub is_smoothed: bool,
}

impl FigureChanges {
    /// The fraction of a figure's area below which a change is not worth mentioning.
    const UNNOTICED: f64 = 0.005;

    /// Returns the changes in words, as in "joining its 2 parts", or `None` if there are none to
    /// mention.
    pub fn describe(&self) -> Option<String> {
        let changes = [
            (self.filled >= Self::UNNOTICED)
                .then(|| format!("filling in its holes, {:.0}% of it", 100.0 * self.filled)),
            (self.joined > 0).then(|| format!("joining its {} parts", self.joined)),
            self.is_thickened.then(|| "thickening its thin parts".to_owned()),
            self.is_smoothed.then(|| "closing its narrow gaps".to_owned()),
        ];
        Some(changes.into_iter().flatten().collect::<Vec<_>>().join("; "))
            .filter(|words| !words.is_empty())
    }
}

/// The reason why a shape cannot be used as a [`Figure`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum FigureError {
    #[error("the figure is blank; use a shape on a transparent or plain background")]
    Empty,
    #[error(
        "the figure has {0} separate parts that lie too far apart to be joined; connect them, or use one part"
    )]
    SeparateParts(usize),
    #[error("the figure has holes that are too large to fill in; use a solid silhouette")]
    Holes,
    #[error("the figure is too thin for its length; use a stouter one")]
    Slender,
    #[error("the figure is too thin to hold, {}; thicken it there", describe_position(*.0))]
    Thin([u8; 2]),
    #[error(
        "the figure has a gap too thin for the piece beside it to hold, {}; widen or close it",
        describe_position(*.0)
    )]
    ThinGap([u8; 2]),
}

impl From<FigureError> for jigsvg_input::Error {
    fn from(error: FigureError) -> Self {
        Self::new(jigsvg_input::ErrorKind::BadShape, error)
    }
}

impl From<ShapeError> for FigureError {
    fn from(error: ShapeError) -> Self {
        match error {
            ShapeError::Empty => Self::Empty,
            ShapeError::SeparateParts(parts) => Self::SeparateParts(parts),
        }
    }
}

fn describe_position([across, down]: [u8; 2]) -> String {
    format!("{across}% from its left and {down}% from its top")
}

impl Shape {
    /// Converts this shape to a figure. `width` and `height` are the size in pixels of the mask
    /// that the shape was traced from.
    ///
    /// Holes in the shape are filled in. Fails if the holes are large, or if the shape is too thin
    /// anywhere.
    pub fn to_figure(&self, width: u32, height: u32) -> Result<Figure, FigureError> {
        let loops = self.loops_on(Rect::new(0.0, 0.0, width.into(), height.into()));
        let enclosed = |cubics: &Vec<CubicBez>| area(&shape::edge(cubics).flatten()).abs();
        let filled = loops[1..].iter().map(enclosed).sum::<f64>() / enclosed(&loops[0]);
        if filled > MAX_HOLE_FRACTION {
            return Err(FigureError::Holes);
        }
        Ok(Figure {
            changes: FigureChanges { filled, ..FigureChanges::default() },
            ..Figure::new(&loops[0])?
        })
    }
}

/// Returns the names of the built-in figures.
pub fn figure_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|&(name, _)| name)
}

/// Returns `count` built-in figures, chosen at random from `seed`. No figure repeats until every
/// figure has been used.
pub fn built_in_figures(count: u32, seed: u64) -> Vec<Figure> {
    let mut drawings = BUILT_IN.map(|(_, drawing)| drawing);
    // The cutter uses the same seed, so change the seed to get an independent random sequence.
    Random::new(seed.rotate_left(32) ^ 1).shuffle(&mut drawings);
    let chosen: Vec<_> =
        drawings.into_iter().take(count as usize).filter_map(parse_drawing).collect();
    chosen.into_iter().cycle().take(count as usize).collect()
}

/// Parses the SVG source of a figure from [`BUILT_IN`]. Returns `None` if it is not a valid figure.
fn parse_drawing(drawing: &str) -> Option<Figure> {
    let path = BezPath::from_svg(drawing.split(" d=\"").nth(1)?.split('"').next()?).ok()?;
    // This differs from `shape::straight` in rounding, which released cuts depend on.
    let to_cubic = |segment| match segment {
        kurbo::PathSeg::Line(line) => {
            CubicBez::new(line.p0, line.eval(1.0 / 3.0), line.eval(2.0 / 3.0), line.p1)
        }
        curve => curve.to_cubic(),
    };
    Figure::new(&path.segments().map(to_cubic).collect::<Vec<_>>()).ok()
}

impl FromStr for Figure {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = BUILT_IN.iter().find(|(name, _)| *name == text);
        named.and_then(|(_, drawing)| parse_drawing(drawing)).ok_or_else(|| {
            let names = BUILT_IN.map(|(name, _)| name).join(", ");
            invalid(text, &format!("a built-in figure; use one of: {names}"))
        })
    }
}

impl Figure {
    /// Returns the fraction of the figure's area that was holes in the source drawing, and has been
    /// filled in.
    pub fn filled_share(&self) -> f64 {
        self.changes.filled
    }

    /// Returns what was changed in the source drawing to make this figure.
    pub fn changes(&self) -> FigureChanges {
        self.changes
    }

    /// Returns the figure as a motif, which can be placed.
    pub fn motif(&self) -> Motif {
        Motif::new(&[self.outline(Affine::scale(self.usual_area.sqrt()))])
    }

    fn new(cubics: &[CubicBez]) -> Result<Self, FigureError> {
        let drawn = shape::edge(cubics).flatten();
        let (frame, side) = (bounds(&drawn), area(&drawn).sqrt());
        let length = frame.size().max_side() / side;
        if length > MAX_ELONGATION {
            return Err(FigureError::Slender);
        }
        let to_unit = Affine::scale(1.0 / side) * Affine::translate(-frame.center().to_vec2());
        let outline: Vec<_> = cubics.iter().map(|&cubic| to_unit * cubic).collect();
        let least_area = least_area(&outline)?;
        let scale = USUAL_LENGTH / length;
        let usual_area = (scale * scale).clamp(USUAL_AREAS.0, USUAL_AREAS.1).max(least_area);
        let corners = outline
            .iter()
            .flat_map(|cubic| [0.0, 1.0 / 3.0, 2.0 / 3.0].map(|t| cubic.eval(t)))
            .collect();
        Ok(Self { outline, corners, usual_area, least_area, changes: FigureChanges::default() })
    }

    /// Returns the figure's preferred area, its area when figures are crowded, and its minimum
    /// area, each as a multiple of an ordinary piece's area.
    pub(crate) fn areas(&self) -> [f64; 3] {
        [self.usual_area, self.least_area.max(USUAL_AREAS.0), self.least_area]
    }

    /// Returns the figure's outline mapped by `transform`. The untransformed outline has an area of
    /// 1 and is centred on the origin.
    pub(crate) fn outline(&self, transform: Affine) -> Vec<CubicBez> {
        self.outline.iter().map(|&cubic| transform * cubic).collect()
    }
}

/// Returns the smallest area, as a multiple of an ordinary piece's area, at which neither the
/// figure with this `outline` nor its neighbours are too thin. Fails if [`MAX_AREA`] is not enough.
fn least_area(outline: &[CubicBez]) -> Result<f64, FigureError> {
    let enlarged: Vec<_> =
        outline.iter().map(|&cubic| Affine::scale(MEASURED_SIDE) * cubic).collect();
    let polygon = shape::edge(&enlarged).flatten();
    let error_at = |area: f64| find_thin_part(&polygon, MIN_WIDTH * MEASURED_SIDE / area.sqrt());
    let mut area = MIN_AREA;
    while let Some(error) = error_at(area) {
        if area == MAX_AREA {
            return Err(error);
        }
        area = (area + 0.3).min(MAX_AREA);
    }
    Ok(area)
}

/// Returns an error that locates a neck, gap, spike or slit of `polygon` that is narrower than
/// `width`, or `None` if there is no such place.
fn find_thin_part(polygon: &[Point], width: f64) -> Option<FigureError> {
    let frame = bounds(polygon);
    let percent = |at: Point| {
        let shares = [(at.x - frame.x0) / frame.width(), (at.y - frame.y0) / frame.height()];
        shares.map(|share| (100.0 * share).round() as u8)
    };
    let reversed = polygon.iter().rev().copied().collect();
    let neck = |polygon| neck_under(width, &[polygon]).map(|chord| percent(chord.midpoint()));
    let spike = || {
        // A stretch of outline whose two ends lie close together doubles back, so it is a spike or
        // a slit.
        let mut points = resample(polygon, width / 2.0);
        let stretch = 4 * SPIKE_LENGTH;
        points.extend_from_within(..stretch);
        let doubled =
            points.windows(stretch + 1).find(|run| run[0].distance(run[stretch]) < width)?;
        let tip = percent(doubled[stretch / 2]);
        Some(if area(doubled) > 0.0 { FigureError::Thin(tip) } else { FigureError::ThinGap(tip) })
    };
    let gap = || neck(reversed).map(FigureError::ThinGap);
    neck(polygon.to_vec()).map(FigureError::Thin).or_else(gap).or_else(spike)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_drawing_is_a_figure_that_needs_no_enlarging() {
        for (name, drawing) in BUILT_IN {
            assert!(
                parse_drawing(drawing).is_some_and(|figure| figure.least_area <= USUAL_AREAS.0),
                "{name}"
            );
        }
    }

    #[test]
    fn no_built_in_figure_comes_twice_until_all_have_come() {
        let figures = built_in_figures(20, 3);
        assert!((1..18).all(|index| !figures[..index].contains(&figures[index])));
        assert_eq!(figures[18..], figures[..2]);
        assert_ne!(built_in_figures(3, 4), figures[..3]);
    }
}
