//! Deciding which shapes share a piece: those under one kept area, and those that are too small to
//! grab, which join a neighbour.

use kurbo::{Affine, Point};

use crate::labels::{Border, Label, Sets};
use crate::polygon::area;
use crate::rank::sort_by_number;
use crate::shape_map::SMALLEST_SHAPE;
use crate::{CutError, KeptArea, Piece, ShapeMap};

/// The size below which a shape is too small to grab, as a fraction of a typical shape's size. A
/// size is the square root of an area.
const SMALL_AMONG_SHAPES: f64 = 0.1;

/// The limits on that size, as fractions of the picture's longer side.
const SMALL_IN_PICTURE: (f64, f64) = (SMALLEST_SHAPE, 0.02);

/// The size in pixels below which a shape is always too small.
const SMALL_IN_PIXELS: f64 = 3.0;

/// The most points of all borders among which an island's nearest shape is sought.
const MAX_COAST_POINTS: usize = 20_000;

/// Sets of shapes that each become one piece. A set is identified by the label of the shape whose
/// name it has.
pub(super) struct Groups<'a> {
    shapes: &'a ShapeMap,
    borders: &'a [Border],
    /// The number of the SVG's own shapes. Higher labels are figures and letters.
    own_count: usize,
    sets: Sets,
    /// The area of each shape, in samples.
    own_areas: Vec<f64>,
    /// The area of each set, in samples.
    areas: Vec<f64>,
    notes: Vec<String>,
}

impl<'a> Groups<'a> {
    /// Creates one set for each shape, and notes the shapes that show nowhere.
    pub fn new(shapes: &'a ShapeMap, borders: &'a [Border], own_count: usize) -> Self {
        let mut areas = vec![0.0; shapes.names.len() + 1];
        for Border { points, labels: [right, left] } in borders {
            // Each border adds the fan of triangles that it makes with the origin.
            let fan = area(&[&[Point::ZERO][..], points].concat());
            areas[usize::from(*right)] += fan;
            areas[usize::from(*left)] -= fan;
        }
        let mut groups = Self {
            shapes,
            borders,
            own_count,
            sets: Sets::new(areas.len()),
            own_areas: areas.clone(),
            areas,
            notes: Vec::new(),
        };
        let unseen: Vec<_> = (1..=own_count)
            .filter(|&label| groups.areas[label] == 0.0)
            .map(|label| groups.name(label).to_owned())
            .collect();
        groups.note(
            "no piece is made of what is hidden, outside the puzzle or too small to see",
            &unseen,
        );
        groups
    }

    pub fn own_area(&self, label: Label) -> f64 {
        self.own_areas[usize::from(label)]
    }

    /// Merges the shapes under a kept area. Fails if part of the area is on no shape.
    pub fn keep_whole(&mut self, kept: &KeptArea, to_samples: Affine) -> Result<(), CutError> {
        let (map, area) = (
            &self.shapes.map,
            to_samples.transform_rect_bbox(kept.area).expand().intersect(self.shapes.bounds()),
        );
        let mut is_under = vec![false; self.areas.len()];
        for row in map.labels.chunks(map.width).take(area.y1 as usize).skip(area.y0 as usize) {
            row[area.x0 as usize..area.x1 as usize]
                .iter()
                .for_each(|&label| is_under[usize::from(label)] = true);
        }
        if is_under[0] {
            return Err(CutError::OutsideShapes(kept.name.clone()));
        }
        let mut under: Vec<_> = (1..is_under.len()).filter(|&label| is_under[label]).collect();
        sort_by_number(&mut under, |label| -self.own_areas[label]);
        if let [largest, others @ ..] = &under[..]
            && !others.is_empty()
        {
            others.iter().for_each(|&other| self.merge(other, *largest));
            let names: Vec<_> = under.iter().map(|&label| self.name(label).to_owned()).collect();
            self.note(&format!("{} makes one piece of these shapes", kept.name), &names);
        }
        Ok(())
    }

