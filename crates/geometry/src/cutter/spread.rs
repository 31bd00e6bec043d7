//! Choosing positions for figures in the picture, clear of each other and of the puzzle's border.
//!
//! Each figure takes the best of a few random positions: the one furthest from the border and from
//! the figures already placed. This is Mitchell's best-candidate sampling. Figures that are still
//! too close together then try random steps, and keep the steps that reduce the crowding.
//!
//! Distances are measured between convex hulls, along a few fixed directions only. That never
//! overestimates a gap, and also measures the depth of an overlap.

use kurbo::{Affine, CubicBez, Point, Rect, Vec2};

use crate::crossing::bounds;
use crate::polygon::{contains, resample};
use crate::{Count, CutError, Figure, Random};

/// The minimum distance from a figure to another figure or to the puzzle's border, as a fraction of
/// a piece's side length.
const CLEARANCE: f64 = 0.45;

/// The maximum random rotation of a figure in either direction, in radians.
const LARGEST_TURN: f64 = 0.3;

/// The number of evenly spaced directions in which the extent of a figure's convex hull is
/// measured. Direction `i + DIRECTIONS / 2` is opposite direction `i`.
const DIRECTIONS: usize = 16;

/// The number of valid random positions among which the best is chosen for each figure.
const CANDIDATES: usize = 10;
/// The maximum number of random positions that are tried for each figure, valid or not.
const MAX_SAMPLES: usize = 2000;

/// The maximum number of random steps that each figure may try, to move away from other figures.
const MAX_NUDGES: usize = 600;

/// The size of the figures in each attempt to place them, as an index into [`Figure::areas`]: 0 is
/// the preferred area, 1 is the area used when space is short, and 2 is the minimum area.
const FIGURE_SIZES: [usize; 10] = [0, 1, 1, 1, 1, 1, 1, 2, 2, 2];

/// Places `figures` inside `border`, at the largest size that fits, as part of `count` pieces that
/// share `area`. Returns the side length of an ordinary piece, and the figures' outlines.
///
/// Fails if the figures do not fit even at their minimum size.
pub(super) fn sized_figures(
    figures: &[Figure],
    count: Count,
    area: f64,
    border: &[Vec<Point>],
    random: &mut Random,
) -> Result<(f64, Vec<Vec<CubicBez>>), CutError> {
    let pieces = count.pieces();
    let too_many = CutError::TooManyFigures { figures: figures.len(), pieces };
    // More than one figure for every four pieces never fits, and trying would be slow.
    if figures.len() > pieces as usize / 4 {
        return Err(too_many);
    }
    let placed = FIGURE_SIZES.into_iter().find_map(|size| {
        let areas: Vec<_> = figures.iter().map(|figure| figure.areas()[size]).collect();
        let displaced: f64 = areas.iter().map(|area| area - 1.0).sum();
        let side = match count {
            Count::Grid { .. } => (bounds(&border[0]).area() / f64::from(pieces)).sqrt(),
            _ => (area / (f64::from(pieces) + displaced)).sqrt(),
        };
        Some((side, place(figures, &areas, side, border, random)?))
    });
    placed.ok_or(too_many)
}

/// Places `figures` at random inside `border`, the puzzle's outline and holes, and returns their
/// outlines in pixels of the picture. `areas` has each figure's area, as a multiple of `side`
/// squared.
///
/// Returns `None` if the figures do not fit.
fn place(
    figures: &[Figure],
    areas: &[f64],
    side: f64,
    border: &[Vec<Point>],
    random: &mut Random,
) -> Option<Vec<Vec<CubicBez>>> {
    let placement_area = PlacementArea::new(border, side);
    let mut placed: Vec<PlacedFigure<'_>> = Vec::new();
    for (figure, area) in figures.iter().zip(areas) {
        let samples = (0..MAX_SAMPLES)
            .map(|_| placement_area.random_placement(figure, side * area.sqrt(), random));
        let candidates =
            samples.filter(|candidate| placement_area.fits(candidate)).take(CANDIDATES);
        let scored =
            candidates.map(|candidate| (placement_area.isolation(&candidate, &placed), candidate));
        placed.push(scored.max_by(|a, b| a.0.total_cmp(&b.0))?.1);
    }
    let is_spread = (0..MAX_NUDGES).any(|_| !placement_area.nudge_apart(&mut placed, random));
    is_spread.then(|| placed.iter().map(PlacedFigure::outline).collect())
}

/// A figure with a position, scale and rotation in the picture.
#[derive(Clone)]
struct PlacedFigure<'a> {
    figure: &'a Figure,
    centre: Point,
    /// The figure's scale and rotation about its centre.
    transform: Affine,
    /// The distance in pixels that the figure extends from its centre along each of the
    /// [`DIRECTIONS`] directions.
    reaches: [f64; DIRECTIONS],
    /// The radius in pixels of a circle about the figure's centre that contains the figure.
    radius: f64,
}

impl PlacedFigure<'_> {
    fn outline(&self) -> Vec<CubicBez> {
        self.figure.outline(self.transform.then_translate(self.centre.to_vec2()))
    }
}

/// The area of the puzzle in which figures may be placed, and the clearance that they must keep.
struct PlacementArea<'a> {
    border: &'a [Vec<Point>],
    /// Sample points along the puzzle's border, dense enough to represent it in distance tests.
    border_points: Vec<Point>,
    frame: Rect,
    directions: [Vec2; DIRECTIONS],
    clearance: f64,
}

