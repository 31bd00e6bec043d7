//! Finding the strong colour boundaries of a picture, for a cut to follow.
//!
//! A small copy of the picture is divided into [`areas`] of one colour, none too small or thin for
//! a piece. The borders of these areas are traced and smoothed. Only their stretches with a steady
//! contrast are kept, which drops the arbitrary borders in a gradient or a texture.

mod areas;

use jigsvg_geometry::{Border, Sets};
use jigsvg_render::kurbo::{Affine, Point, Vec2};
use jigsvg_render::{Error, Limits, Picture};

/// About the number of samples in the small copy of the picture.
const SAMPLES: f64 = 3e5;

/// The least and the greatest number of samples along the side of a piece.
const SIDE_SAMPLES: (f64, f64) = (12.0, 56.0);

/// The length on each side of a point over which its contrast is averaged, as a fraction of a
/// piece's side length.
const CONTRAST_WINDOW: f64 = 0.3;

/// The minimum total length of lines that meet, as a multiple of a piece's side length. Shorter
/// lines would disturb the cells around them without parting any.
const SHORTEST_NETWORK: f64 = 1.4;

/// How closely a kind of picture is followed. Lengths are fractions of a piece's side length.
#[derive(Clone, Copy)]
struct Sensitivity {
    /// The least distance between two colours that makes a boundary, on the scale of 0 to 255.
    contrast: f32,
    /// Half the width of the narrowest strip that stays an area.
    half_width: f64,
    /// The length on each side of a point over which a border is smoothed.
    smoothing: f64,
    /// Whether a thin line between two areas of the same colour is a boundary too.
    follows_outlines: bool,
}

const FLAT_ARTWORK: Sensitivity =
    Sensitivity { contrast: 10.0, half_width: 0.09, smoothing: 0.02, follows_outlines: true };
const PHOTO: Sensitivity =
    Sensitivity { contrast: 26.0, half_width: 0.13, smoothing: 0.09, follows_outlines: false };

/// A colour as lightness and two differences of hue, in which distances are roughly as people see
/// them.
type Shade = [f32; 3];

/// The small copy of the picture.
struct Samples {
    shades: Vec<Shade>,
    width: usize,
    /// The side length of a piece, in samples.
    side: f64,
    sensitivity: Sensitivity,
}

/// Returns the colour boundaries of `picture` that pieces with a side length of `side` pixels can
/// follow, as closely spaced points. Fails if the picture's small copy exceeds the limits.
pub(crate) fn find(
    picture: &Picture,
    side: f64,
    is_flat: bool,
    limits: &Limits,
) -> Result<Vec<Vec<Point>>, Error> {
    let whole = picture.area().rect();
    let side_samples =
        (side * (SAMPLES / whole.area()).sqrt()).clamp(SIDE_SAMPLES.0, SIDE_SAMPLES.1).min(side);
    let [width, height] = [whole.width(), whole.height()]
        .map(|length| ((length * side_samples / side).round() as u32).max(1));
    let shade = |pixel: &[u8; 4]| {
        let [red, green, blue, _] = pixel.map(f32::from);
        [
            0.3 * red + 0.58 * green + 0.12 * blue,
            0.6 * (red - green),
            0.3 * (red + green) - 0.6 * blue,
        ]
    };
    let shades = picture.resize(width, height, limits)?.pixels().iter().map(shade).collect();
    let samples = Samples {
        shades,
        width: width as usize,
        side: side_samples,
        sensitivity: if is_flat { FLAT_ARTWORK } else { PHOTO },
    };

    let borders = areas::find(&samples).borders(|first, second| samples.crossing(first, second));
    let inner = borders.iter().filter(|border| !border.labels.contains(&0));
    let lines = long_networks(
        inner.flat_map(|border| samples.strong_stretches(border)).collect(),
        SHORTEST_NETWORK * side_samples,
    );
    let to_pixels = Affine::scale_non_uniform(
        whole.width() / f64::from(width),
        whole.height() / f64::from(height),
    );
    Ok(lines
        .into_iter()
        .map(|line| line.into_iter().map(|point| to_pixels * point).collect())
        .collect())
}

