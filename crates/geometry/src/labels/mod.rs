//! Label maps: pictures in which each sample holds the number of the area that it belongs to.
//!
//! An SVG's shapes and a picture's areas of one colour are both first drawn as a label map. Two
//! areas of a map can neither overlap nor leave a gap, so tracing the map in [`borders`] gives a
//! planar graph, however untidy the source was.

mod borders;

use std::ops::Range;

pub use self::borders::Border;

/// The number of an area in a [`LabelMap`]. The label 0 means no area.
pub type Label = u16;

/// A grid of samples, each of which has a [`Label`]. Everything outside the grid has the label 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelMap {
    /// The number of samples in a row.
    pub width: usize,
    /// The label of each sample, row by row.
    pub labels: Vec<Label>,
}

/// Consecutive samples of one row that have the same label.
#[derive(Clone, Debug)]
pub struct Run {
    /// The indices of the samples in [`LabelMap::labels`].
    pub samples: Range<usize>,
    /// The samples' label.
    pub label: Label,
}

/// Disjoint sets of numbers (union-find), each of which is identified by one of its members.
pub struct Sets(Vec<u32>);

impl Sets {
    /// Creates one set for each number below `count`.
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// Returns the member that identifies the set which contains `item`.
    pub fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] as usize != item {
            self.0[item] = self.0[self.0[item] as usize];
            item = self.0[item] as usize;
        }
        item
    }

    /// Moves the set that contains `item` into the set that contains `target`, whose root stays.
    pub fn merge(&mut self, item: usize, target: usize) {
        let root = self.root(item);
        self.0[root] = self.root(target) as u32;
    }
}

impl LabelMap {
    /// Returns the number of rows.
    pub fn height(&self) -> usize {
        self.labels.len() / self.width
    }

    /// Returns all the samples as runs, in order.
    pub fn runs(&self) -> Vec<Run> {
        const BLOCK: usize = 16;
        let mut runs = Vec::new();
        for (row, labels) in self.labels.chunks_exact(self.width).enumerate() {
            let (offset, mut start) = (row * self.width, 0);
            while let Some(&label) = labels.get(start) {
                // Most runs are long, and whole blocks are compared with vector instructions.
                let blocks = labels[start..].as_chunks::<BLOCK>().0;
                let skipped = start
                    + BLOCK * blocks.iter().take_while(|&&block| block == [label; BLOCK]).count();
                let end =
                    skipped + labels[skipped..].iter().take_while(|&&other| other == label).count();
                runs.push(Run { samples: offset + start..offset + end, label });
                start = end;
            }
        }
        runs
    }

    /// Returns the connected parts of the map, each as its runs in order. Samples that touch only
    /// at a corner are not connected.
    pub fn parts(&self) -> Vec<Vec<Run>> {
        let runs = self.runs();
        let mut sets = Sets::new(runs.len());
        let mut above = 0;
        for (index, run) in
            runs.iter().enumerate().filter(|(_, run)| run.samples.start >= self.width)
        {
            while runs[above].samples.end + self.width <= run.samples.start {
                above += 1;
            }
            let touching = (above..)
                .take_while(|&other| runs[other].samples.start + self.width < run.samples.end);
            for other in touching.filter(|&other| runs[other].label == run.label) {
                sets.merge(index, other);
            }
        }
        let (mut parts, mut numbers) = (Vec::<Vec<Run>>::new(), vec![None; runs.len()]);
        for (index, run) in runs.into_iter().enumerate() {
            let number = *numbers[sets.root(index)].get_or_insert_with(|| {
                parts.push(Vec::new());
                parts.len() - 1
            });
            parts[number].push(run);
        }
        parts
    }

    /// Changes samples until no area touches itself only at a corner, where its outline would meet
    /// itself.
    ///
    /// In each such block of 2×2 samples, one sample takes the highest label of the block. Labels
    /// only grow, so the process ends.
    pub fn remove_pinches(&mut self) {
        let width = self.width;
        let mut blocks: Vec<_> = self.runs().iter().map(|run| run.samples.end - 1).collect();
        while let Some(corner) = blocks.pop() {
            if corner % width == width - 1 || corner + width + 1 >= self.labels.len() {
                continue;
            }
            let samples = [corner, corner + 1, corner + width + 1, corner + width];
            let labels = samples.map(|sample| self.labels[sample]);
            let is_pinched = |at: usize| {
                labels[at] == labels[at + 2]
                    && labels[at] != labels[at + 1]
                    && labels[at] != labels[(at + 3) % 4]
            };
            let Some(pinched) = (0..2).find(|&at| is_pinched(at)) else { continue };
            let highest = labels.into_iter().fold(0, Label::max);
            let changed = samples[pinched + usize::from(labels[pinched] == highest)];
            self.labels[changed] = highest;
            blocks.extend(
                [0, 1, width, width + 1].into_iter().filter_map(|back| changed.checked_sub(back)),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    pub(super) fn map(rows: &[&str]) -> LabelMap {
        let labels = rows.concat().bytes().map(|digit| Label::from(digit - b'0')).collect();
        LabelMap { width: rows[0].len(), labels }
    }

    #[test]
    fn samples_that_touch_at_a_corner_are_separate_parts() {
        let parts = map(&["1101", "1111", "0020", "2200"]).parts();
        let size =
            |part: &Vec<Run>| (part[0].label, part.iter().map(|run| run.samples.len()).sum());
        let sizes: Vec<(Label, usize)> = parts.iter().map(size).collect();
        assert_eq!(sizes, [(1, 7), (0, 1), (0, 2), (2, 1), (0, 3), (2, 2)]);
    }

    #[test]
    fn an_area_that_touches_itself_at_a_corner_is_joined_or_parted() {
        let mut joined = map(&["20", "12"]);
        joined.remove_pinches();
        assert_eq!(joined, map(&["22", "12"]));
        let mut parted = map(&["13", "21"]);
        parted.remove_pinches();
        assert_eq!(parted, map(&["33", "21"]));
    }
}
