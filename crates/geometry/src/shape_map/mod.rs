//! An SVG's shapes as a label map, from which they are cut as pieces.
//!
//! The shapes are painted in order, so the upper one wins where they overlap. [`gaps`] closes the
//! slivers between them, and the map's borders become the edges. Beside each label, the map keeps
//! how much of the sample that shape covers, which places a border to about a tenth of a sample.

mod gaps;

use kurbo::{Affine, BezPath, Rect, Shape as _};

use crate::coverage::fill_path;
use crate::labels::{Border, Label, LabelMap};

/// About the number of samples that a map has, unless its picture is tiny.
const SAMPLES: f64 = 5e6;

/// The most samples that a map is refined to.
const MAX_SAMPLES: f64 = 36e6;

/// The least mean width, in samples, at which a shape is traced with an error of under 4% of its
/// area.
const FAITHFUL_WIDTH: f64 = 14.0;

/// The size below which a shape is always too small to grab, as a fraction of the picture's longer
/// side. A size is the square root of an area.
pub(crate) const SMALLEST_SHAPE: f64 = 0.005;

/// The maximum number of samples along one pixel. Edges are stored in hundredths of a pixel, so
/// finer samples could not be told apart.
const MAX_ZOOM: f64 = 8.0;

/// The least coverage, out of 255, at which a shape takes a sample.
const HALF: u8 = 128;

/// What a shape is called.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShapeName {
    /// The name that the shape's piece gets, which may be empty.
    pub(crate) name: String,
    /// How a note names the shape if its name is empty, as by its id.
    fallback: String,
}

impl ShapeName {
    /// The maximum number of characters in a name. A longer `<title>` is a description.
    const LONGEST: usize = 200;

    /// Creates a name from an element's text, whose white space is collapsed as in a browser. A
    /// note uses `fallback` if the text is blank.
    pub fn new(text: &str, fallback: String) -> Self {
        let words: Vec<_> = text.split_ascii_whitespace().collect();
        Self { name: words.join(" ").chars().take(Self::LONGEST).collect(), fallback }
    }

    pub(crate) fn in_note(&self) -> &str {
        if self.name.is_empty() { &self.fallback } else { &self.name }
    }
}

/// Shapes that have been painted over a picture, each to become one piece.
#[derive(Clone, Debug)]
pub struct ShapeMap {
    /// The shape of each sample, as an index into `names` plus one.
    pub(crate) map: LabelMap,
    /// How much of each sample its label covers, from [`HALF`] to 255.
    coverages: Vec<u8>,
    pub(crate) names: Vec<ShapeName>,
}

impl ShapeMap {
    /// The maximum number of shapes in a map. The remaining labels are for figures and letters.
    pub const MAX_SHAPES: usize = 60_000;

    /// Returns the width and height in samples of the map for a picture of this size in pixels.
    pub fn size_for(width: u32, height: u32) -> (u32, u32) {
        let zoom = (SAMPLES / (f64::from(width) * f64::from(height))).sqrt().min(MAX_ZOOM);
        // With a whole zoom, the picture's edges lie exactly on the map's.
        let zoom = if zoom > 0.7 { zoom.round() } else { zoom };
        zoomed(width, height, zoom)
    }

    /// Returns the size of a finer map for the same picture of `width` × `height` pixels, if this
    /// map is too coarse for a shape with many inlets or islands.
    pub fn finer_size(&self, width: u32, height: u32) -> Option<(u32, u32)> {
        // The area of each shape, and its number of runs.
        let mut totals = vec![(0.0, 0.0); self.names.len() + 1];
        for run in self.map.runs() {
            let (area, runs) = &mut totals[usize::from(run.label)];
            (*area, *runs) = (*area + run.samples.len() as f64, *runs + 1.0);
        }
        let least = SMALLEST_SHAPE * self.bounds().size().max_side();
        let widths = totals[1..]
            .iter()
            .filter(|(area, _)| *area >= least * least)
            .map(|(area, runs)| area / runs);
        let own = self.map.width as f64 / f64::from(width);
        let most =
            (MAX_SAMPLES / (f64::from(width) * f64::from(height))).sqrt().min(MAX_ZOOM).floor();
        let wanted = own * FAITHFUL_WIDTH / widths.fold(f64::INFINITY, f64::min);
        (wanted.min(most) > 1.01 * own).then(|| zoomed(width, height, wanted.ceil().min(most)))
    }

    /// Creates a blank map of `width` × `height` samples for shapes with these `names`, of which
    /// there may be up to [`ShapeMap::MAX_SHAPES`].
    pub fn new(width: u32, height: u32, names: Vec<ShapeName>) -> Self {
        Self::of_labels(
            LabelMap { width: width as usize, labels: vec![0; width as usize * height as usize] },
            names,
        )
    }

    /// Creates a map in which each sample is wholly covered by its shape. A label is an index into
    /// `names` plus one, and must not be higher.
    pub fn of_labels(map: LabelMap, names: Vec<ShapeName>) -> Self {
        Self { coverages: vec![255; map.labels.len()], map, names }
    }

    /// Paints the shape with the index `shape` over one row of samples, which starts at `x` and `y`
    /// and must lie inside the map. `coverages` has how much of each sample the shape covers, from
    /// 0 to 255.
    pub fn paint_row(&mut self, shape: usize, x: u32, y: u32, coverages: impl Iterator<Item = u8>) {
        self.paint(shape as Label + 1, y as usize * self.map.width + x as usize, coverages);
    }

    /// Paints the inside of `path`, which is in samples, as a new shape that has no name.
    pub(crate) fn add_path(&mut self, path: &BezPath) {
        self.names.push(ShapeName::default());
        let area = path.bounding_box().expand().intersect(self.bounds());
        for (y, row) in
            (area.y0 as u32..).zip(fill_path(path, area).chunks(area.width().max(1.0) as usize))
        {
            self.paint_row(self.names.len() - 1, area.x0 as u32, y, row.iter().copied());
        }
    }

    /// Removes all shapes from outside `path`, which is in samples.
    pub(crate) fn clip_to(&mut self, path: &BezPath) {
        self.paint(0, 0, fill_path(path, self.bounds()).into_iter().map(|inside| 255 - inside));
    }

    /// Returns the transform from the pixels of `picture` to samples.
    pub(crate) fn to_samples(&self, picture: Rect) -> Affine {
        Affine::scale_non_uniform(
            self.bounds().width() / picture.width(),
            self.bounds().height() / picture.height(),
        )
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.map.width as f64, self.map.height() as f64)
    }

    pub(crate) fn borders(&self) -> Vec<Border> {
        let excess = |sample: usize| f64::from(self.coverages[sample]) - (f64::from(HALF) - 0.5);
        self.map.borders(|first, second| excess(first) / (excess(first) + excess(second)))
    }

    fn paint(&mut self, label: Label, start: usize, coverages: impl Iterator<Item = u8>) {
        let samples = self.map.labels[start..].iter_mut().zip(&mut self.coverages[start..]);
        for ((own_label, own_coverage), coverage) in samples.zip(coverages) {
            let takes_over = coverage >= HALF;
            *own_label = if takes_over { label } else { *own_label };
            *own_coverage = if takes_over { coverage } else { (*own_coverage).min(255 - coverage) };
        }
    }
}

fn zoomed(width: u32, height: u32, zoom: f64) -> (u32, u32) {
    let samples = |length: u32| ((f64::from(length) * zoom).round() as u32).max(2);
    (samples(width), samples(height))
}
