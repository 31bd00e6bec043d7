//! Spreading figures over the picture, clear of each other and of the border.
//!
//! Each figure takes the best of a few random places: the one furthest from the border and from the
//! figures before it. This is Mitchell's best-candidate sampling. Figures that still crowd each
//! other are then jostled: each tries random steps, and takes those that lessen the crowding.
//!
//! Distances are measured between convex hulls, along a few directions only. That never overstates
//! a gap, and tells how deep an overlap is.

use kurbo::{Affine, CubicBez, Point, Rect, Vec2};

use crate::crossing::bounds;
use crate::polygon::{contains, resample};
use crate::{Figure, Random};

/// The least distance from a figure to another or to the border, as a fraction of a piece's side.
const CLEARANCE: f64 = 0.45;

/// How far a figure turns either way, in radians.
const LARGEST_TURN: f64 = 0.3;

/// How many directions a hull is measured in. Each is opposite the one half way round.
const DIRECTIONS: usize = 16;

/// How many places a figure chooses from, and how many draws it has to find them.
const CANDIDATES: usize = 10;
const DRAWS: usize = 2000;

/// How many steps each figure may try.
const JOSTLES: usize = 600;

/// The outline of each of `figures`, with the area that `areas` gives it in pieces of this `side`.
///
/// `border` is the puzzle's loops. Gives `None` if they have no room for the figures.
pub(super) fn figures(
    figures: &[Figure],
    areas: &[f64],
    side: f64,
    border: &[Vec<Point>],
    random: &mut Random,
) -> Option<Vec<Vec<CubicBez>>> {
    let room = Room::new(border, side);
    let mut placed: Vec<Placed<'_>> = Vec::new();
    for (figure, area) in figures.iter().zip(areas) {
        let draws = (0..DRAWS).map(|_| room.draw(figure, side * area.sqrt(), random));
        let candidates = draws.filter(|candidate| room.holds(candidate)).take(CANDIDATES);
        let scored = candidates.map(|candidate| (room.openness(&candidate, &placed), candidate));
        placed.push(scored.max_by(|a, b| a.0.total_cmp(&b.0))?.1);
    }
    let is_spread = (0..JOSTLES).any(|_| !room.jostle(&mut placed, random));
    is_spread.then(|| placed.iter().map(Placed::outline).collect())
}

/// A figure at some place.
#[derive(Clone)]
struct Placed<'a> {
    figure: &'a Figure,
    centre: Point,
    /// Its size and turn.
    transform: Affine,
    /// How far it reaches from its centre in each direction, and in any.
    reaches: [f64; DIRECTIONS],
    radius: f64,
}

impl Placed<'_> {
    fn outline(&self) -> Vec<CubicBez> {
        self.figure.outline(self.transform.then_translate(self.centre.to_vec2()))
    }
}

/// The area that figures may lie in.
struct Room<'a> {
    border: &'a [Vec<Point>],
    /// Points along the border, close enough to stand for it.
    posts: Vec<Point>,
    frame: Rect,
    directions: [Vec2; DIRECTIONS],
    clearance: f64,
}

impl<'a> Room<'a> {
    fn new(border: &'a [Vec<Point>], side: f64) -> Self {
        Self {
            border,
            posts: border.iter().flat_map(|polygon| resample(polygon, side / 5.0)).collect(),
            frame: bounds(&border[0]),
            directions: std::array::from_fn(|index| {
                direction(std::f64::consts::TAU * index as f64 / DIRECTIONS as f64)
            }),
            clearance: CLEARANCE * side,
        }
    }

    /// `figure` at this `scale`, with a random turn and at a random place within the frame.
    fn draw<'f>(&self, figure: &'f Figure, scale: f64, random: &mut Random) -> Placed<'f> {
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
        // A hull can reach a little further between two directions than along either.
        let radius = 1.02 * reaches.into_iter().fold(0.0, f64::max);
        Placed { figure, centre, transform, reaches, radius }
    }

    /// Whether a figure is inside the border, and clear of it.
    fn holds(&self, placed: &Placed<'_>) -> bool {
        let far = placed.radius + self.clearance;
        let is_clear = |&post: &Point| {
            post.distance_squared(placed.centre) > far * far
                || self.gap(placed, post, &[0.0; DIRECTIONS]) >= self.clearance
        };
        self.posts.iter().all(is_clear) && contains(self.border, placed.centre)
    }

    /// The square of the distance to the nearest other figure, or to its own mirror image in the border.
    fn openness(&self, placed: &Placed<'_>, others: &[Placed<'_>]) -> f64 {
        let to_border = self.posts.iter().map(|post| 4.0 * post.distance_squared(placed.centre));
        let to_others = others.iter().map(|other| other.centre.distance_squared(placed.centre));
        to_border.chain(to_others).fold(f64::INFINITY, f64::min)
    }

    /// Lets each crowded figure try one step. Gives whether any was crowded.
    fn jostle(&self, placed: &mut [Placed<'_>], random: &mut Random) -> bool {
        let mut was_crowded = false;
        for index in 0..placed.len() {
            let crowding = self.crowding(&placed[index], index, placed);
            if crowding > 0.0 {
                was_crowded = true;
                let mut moved = placed[index].clone();
                let stride = random.between(0.0, 1.5 * self.clearance);
                moved.centre += direction(random.within(std::f64::consts::PI)) * stride;
                if self.crowding(&moved, index, placed) < crowding && self.holds(&moved) {
                    placed[index] = moved;
                }
            }
        }
        was_crowded
    }

    /// The sum of the squares of the clearances that `one` lacks, if it stands for `all[index]`.
    fn crowding(&self, one: &Placed<'_>, index: usize, all: &[Placed<'_>]) -> f64 {
        let others = all[..index].iter().chain(&all[index + 1..]);
        let is_near = |other: &&Placed<'_>| {
            one.centre.distance(other.centre) < one.radius + other.radius + self.clearance
        };
        let lacking = |other: &Placed<'_>| {
            (self.clearance - self.gap(one, other.centre, &other.reaches)).max(0.0)
        };
        others.filter(is_near).map(lacking).map(|lack| lack * lack).sum()
    }

    /// The gap between `one` and a hull with these `reaches` from `centre`. An overlap is negative.
    fn gap(&self, one: &Placed<'_>, centre: Point, reaches: &[f64; DIRECTIONS]) -> f64 {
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