    /// Merges each shape that is too small or too thin to grab into a neighbour, smallest first. A
    /// pixel has `zoom` samples along its side.
    pub fn merge_small(&mut self, zoom: f64) {
        let mut labels: Vec<_> =
            (1..=self.own_count).filter(|&label| self.own_areas[label] > 0.0).collect();
        sort_by_number(&mut labels, |label| self.own_areas[label]);
        let Some(&typical) = labels.get(labels.len() / 2) else { return };
        let longest = self.shapes.bounds().size().max_side();
        let least = (SMALL_AMONG_SHAPES * self.own_areas[typical].sqrt())
            .clamp(SMALL_IN_PICTURE.0 * longest, SMALL_IN_PICTURE.1 * longest)
            .max(SMALL_IN_PIXELS * zoom);
        let is_thick = self.thick_shapes((least / 4.0) as usize);
        let mut borders_of = vec![Vec::new(); self.areas.len()];
        for border in self.borders {
            border.labels.iter().for_each(|&label| borders_of[usize::from(label)].push(border));
        }
        let mut merges = Vec::new();
        for label in labels {
            let is_small = self.areas[label] < least * least
                || (!is_thick[label] && self.areas[label] == self.own_areas[label]);
            if self.sets.root(label) == label
                && is_small
                && let Some(target) = self.neighbour(label, &borders_of[label])
            {
                self.merge(label, target);
                let own = std::mem::take(&mut borders_of[label]);
                borders_of[target].extend(own);
                merges.push(label);
            }
        }
        let describe = |label| {
            let target = self.sets.root(label);
            format!("{} (to {})", self.name(label), self.name(target))
        };
        let merges: Vec<_> = merges.into_iter().map(describe).collect();
        self.note("what is too small to grab is joined to a neighbour", &merges);
    }

    /// Returns the piece of each label, and the label whose name each piece has.
    pub fn pieces(&mut self) -> (Vec<Option<Piece>>, Vec<usize>) {
        let roots: Vec<_> = (0..self.areas.len()).map(|label| self.sets.root(label)).collect();
        let labels: Vec<_> = (1..roots.len())
            .filter(|&label| roots[label] == label && self.areas[label] > 0.0)
            .collect();
        (
            roots
                .iter()
                .map(|root| labels.binary_search(root).ok().map(|piece| piece as Piece))
                .collect(),
            labels,
        )
    }

    pub fn notes(self) -> Vec<String> {
        self.notes
    }

    /// Returns, for each label, whether the shape holds a square of about `side` samples somewhere.
    fn thick_shapes(&self, side: usize) -> Vec<bool> {
        let (map, side) = (&self.shapes.map, side.max(1));
        let mut is_thick = vec![false; self.areas.len()];
        for top in (0..map.height().saturating_sub(side)).step_by(side.div_ceil(2)) {
            for left in (0..map.width.saturating_sub(side)).step_by(side.div_ceil(2)) {
                let label = map.labels[top * map.width + left];
                let is_full = |y: usize| {
                    map.labels[y * map.width + left..][..side].iter().all(|&other| other == label)
                };
                if !is_thick[usize::from(label)] && (top..top + side).all(is_full) {
                    is_thick[usize::from(label)] = true;
                }
            }
        }
        is_thick
    }

    /// Returns the largest set that touches the set `label`, whose borders are `own`, since the
    /// join changes that set least. For an island it returns the nearest set. Figures and letters
    /// are never returned.
    fn neighbour(&mut self, label: usize, own: &[&Border]) -> Option<usize> {
        let (sets, own_count) = (&mut self.sets, self.own_count);
        let mut other_set = |border: &Border| {
            let sets = border.labels.map(|one| sets.root(one.into()));
            sets.into_iter().find(|&set| set != label && (1..=own_count).contains(&set))
        };
        let adjacent: Vec<_> = own.iter().filter_map(|border| other_set(border)).collect();
        if !adjacent.is_empty() {
            return adjacent.into_iter().max_by(|&a, &b| self.areas[a].total_cmp(&self.areas[b]));
        }
        let from = own.iter().max_by_key(|border| border.points.len())?.points[0];
        let stride = 1 + self.borders.iter().map(|border| border.points.len()).sum::<usize>()
            / MAX_COAST_POINTS;
        let distance = |border: &Border| {
            border
                .points
                .iter()
                .step_by(stride)
                .map(|at| at.distance_squared(from))
                .fold(f64::INFINITY, f64::min)
        };
        let coasts =
            self.borders.iter().filter_map(|border| Some((other_set(border)?, distance(border))));
        coasts.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(other, _)| other)
    }

    fn merge(&mut self, label: usize, target: usize) {
        let (label, target) = (self.sets.root(label), self.sets.root(target));
        if label != target {
            self.areas[target] += self.areas[label];
            self.sets.merge(label, target);
        }
    }

    fn name(&self, label: usize) -> &'a str {
        self.shapes.names[label - 1].in_note()
    }

    fn note(&mut self, what: &str, shapes: &[String]) {
        if !shapes.is_empty() {
            self.notes.push(format!("{what}: {}", shapes.join(", ")));
        }
    }
}
