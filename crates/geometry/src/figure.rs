//! Figures: shapes such as a cat or a star, each of which is cut as one piece.

use std::str::FromStr;

use jigsvg_input::option::{ParseOptionError, invalid};
use kurbo::{Affine, BezPath, CubicBez, ParamCurve, Point, Rect};

use crate::crossing::bounds;
use crate::neck::neck_under;
use crate::polygon::{area, resample};
use crate::{Random, Shape, ShapeError, shape};

/// The narrowest neck or gap that a figure may have when it is cut, as a fraction of a piece's side.
const LEAST_WIDTH: f64 = 0.06;

/// A figure's usual length, in pieces' sides.
const USUAL_LENGTH: f64 = 2.5;

/// The least and the most pieces that a figure usually covers.
const USUAL_AREAS: (f64, f64) = (2.1, 3.2);

/// Where there is no other way, a sturdy figure shrinks to this many pieces.
const CRAMPED_AREA: f64 = 1.5;

/// A slender figure is enlarged up to this many pieces, to make it strong enough.
const LARGEST_AREA: f64 = 3.9;

/// The greatest length of a figure, in sides of a square of its area.
const LONGEST: f64 = 4.0;

/// A spike or a slit is too thin if it is still under the least width this many widths from its tip.
const SPIKE_LENGTH: usize = 6;

/// Holes are filled in, unless together they are more than this share of the figure, as in a ring.
const MOST_FILLED: f64 = 0.25;

/// A figure is measured at this side in pixels, where an edge's rounding does not matter.
const MEASURED_SIDE: f64 = 100.0;

macro_rules! drawings {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../figures/", $name, ".svg")))),*] };
}

/// Names and drawings. Each is one path, which runs clockwise and has no arcs.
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

/// A shape that is cut as one piece. It is in one part, and nowhere too thin.
///
/// A built-in one parses from its name, such as `cat`.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// A clockwise loop with an area of 1, whose box is centred on the origin.
    outline: Vec<CubicBez>,
    /// Points of the outline that stand for it where a rough measure will do.
    pub(crate) corners: Vec<Point>,
    /// How many pieces it covers where there is room.
    usual_area: f64,
    /// How many it must cover to be strong enough.
    least_area: f64,
    filled: f64,
}

/// Why a shape cannot be a [`Figure`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum FigureError {
    #[error("the figure is blank; use a shape on a transparent or plain background")]
    Empty,
    #[error(
        "the figure has {0} separate parts, and a piece has one; connect them, or use one part"
    )]
    SeparateParts(usize),
    #[error("the figure has holes that are too large to fill in; use a solid silhouette")]
    Holes,
    #[error("the figure is too thin for its length; use a stouter one")]
    Slender,
    #[error("the figure is too thin to hold, {}; thicken it there", place(*.0))]
    Thin([u8; 2]),
    #[error(
        "the figure has a gap too thin for the piece beside it to hold, {}; widen or close it",
        place(*.0)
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

fn place([across, down]: [u8; 2]) -> String {
    format!("{across}% from its left and {down}% from its top")
}

impl Shape {
    /// This shape as a figure, if it was traced from a mask of this width and height.
    ///
    /// Its holes are filled in. Fails if they are large, or if it is too thin anywhere.
    pub fn to_figure(&self, width: u32, height: u32) -> Result<Figure, FigureError> {
        let loops = self.loops_on(Rect::new(0.0, 0.0, width.into(), height.into()));
        let enclosed = |cubics: &Vec<CubicBez>| area(&shape::edge(cubics).flatten()).abs();
        let filled = loops[1..].iter().map(enclosed).sum::<f64>() / enclosed(&loops[0]);
        if filled > MOST_FILLED {
            return Err(FigureError::Holes);
        }
        Ok(Figure { filled, ..Figure::new(&loops[0])? })
    }
}

/// `count` of the built-in figures, chosen by `seed`. None comes twice until all have come.
pub fn built_in_figures(count: u32, seed: u64) -> Vec<Figure> {
    let mut drawings = BUILT_IN.map(|(_, drawing)| drawing);
    // The cut draws from the same seed, so this takes another stream.
    Random::new(seed.rotate_left(32) ^ 1).shuffle(&mut drawings);
    let chosen: Vec<_> = drawings.into_iter().take(count as usize).filter_map(read).collect();
    chosen.into_iter().cycle().take(count as usize).collect()
}

/// The figure in one of [`BUILT_IN`].
fn read(drawing: &str) -> Option<Figure> {
    let path = BezPath::from_svg(drawing.split(" d=\"").nth(1)?.split('"').next()?).ok()?;
    let to_cubic = |segment| match segment {
        // kurbo would put the handles on the ends, where they give the line no direction.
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
        named.and_then(|(_, drawing)| read(drawing)).ok_or_else(|| {
            let names = BUILT_IN.map(|(name, _)| name).join(", ");
            invalid(text, &format!("a built-in figure; use one of: {names}"))
        })
    }
}

impl Figure {
    /// The share of its area that was holes in its drawing, and has been filled in.
    pub fn filled_share(&self) -> f64 {
        self.filled
    }

    fn new(cubics: &[CubicBez]) -> Result<Self, FigureError> {
        let drawn = shape::edge(cubics).flatten();
        let (frame, side) = (bounds(&drawn), area(&drawn).sqrt());
        let length = frame.size().max_side() / side;
        if length > LONGEST {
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
        Ok(Self { outline, corners, usual_area, least_area, filled: 0.0 })
    }

    /// How many pieces it covers where there is room, where figures are crowded, and at the least.
    pub(crate) fn areas(&self) -> [f64; 3] {
        [self.usual_area, self.least_area.max(USUAL_AREAS.0), self.least_area]
    }

    /// The outline, whose area is 1 about the origin, after `transform`.
    pub(crate) fn outline(&self, transform: Affine) -> Vec<CubicBez> {
        self.outline.iter().map(|&cubic| transform * cubic).collect()
    }
}

/// The fewest pieces that `outline` must cover, for it and its neighbours to be nowhere too thin.
fn least_area(outline: &[CubicBez]) -> Result<f64, FigureError> {
    let enlarged: Vec<_> =
        outline.iter().map(|&cubic| Affine::scale(MEASURED_SIDE) * cubic).collect();
    let polygon = shape::edge(&enlarged).flatten();
    let fault_at = |area: f64| thin_place(&polygon, LEAST_WIDTH * MEASURED_SIDE / area.sqrt());
    let mut area = CRAMPED_AREA;
    while let Some(fault) = fault_at(area) {
        if area == LARGEST_AREA {
            return Err(fault);
        }
        area = (area + 0.3).min(LARGEST_AREA);
    }
    Ok(area)
}

/// A neck, gap, spike or slit of `polygon` that is narrower than `width`.
fn thin_place(polygon: &[Point], width: f64) -> Option<FigureError> {
    let frame = bounds(polygon);
    let percent = |at: Point| {
        let shares = [(at.x - frame.x0) / frame.width(), (at.y - frame.y0) / frame.height()];
        shares.map(|share| (100.0 * share).round() as u8)
    };
    let reversed = polygon.iter().rev().copied().collect();
    let neck = |polygon| neck_under(width, &[polygon]).map(|chord| percent(chord.midpoint()));
    let spike = || {
        // Each stretch of outline whose two ends lie close together doubles back.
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
                read(drawing).is_some_and(|figure| figure.least_area <= USUAL_AREAS.0),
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
