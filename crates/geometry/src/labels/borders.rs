//! Tracing the borders between the areas of a label map.
//!
//! A border runs along *cracks*, the sides that two samples with different labels share. It starts
//! and ends at a junction, where three or four cracks meet, or is a closed loop. Each crack gives
//! one point, which the caller may move off the crack for sub-sample accuracy.

use kurbo::Point;

use super::{Label, LabelMap};

/// The steps right, down, left and up. Each is a right turn from the one before.
const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// The offsets from a corner to the sample on the right of each of the [`STEPS`]. The sample on the
/// left has the previous offset.
const RIGHT_OF_STEP: [(isize, isize); 4] = [(0, 0), (-1, 0), (-1, -1), (0, -1)];

/// A point of the grid where the corners of four samples meet.
type Corner = (isize, isize);

/// The line between two areas of a [`LabelMap`], from one junction to the next.
#[derive(Clone, Debug)]
pub struct Border {
    /// The line's points, in samples. The ends of a closed loop are equal.
    pub points: Vec<Point>,
    /// The labels on the right and on the left of the line.
    pub labels: [Label; 2],
}

impl LabelMap {
    /// Traces every border of the map, including those along its outer edge.
    ///
    /// `crossing` is given the indices of two adjacent samples with different labels. It returns
    /// where the border passes between them, from 0 at the first one's centre to 1 at the second's.
    pub fn borders(&self, crossing: impl Fn(usize, usize) -> f64) -> Vec<Border> {
        let (width, height) = (self.width as isize, self.height() as isize);
        let mut tracer = Tracer {
            map: self,
            crossing,
            traced: vec![0; (self.width + 1) * (self.height() + 1) / 4 + 1],
        };
        // Every junction and every loop has a vertical crack, and these lie at the ends of runs.
        let runs = self.runs();
        let starts = runs.iter().map(|run| {
            ((run.samples.start % self.width) as isize, (run.samples.start / self.width) as isize)
        });
        let tops: Vec<Corner> = starts.chain((0..height).map(|y| (width, y))).collect();

        let mut borders = Vec::new();
        for corner in tops.iter().flat_map(|&(x, y)| [(x, y), (x, y + 1)]) {
            if tracer.is_junction(corner) {
                borders.extend((0..4).filter_map(|step| tracer.follow(corner, step)));
            }
        }
        borders.extend(tops.into_iter().filter_map(|corner| tracer.follow(corner, 1)));
        borders
    }
}

struct Tracer<'a, F> {
    map: &'a LabelMap,
    crossing: F,
    /// Two bits for each corner, which are set once the cracks to its right and below it are
    /// traced.
    traced: Vec<u8>,
}

impl<F: Fn(usize, usize) -> f64> Tracer<'_, F> {
    /// Returns the border that leaves `start` by `step`, unless there is none or it is traced
    /// already.
    fn follow(&mut self, start: Corner, mut step: usize) -> Option<Border> {
        let labels = self.labels_beside(start, step);
        if labels[0] == labels[1] || !self.mark(start, step) {
            return None;
        }
        let point = |(x, y): Corner| Point::new(x as f64, y as f64);
        let (mut corner, mut points) = (start, Vec::new());
        loop {
            points.push(self.point_on(corner, step));
            corner = (corner.0 + STEPS[step].0, corner.1 + STEPS[step].1);
            if self.is_junction(corner) {
                points.insert(0, point(start));
                points.push(point(corner));
                return Some(Border { points, labels });
            }
            if corner == start {
                points.push(points[0]);
                return Some(Border { points, labels });
            }
            step = [0, 1, 3]
                .map(|turn| (step + turn) % 4)
                .into_iter()
                .find(|&step| self.labels_beside(corner, step) == labels)?;
            self.mark(corner, step);
        }
    }

    /// Returns whether borders end at `corner`. They also end at the map's own corners, which then
    /// stay sharp.
    fn is_junction(&self, corner @ (x, y): Corner) -> bool {
        let is_crack = |&step: &usize| matches!(self.labels_beside(corner, step), [right, left] if right != left);
        let is_of_map = [0, self.map.width].contains(&(x as usize))
            && [0, self.map.height()].contains(&(y as usize));
        (0..4).filter(is_crack).count() > 2 || is_of_map
    }

    /// Marks a crack as traced, and returns whether it was not marked before.
    fn mark(&mut self, (x, y): Corner, step: usize) -> bool {
        let (x, y) = (x + STEPS[step].0.min(0), y + STEPS[step].1.min(0));
        let crack = 2 * (y as usize * (self.map.width + 1) + x as usize) + step % 2;
        let (byte, bit) = (&mut self.traced[crack / 8], 1 << (crack % 8));
        let is_new = *byte & bit == 0;
        *byte |= bit;
        is_new
    }

    fn point_on(&self, corner: Corner, step: usize) -> Point {
        let [right, left] = samples_beside(corner, step);
        // Clamping keeps the points on the two sides of one sample apart.
        let share = self
            .index(right)
            .zip(self.index(left))
            .map_or(0.5, |(right, left)| (self.crossing)(right, left).clamp(0.1, 0.9));
        let centre = |(x, y): Corner| Point::new(x as f64 + 0.5, y as f64 + 0.5);
        centre(right).lerp(centre(left), share)
    }

    fn labels_beside(&self, corner: Corner, step: usize) -> [Label; 2] {
        samples_beside(corner, step)
            .map(|sample| self.index(sample).map_or(0, |index| self.map.labels[index]))
    }

    fn index(&self, (x, y): Corner) -> Option<usize> {
        let index = y * self.map.width as isize + x;
        ((0..self.map.width as isize).contains(&x)
            && (0..self.map.labels.len() as isize).contains(&index))
        .then_some(index as usize)
    }
}

/// Returns the samples on the right and on the left of the crack that leaves a corner by `step`.
fn samples_beside((x, y): Corner, step: usize) -> [Corner; 2] {
    [RIGHT_OF_STEP[step], RIGHT_OF_STEP[(step + 3) % 4]].map(|(dx, dy)| (x + dx, y + dy))
}

#[cfg(test)]
mod tests {
    use super::super::tests::map;

    #[test]
    fn each_border_is_traced_once_with_the_labels_on_its_sides() {
        let borders = map(&["11122", "13122", "11122"]).borders(|_, _| 0.5);
        let between = |a, b| {
            borders.iter().filter(move |border| border.labels == [a, b] || border.labels == [b, a])
        };
        assert_eq!(
            [(1, 2), (1, 3), (0, 1), (0, 2)].map(|(a, b)| between(a, b).count()),
            [1, 1, 3, 3]
        );

        let shared = between(1, 2).next().unwrap();
        assert!(shared.points.iter().all(|point| point.x == 3.0));
        // Facing down, the lower x is on the right.
        assert_eq!(shared.labels[0] == 1, shared.points[0].y == 0.0);
        let enclave = &between(1, 3).next().unwrap().points;
        assert_eq!((enclave.len(), enclave.first()), (5, enclave.last()));
    }
}