impl<'a> PlacementArea<'a> {
    fn new(border: &'a [Vec<Point>], side: f64) -> Self {
        Self {
            border,
            border_points: border
                .iter()
                .flat_map(|polygon| resample(polygon, side / 5.0))
                .collect(),
            frame: bounds(&border[0]),
            directions: std::array::from_fn(|index| {
                direction(std::f64::consts::TAU * index as f64 / DIRECTIONS as f64)
            }),
            clearance: CLEARANCE * side,
        }
    }

    /// Returns `figure` scaled by `scale`, with a random rotation and a random position inside the
    /// puzzle's bounding box.
    fn random_placement<'f>(
        &self,
        figure: &'f Figure,
        scale: f64,
        random: &mut Random,
    ) -> PlacedFigure<'f> {
        let Vec2 { x: cos, y: sin } = direction(random.within(LARGEST_TURN)) * scale;
        let transform = Affine::new([cos, sin, -sin, cos, 0.0, 0.0]);
        let mut reaches = [0.0f64; DIRECTIONS];
        for corner in &figure.corners {
            for (reach, direction) in reaches.iter_mut().zip(self.directions) {
                *reach = reach.max((transform * *corner).to_vec2().dot(direction));
            }
        }
        let [right, down, left, up] =
            [0, 1, 2, 3].map(|quarter| reaches[quarter * DIRECTIONS / 4] + self.clearance);
        let centre = Point::new(
            random.between(self.frame.x0 + left, self.frame.x1 - right),
            random.between(self.frame.y0 + up, self.frame.y1 - down),
        );
        // The convex hull can extend a little further between two measured directions than along
        // either.
        let radius = 1.02 * reaches.into_iter().fold(0.0, f64::max);
        PlacedFigure { figure, centre, transform, reaches, radius }
    }

    /// Returns whether the figure `placed` is inside the puzzle's border, and keeps the required
    /// clearance from it.
    fn fits(&self, placed: &PlacedFigure<'_>) -> bool {
        let far = placed.radius + self.clearance;
        let is_clear = |&point: &Point| {
            point.distance_squared(placed.centre) > far * far
                || self.gap(placed, point, &[0.0; DIRECTIONS]) >= self.clearance
        };
        self.border_points.iter().all(is_clear) && contains(self.border, placed.centre)
    }

    /// Returns the squared distance from the centre of `placed` to the nearest centre among
    /// `others`, or to its own mirror image in the puzzle's border if that is nearer.
    fn isolation(&self, placed: &PlacedFigure<'_>, others: &[PlacedFigure<'_>]) -> f64 {
        let to_border =
            self.border_points.iter().map(|point| 4.0 * point.distance_squared(placed.centre));
        let to_others = others.iter().map(|other| other.centre.distance_squared(placed.centre));
        to_border.chain(to_others).fold(f64::INFINITY, f64::min)
    }

    /// Tries one random step for each figure that is too close to another, and keeps the step if it
    /// reduces the crowding. Returns whether any figure was too close.
    fn nudge_apart(&self, placed: &mut [PlacedFigure<'_>], random: &mut Random) -> bool {
        let mut was_crowded = false;
        for index in 0..placed.len() {
            let crowding = self.crowding(&placed[index], index, placed);
            if crowding > 0.0 {
                was_crowded = true;
                let mut moved = placed[index].clone();
                let stride = random.between(0.0, 1.5 * self.clearance);
                moved.centre += direction(random.within(std::f64::consts::PI)) * stride;
                if self.crowding(&moved, index, placed) < crowding && self.fits(&moved) {
                    placed[index] = moved;
                }
            }
        }
        was_crowded
    }

    /// Returns how crowded the figure `one` would be in place of `all[index]`: the sum of the
    /// squared shortfalls in its clearance from the other figures. Zero means that it is clear of
    /// them all.
    fn crowding(&self, one: &PlacedFigure<'_>, index: usize, all: &[PlacedFigure<'_>]) -> f64 {
        let others = all[..index].iter().chain(&all[index + 1..]);
        let is_near = |other: &&PlacedFigure<'_>| {
            one.centre.distance(other.centre) < one.radius + other.radius + self.clearance
        };
        let lacking = |other: &PlacedFigure<'_>| {
            (self.clearance - self.gap(one, other.centre, &other.reaches)).max(0.0)
        };
        others.filter(is_near).map(lacking).map(|lack| lack * lack).sum()
    }

    /// Returns the gap in pixels between the figure `one` and another figure's convex hull, which
    /// is negative if they overlap. `reaches` is how far that hull extends from `centre` in each of
    /// the evenly spaced directions.
    fn gap(&self, one: &PlacedFigure<'_>, centre: Point, reaches: &[f64; DIRECTIONS]) -> f64 {
        let along = |index: usize| {
            let facing = reaches[(index + DIRECTIONS / 2) % DIRECTIONS];
            (centre - one.centre).dot(self.directions[index]) - one.reaches[index] - facing
        };
        (0..DIRECTIONS).map(along).fold(f64::NEG_INFINITY, f64::max)
    }
}

fn direction(angle: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(angle);
    Vec2::new(cos, sin)
}
