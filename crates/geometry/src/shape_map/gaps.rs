//! Closing the slivers that untidy borders leave between shapes, and removing specks.
//!
//! A *crossing* is a short row or column of empty samples that has a different shape at each end.
//! Where the crossings between two shapes form a long and narrow gap, each shape takes half of it.
//! A strait is not long enough for its width, and so stays open.

use std::collections::BTreeMap;

use super::ShapeMap;
use crate::labels::{Label, Run};

/// The width of the widest gap that is closed, as a fraction of the map's longer side.
const WIDEST_GAP: f64 = 0.005;

/// The minimum ratio of a gap's length to its mean width, for the gap to be closed.
const SLENDERNESS: usize = 10;

/// The length in samples of a crossing that is closed in any case, since it is only rounding.
const ROUNDING: usize = 2;

/// The area in samples below which an island or a hole is a speck.
const SPECK_AREA: usize = 3;

/// A row or column of samples, as the first sample's index, the step to the next, and their number.
#[derive(Clone, Copy)]
struct Crossing {
    start: usize,
    step: usize,
    length: usize,
}

impl ShapeMap {
    /// Closes the narrow gaps between shapes, and the small holes where several gaps meet.
    pub(crate) fn close_gaps(&mut self) {
        let widest = (WIDEST_GAP * self.bounds().size().max_side()) as usize;
        let mut gaps = BTreeMap::<[Label; 2], Vec<Crossing>>::new();
        for crossing in self.crossings(widest.max(ROUNDING)) {
            let [a, b] = self.ends(crossing);
            gaps.entry([a.min(b), a.max(b)]).or_default().push(crossing);
        }
        for crossings in gaps.values() {
            let area: usize = crossings.iter().map(|crossing| crossing.length).sum();
            let is_slender = crossings.len() * crossings.len() >= SLENDERNESS * area;
            crossings
                .iter()
                .filter(|crossing| is_slender || crossing.length <= ROUNDING)
                .for_each(|&crossing| self.fill(crossing));
        }
        self.fill_parts(|map, part, area| {
            let mut ends = part.iter().flat_map(|run| map.ends(Crossing::of(run)));
            let first = ends.next();
            part[0].label == 0 && area <= widest * widest && ends.any(|other| Some(other) != first)
        });
    }

    /// Removes the islands and holes that are too small to see, and the points where an outline
    /// would meet itself.
    pub(crate) fn remove_specks(&mut self) {
        self.fill_parts(|_, _, area| area < SPECK_AREA);
        self.map.remove_pinches();
    }

    /// Returns the crossings that are at most `longest` samples long.
    fn crossings(&self, longest: usize) -> Vec<Crossing> {
        let (width, labels) = (self.map.width, &self.map.labels);
        let (mut crossings, runs) = (Vec::new(), self.map.runs());
        for run in runs.iter().filter(|run| run.label == 0) {
            crossings.push(Crossing::of(run));
            let Some(above) = run.samples.start.checked_sub(width) else { continue };
            for (start, _) in
                run.samples.clone().zip(&labels[above..]).filter(|(_, label)| **label != 0)
            {
                let length = labels[start..]
                    .iter()
                    .step_by(width)
                    .take(longest + 1)
                    .take_while(|&&label| label == 0)
                    .count();
                crossings.push(Crossing { start, step: width, length });
            }
        }
        crossings.retain(|&crossing| {
            crossing.length <= longest
                && matches!(self.ends(crossing), [a, b] if a != b && a.min(b) > 0)
        });
        crossings
    }

    /// Gives each connected part that `is_filled` chooses, by its runs and its area, to the labels
    /// beside it.
    fn fill_parts(&mut self, is_filled: impl Fn(&Self, &[Run], usize) -> bool) {
        for part in self.map.parts() {
            if is_filled(self, &part, part.iter().map(|run| run.samples.len()).sum()) {
                part.iter().for_each(|run| self.fill(Crossing::of(run)));
            }
        }
    }

    /// Gives each half of `crossing` to the label at that end.
    fn fill(&mut self, crossing: Crossing) {
        let ends = self.ends(crossing);
        for index in 0..crossing.length {
            let sample = crossing.start + index * crossing.step;
            (self.map.labels[sample], self.coverages[sample]) =
                (ends[2 * index / crossing.length], 255);
        }
    }

    /// Returns the labels just before and just after `crossing`.
    fn ends(&self, Crossing { start, step, length }: Crossing) -> [Label; 2] {
        let (width, end) = (self.map.width, start + length * step);
        let before = start.checked_sub(step).filter(|_| step == width || start % width != 0);
        let after = Some(end).filter(|_| step == width || end % width != 0);
        [before, after].map(|sample| {
            sample.and_then(|sample| self.map.labels.get(sample)).copied().unwrap_or(0)
        })
    }
}

impl Crossing {
    fn of(run: &Run) -> Self {
        Self { start: run.samples.start, step: 1, length: run.samples.len() }
    }
}
