//! Cut lines for a laser. Each edge is drawn once, since outlining every piece would burn it twice.

use jigsvg_geometry::Cut;
use kurbo::{Affine, BezPath, Shape, Size, Vec2};

use super::paths::{self, Layer, Pen};
use super::size::{MILLIMETRE, Unit};
use super::{dxf, marks};
use crate::{Error, Options, Puzzle, SheetSize};

/// A cut with no picture is made for one of this many pixels.
const NOMINAL_PIXELS: f64 = 24e6;

/// A cut at a real size, to write for a laser cutter.
///
/// ```
/// use jigsvg::{CutLines, Options};
///
/// let lines = CutLines::without_picture(&"300x200mm".parse()?, &Options::default().pieces(96))?;
/// assert!(lines.narrowest_neck().is_some_and(|neck| neck.width > 2.0));
/// assert!(lines.marks(true).to_dxf().contains("$INSUNITS"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CutLines {
    pub(super) cut: Cut,
    size: SheetSize,
    has_marks: bool,
}

impl CutLines {
    /// The cut of `puzzle`. It is stretched if `size` has other proportions than the picture.
    pub fn new(puzzle: &Puzzle, size: &SheetSize) -> Self {
        Self { cut: puzzle.document.game.cut().clone(), size: *size, has_marks: false }
    }

    /// A new cut, for a puzzle that has no picture. Only the options of the cut count.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidValue`](crate::ErrorKind::InvalidValue) if the size has no height, and
    /// otherwise as [`Puzzle::cut`].
    pub fn without_picture(size: &SheetSize, options: &Options) -> Result<Self, Error> {
        let height = size.height.ok_or_else(|| {
            Error::invalid("without a puzzle the size needs a height too, as in 300x200mm")
        })?;
        let scale = (NOMINAL_PIXELS / (size.width * height)).sqrt();
        let pixels = ((size.width * scale).ceil() as u32, (height * scale).ceil() as u32);
        let cut = jigsvg_maker::cut_size(pixels, None, options)?;
        Ok(Self { cut, size: *size, has_marks: false })
    }

    /// Sets whether the files have the registration marks of a print, and its margin of 15 mm.
    #[must_use]
    pub fn marks(self, has_marks: bool) -> Self {
        Self { has_marks, ..self }
    }

    /// The puzzle's width and height in millimetres, without any margin.
    pub fn size(&self) -> (f64, f64) {
        self.sides(MILLIMETRE).into()
    }

    /// An SVG in the size's unit: each edge once, in long unfilled hairlines, and the border last.
    pub fn to_svg(&self) -> String {
        let unit = self.size.unit;
        format!("{}\n", paths::to_svg(&self.layers(unit), self.page(unit), unit))
    }

    /// The same lines as a DXF of polylines, in millimetres.
    pub fn to_dxf(&self) -> String {
        dxf::write(&self.layers(MILLIMETRE), self.page(MILLIMETRE))
    }

    /// The matrix from the picture's pixels to `unit`, with the puzzle's corner as the origin.
    pub(super) fn scale(&self, unit: Unit) -> Affine {
        let (sides, picture) = (self.sides(unit), self.cut.picture());
        Affine::scale_non_uniform(sides.width / picture.width(), sides.height / picture.height())
    }

    /// The size of the puzzle with its margin.
    pub(super) fn page(&self, unit: Unit) -> Size {
        self.sides(unit) + 2.0 * self.corner(unit).to_size()
    }

    /// Where the puzzle's corner lies on the page.
    pub(super) fn corner(&self, unit: Unit) -> Vec2 {
        Vec2::splat(if self.has_marks { marks::MARGIN / unit.1 } else { 0.0 })
    }

    /// Every line on the page, in the order of cutting.
    pub(super) fn layers(&self, unit: Unit) -> Vec<Layer> {
        let layer = |name, colour, scale: Affine, paths: Vec<BezPath>| {
            let to_page = scale.then_translate(self.corner(unit));
            Layer { name, colour, paths: paths.into_iter().map(|path| to_page * path).collect() }
        };
        let edges = self.cut.inner_lines().split().map(|stroke| stroke.path()).collect();
        // The outside comes last: once it is cut, the sheet no longer holds the puzzle still.
        let mut border: Vec<_> = self.cut.shape().split().map(|outline| outline.path()).collect();
        border.sort_by_key(|outline| outline.area() > 0.0);

        let mut layers = Vec::new();
        if self.has_marks {
            let marks = marks::around(self.sides(MILLIMETRE));
            layers.push(layer(marks::LAYER, Pen::Green, Affine::scale(1.0 / unit.1), marks));
        }
        layers.push(layer("edges", Pen::Blue, self.scale(unit), edges));
        layers.push(layer("border", Pen::Red, self.scale(unit), border));
        layers
    }

    fn sides(&self, unit: Unit) -> Size {
        self.size.sides(&self.cut) * (self.size.unit.1 / unit.1)
    }
}

impl SheetSize {
    /// The SVG of [`CutLines::without_picture`] at this size.
    ///
    /// # Errors
    ///
    /// As [`CutLines::without_picture`].
    pub fn cut_lines(&self, options: &Options) -> Result<String, Error> {
        Ok(CutLines::without_picture(self, options)?.to_svg())
    }
}

impl Puzzle {
    /// An SVG for a laser cutter: each edge once, in long unfilled hairlines, and the border last.
    ///
    /// The cut is stretched if `size` has other proportions than the picture. [`CutLines`] also
    /// gives registration marks and DXF.
    pub fn cut_lines(&self, size: &SheetSize) -> String {
        CutLines::new(self, size).to_svg()
    }
}
