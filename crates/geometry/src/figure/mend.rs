//! Mending a drawing that cannot be cut as it is, such as an outline icon.
//!
//! Outlines are filled, even if they have small openings. Separate parts are joined by the shortest
//! bridges. Then thin parts are thickened and narrow gaps closed, in growing steps, until the
//! figure is sturdy. All lengths are in samples of a [`Silhouette`].

use kurbo::{Line, Point};

use super::silhouette::{LENGTH, SIDE, Silhouette};
use super::{Figure, FigureChanges, FigureError};
use crate::Shape;

/// Half the width of the widest opening in an outline that is still filled.
const OPENING: usize = 15;

/// The length of the longest bridge. Parts that are further apart no longer look like one figure.
const LONGEST_BRIDGE: f64 = 0.3 * LENGTH as f64;

/// The most parts that are joined. More parts are a pattern or a text, and not a figure.
const MAX_PARTS: usize = 24;

/// For each attempt, half the width of the gaps that are closed, and half the least thickness.
const STEPS: [(usize, usize); 5] = [(5, 7), (8, 9), (12, 12), (17, 15), (24, 18)];

impl Figure {
    /// Traces the area where `alphas`, in rows of `width`, is more than half opaque. If that area
    /// cannot be cut as one sturdy piece, it is mended first.
    ///
    /// Fails if the area is empty, or would have to change beyond recognition.
    pub fn trace(alphas: &[u8], width: u32) -> Result<Self, FigureError> {
        as_drawn(alphas, width).or_else(|_| {
            mended(&Silhouette::new(alphas, width as usize).ok_or(FigureError::Empty)?)
        })
    }
}

fn as_drawn(alphas: &[u8], width: u32) -> Result<Figure, FigureError> {
    Shape::trace(alphas, width)?.to_figure(width, alphas.len() as u32 / width)
}

fn mended(drawing: &Silhouette) -> Result<Figure, FigureError> {
    let thick = drawing.grown(OPENING);
    let solid = drawing.with(&thick.filled().without(&thick).grown(OPENING + 1)).filled();
    let bridges = bridges(solid.parts())?;
    let mut figure = Err(FigureError::Empty);
    for (gap, thickness) in STEPS {
        let close = |one: &Silhouette| one.with(&one.grown(gap).shrunk(gap)).filled();
        let joined = bridges.iter().fold(solid.clone(), |all, &bridge| {
            all.with(&Silhouette::of_line(bridge).grown(thickness))
        });
        let closed = close(&joined);
        // What an opening removes is thin. Its rim is spared, so that corners do not become knobs.
        let thin = closed.without(&closed.shrunk(thickness).grown(thickness * 3 / 2 + 1));
        let thickened = closed.with(&thin.grown(thickness * 2 / 3));
        let whole = close(&thickened);

        let share = |after: &Silhouette, before: &Silhouette| {
            (after.area() - before.area()) as f64 / whole.area() as f64
        };
        let changes = FigureChanges {
            filled: share(&solid, drawing),
            joined: if bridges.is_empty() { 0 } else { bridges.len() + 1 },
            is_thickened: share(&thickened, &closed) >= FigureChanges::UNNOTICED,
            is_smoothed: share(&closed, &joined) + share(&whole, &thickened)
                >= FigureChanges::UNNOTICED,
        };
        figure = as_drawn(&whole.alphas(), SIDE as u32).map(|figure| Figure { changes, ..figure });
        if figure.is_ok() {
            break;
        }
    }
    figure
}

/// Returns the shortest lines that connect all of `parts`, by Prim's algorithm. Fails if there are
/// too many parts, or if they lie too far apart.
fn bridges(mut parts: Vec<Vec<Point>>) -> Result<Vec<Line>, FigureError> {
    let error = FigureError::SeparateParts(parts.len());
    if parts.len() > MAX_PARTS {
        return Err(error);
    }
    let (mut joined, mut bridges) = (parts.pop().unwrap_or_default(), Vec::new());
    while !parts.is_empty() {
        let mut shortest = (LONGEST_BRIDGE * LONGEST_BRIDGE, None);
        for (index, part) in parts.iter().enumerate() {
            for (&from, &to) in part.iter().flat_map(|from| joined.iter().map(move |to| (from, to)))
            {
                if from.distance_squared(to) < shortest.0 {
                    shortest = (from.distance_squared(to), Some((index, Line::new(from, to))));
                }
            }
        }
        let Some((index, bridge)) = shortest.1 else { return Err(error) };
        joined.extend(parts.swap_remove(index));
        bridges.push(bridge);
    }
    Ok(bridges)
}