impl Samples {
    /// Returns where the boundary passes between two adjacent samples, from 0 at the first one's
    /// centre to 1 at the second's. Each is taken as a mixture of the two samples beyond them.
    fn crossing(&self, first: usize, second: usize) -> f64 {
        let beyond = |near: usize, far: usize| {
            *self.shades.get((2 * near).wrapping_sub(far)).unwrap_or(&self.shades[near])
        };
        let (before, after) = (beyond(first, second), beyond(second, first));
        let span = difference(after, before);
        let share = |sample: usize| {
            (dot(difference(self.shades[sample], before), span) / dot(span, span).max(1.0))
                .clamp(0.0, 1.0)
        };
        f64::from(1.5 - share(first) - share(second))
    }

    /// Returns the stretches of `border`, smoothed, along which the colours on its two sides
    /// differ.
    fn strong_stretches(&self, border: &Border) -> Vec<Vec<Point>> {
        let Sensitivity { contrast, half_width, smoothing, follows_outlines } = self.sensitivity;
        let radius = ((smoothing * self.side).round() as usize).max(1);
        let points = smoothed(&smoothed(&border.points, radius), radius);
        let around = |index: usize, reach: usize| {
            index.saturating_sub(reach)..=(index + reach).min(points.len() - 1)
        };

        // At each point: the step from one side to the other, and from their mean to the border
        // itself.
        let steps = |index: usize| {
            let ends = around(index, 2);
            let across: Vec2 = (points[*ends.end()] - points[*ends.start()]).normalize().turn_90()
                * (half_width * self.side + 1.0);
            let [right, middle, left] =
                [1.0, 0.0, -1.0].map(|side| self.shade_at(points[index] + across * side));
            [
                difference(right, left),
                std::array::from_fn(|at| middle[at] - (right[at] + left[at]) / 2.0),
            ]
        };
        let steps: Vec<[Shade; 2]> = (0..points.len()).map(steps).collect();
        // The steps keep their signs when they are averaged, so those of a texture cancel out.
        let is_strong = |index: usize| {
            let window = &steps[around(index, (CONTRAST_WINDOW * self.side) as usize)];
            (0..=usize::from(follows_outlines)).any(|kind| {
                let mean: Shade = std::array::from_fn(|at| {
                    window.iter().map(|step| step[kind][at]).sum::<f32>() / window.len() as f32
                });
                dot(mean, mean) >= contrast * contrast
            })
        };
        let marked: Vec<_> =
            points.iter().enumerate().map(|(index, &point)| (is_strong(index), point)).collect();
        let strong = marked.chunk_by(|a, b| a.0 == b.0).filter(|run| run[0].0 && run.len() > 2);
        strong.map(|run| run.iter().map(|&(_, point)| point).collect()).collect()
    }

    fn shade_at(&self, at: Point) -> Shade {
        let (x, y) = (
            (at.x as usize).min(self.width - 1),
            (at.y as usize).min(self.shades.len() / self.width - 1),
        );
        self.shades[y * self.width + x]
    }
}

/// Returns the moving average of `points`. The window narrows towards the ends, which stay in
/// place.
fn smoothed(points: &[Point], radius: usize) -> Vec<Point> {
    let mean = |index: usize| {
        let reach = radius.min(index).min(points.len() - 1 - index);
        let window = &points[index - reach..=index + reach];
        (window.iter().map(|point| point.to_vec2()).sum::<Vec2>() / window.len() as f64).to_point()
    };
    (0..points.len()).map(mean).collect()
}

/// Returns those of `lines` that are at least `shortest` long, together with the lines that they
/// meet.
fn long_networks(lines: Vec<Vec<Point>>, shortest: f64) -> Vec<Vec<Point>> {
    let (mut sets, mut ends) = (Sets::new(lines.len()), std::collections::BTreeMap::new());
    for (index, line) in lines.iter().enumerate() {
        for end in [line[0], line[line.len() - 1]] {
            sets.merge(index, *ends.entry([end.x.to_bits(), end.y.to_bits()]).or_insert(index));
        }
    }
    let mut lengths = vec![0.0; lines.len()];
    for (index, line) in lines.iter().enumerate() {
        lengths[sets.root(index)] +=
            line.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>();
    }
    lines
        .into_iter()
        .enumerate()
        .filter(|(index, _)| lengths[sets.root(*index)] >= shortest)
        .map(|(_, line)| line)
        .collect()
}

fn difference(a: Shade, b: Shade) -> Shade {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Shade, b: Shade) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
