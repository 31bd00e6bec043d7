//! A spatial index of polylines, as a uniform grid of buckets.

use kurbo::{Point, Rect};

use crate::crossing::Polyline;
use crate::rank::sort_pieces;

/// The maximum number of buckets along each side of an index.
const MAX_BUCKETS: f64 = 256.0;

/// The sine of the largest angle at which two lines from one point count as lying on each other.
const RETRACING_SINE: f64 = 0.02;

/// A list of polylines that can be searched by position.
pub(crate) struct LineIndex {
    lines: Vec<Polyline>,
    frame: Rect,
    /// The side length of a bucket, in pixels.
    step: f64,
    columns: usize,
    /// For each bucket, row by row, the indices of the polylines that may pass through it.
    buckets: Vec<Vec<u32>>,
}

impl LineIndex {
    /// Creates an index of `lines`, with buckets of about `step` pixels that cover `frame`.
    /// Polylines outside `frame` are found too, but more slowly.
    pub fn new(frame: Rect, step: f64, lines: impl IntoIterator<Item = Polyline>) -> Self {
        let step = step.max(frame.size().max_side() / MAX_BUCKETS);
        let [columns, rows] =
            [frame.width(), frame.height()].map(|side| (side / step) as usize + 1);
        let buckets = vec![Vec::new(); columns * rows];
        let mut index = Self { lines: Vec::new(), frame, step, columns, buckets };
        lines.into_iter().for_each(|line| index.push(line));
        index
    }

    pub fn push(&mut self, line: Polyline) {
        let number = self.lines.len() as u32;
        for &run in line.run_bounds() {
            for bucket in self.buckets_of(run) {
                if self.buckets[bucket].last() != Some(&number) {
                    self.buckets[bucket].push(number);
                }
            }
        }
        self.lines.push(line);
    }

    /// Returns the indices of the polylines that may pass through `area`, in ascending order.
    pub fn indices_in(&self, area: Rect) -> Vec<u32> {
        let mut found: Vec<_> =
            self.buckets_of(area).flat_map(|bucket| self.buckets[bucket].iter().copied()).collect();
        sort_pieces(&mut found);
        found.dedup();
        found
    }

    /// Returns the polylines that may pass through `area`.
    pub fn lines_in(&self, area: Rect) -> Vec<&Polyline> {
        self.indices_in(area).into_iter().map(|index| &self.lines[index as usize]).collect()
    }

    /// Returns whether any polyline passes within `distance` of the point `at`.
    pub fn is_near(&self, at: Point, distance: f64) -> bool {
        self.buckets_of(Rect::from_points(at, at).inflate(distance, distance))
            .flat_map(|bucket| &self.buckets[bucket])
            .any(|&index| self.lines[index as usize].is_near(at, distance))
    }

    /// Returns, for each polyline, whether it crosses or retraces itself or another polyline.
    pub fn crossed(&self) -> Vec<bool> {
        let mut is_crossed = vec![false; self.lines.len()];
        for (index, line) in self.lines.iter().enumerate() {
            let later = self.indices_in(line.bounds).into_iter().map(|other| other as usize);
            for other in later.filter(|&other| other >= index) {
                let retraces = if other == index {
                    folds(line)
                } else {
                    start_alike(line, &self.lines[other])
                };
                if retraces || line.crossing(&self.lines[other]).is_some() {
                    (is_crossed[index], is_crossed[other]) = (true, true);
                }
            }
        }
        is_crossed
    }

    fn buckets_of(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = (self.columns, self.buckets.len() / self.columns);
        let column = |x: f64| (((x - self.frame.x0) / self.step) as usize).min(columns - 1);
        let row = |y: f64| (((y - self.frame.y0) / self.step) as usize).min(rows - 1);
        let (left, right) = (column(area.x0), column(area.x1));
        (row(area.y0)..=row(area.y1))
            .flat_map(move |row| row * columns + left..=row * columns + right)
    }
}

/// Returns whether the lines from `corner` to `a` and to `b` lie on each other.
fn is_retraced(corner: Point, a: Point, b: Point) -> bool {
    let (a, b) = (a - corner, b - corner);
    a.dot(b) > 0.0 && a.cross(b).abs() <= RETRACING_SINE * a.length() * b.length()
}

/// Returns whether `line` turns straight back anywhere.
fn folds(line: &Polyline) -> bool {
    line.points.windows(3).any(|points| is_retraced(points[1], points[0], points[2]))
}

/// Returns whether two polylines leave a common end in the same direction.
fn start_alike(a: &Polyline, b: &Polyline) -> bool {
    let ends = |Polyline { points, .. }: &Polyline| {
        [(points[0], points[1]), (points[points.len() - 1], points[points.len() - 2])]
    };
    ends(a).iter().any(|ours| {
        ends(b).iter().any(|theirs| ours.0 == theirs.0 && is_retraced(ours.0, ours.1, theirs.1))
    })
}
