//! Exports cut lines for a laser cutter. Each edge is drawn once, since outlining every piece would
//! burn shared edges twice.

use jigsvg_geometry::{Cut, Material};
use jigsvg_input::option::{MILLIMETRE, Unit};
use jigsvg_maker::{Recipe, material};
use kurbo::{Affine, BezPath, Shape, Size, Vec2};

use super::paths::{self, Layer, LayerColour};
use super::{dxf, marks, route};
use crate::{Error, Options, Puzzle, SheetSize};

/// A puzzle's cut at a physical size, which can be written as SVG or DXF for a laser cutter.
///
/// ```
/// use jigsvg::{CutLines, Options};
///
/// let lines = CutLines::without_picture(&"300x200mm".parse()?, &Options::default().pieces(96))?;
/// assert!(lines.verify().is_right());
/// assert!(lines.narrowest_neck().is_some_and(|neck| neck.width > 2.0));
/// assert!(lines.marks(true).to_dxf().contains("$INSUNITS"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CutLines {
    pub(crate) cut: Cut,
    /// How the cut was made, with the kerf and the least neck that apply.
    pub(crate) recipe: Recipe,
    pub(crate) size: SheetSize,
    has_marks: bool,
}

impl CutLines {
    /// Creates the cut lines of `puzzle` at the physical `size`. A size that would stretch the
    /// picture by more than 2% is reduced to the picture's proportions.
    pub fn new(puzzle: &Puzzle, size: &SheetSize) -> Self {
        Self::of_cut(puzzle.document.game().cut(), Recipe::of(&puzzle.document), size)
    }

    pub(crate) fn of_cut(cut: &Cut, recipe: Recipe, size: &SheetSize) -> Self {
        Self { cut: cut.clone(), recipe, size: *size, has_marks: false }
    }

    /// Generates a new cut that holds at the physical `size`, for a puzzle that has no picture.
    /// Only the options that affect the pieces' outlines are used, with the kerf and the least
    /// neck.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidValue`](crate::ErrorKind::InvalidValue) if the size has no height, and
    /// otherwise as [`Puzzle::cut`].
    pub fn without_picture(size: &SheetSize, options: &Options) -> Result<Self, Error> {
        let cut = jigsvg_maker::cut_blank(size, options)?;
        Ok(Self { cut, recipe: Recipe::of_blank(options), size: *size, has_marks: false })
    }

    /// Sets whether the exported files include the same registration marks and 15 mm margin as a
    /// print of the puzzle.
    #[must_use]
    pub fn marks(self, has_marks: bool) -> Self {
        Self { has_marks, ..self }
    }

    /// Returns the puzzle's width and height in millimetres, without any margin.
    pub fn size(&self) -> (f64, f64) {
        self.sides(MILLIMETRE).into()
    }

    /// Returns the total length of the lines that are cut, in millimetres.
    pub fn length(&self) -> f64 {
        paths::length(
            &[self.cut.inner_lines(), self.cut.shape()]
                .map(|lines| self.scale(MILLIMETRE) * lines.path()),
        )
    }

    /// Returns the cut lines as an SVG, in the unit that the size was given in. Each edge is drawn
    /// once, as part of a long unfilled hairline, and the border comes last.
    pub fn to_svg(&self) -> String {
        let unit = self.size.unit;
        format!("{}\n", paths::to_svg(&self.layers(unit), self.page(unit), unit))
    }

    /// Returns the cut lines as a DXF file of polylines, in millimetres.
    pub fn to_dxf(&self) -> String {
        dxf::write(&self.layers(MILLIMETRE), self.page(MILLIMETRE))
    }

    pub(crate) fn material(&self) -> Material {
        self.recipe.options.material(&self.size, self.cut.size())
    }

    /// Returns the transform from the picture's pixels to the physical `unit`, with the puzzle's
    /// top left corner as the origin.
    pub(super) fn scale(&self, unit: Unit) -> Affine {
        let (sides, picture) = (self.sides(unit), self.cut.picture());
        Affine::scale_non_uniform(sides.width / picture.width(), sides.height / picture.height())
    }

    /// Returns the size of the page in `unit`: the puzzle plus any margin for registration marks.
    pub(super) fn page(&self, unit: Unit) -> Size {
        self.sides(unit) + 2.0 * self.corner(unit).to_size()
    }

    /// Returns the offset of the puzzle's top left corner from the page's, in `unit`.
    pub(super) fn corner(&self, unit: Unit) -> Vec2 {
        Vec2::splat(if self.has_marks { marks::MARGIN / unit.1 } else { 0.0 })
    }

    /// Returns every line on the page in `unit`, as layers in cutting order: any registration
    /// marks, the inner edges, and then the border.
    pub(super) fn layers(&self, unit: Unit) -> Vec<Layer> {
        let layer = |name, colour, scale: Affine, paths: Vec<BezPath>| {
            let to_page = scale.then_translate(self.corner(unit));
            Layer { name, colour, paths: paths.into_iter().map(|path| to_page * path).collect() }
        };
        let edges = self.cut.inner_lines().split().map(|stroke| stroke.path()).collect();
        // Cut the outer border last, since after that the sheet no longer holds the puzzle still.
        let border = self.cut.shape().split().map(|outline| outline.path());
        let (outer, holes) = border.partition(|outline| outline.area() > 0.0);
        let [edges, holes, outer] = route::in_turn([edges, holes, outer]);

        let mut layers = Vec::new();
        if self.has_marks {
            let marks = marks::around(self.sides(MILLIMETRE));
            layers.push(layer(
                marks::LAYER,
                LayerColour::Green,
                Affine::scale(1.0 / unit.1),
                marks,
            ));
        }
        layers.push(layer("edges", LayerColour::Blue, self.scale(unit), edges));
        layers.push(layer("border", LayerColour::Red, self.scale(unit), [holes, outer].concat()));
        layers
    }

    fn sides(&self, unit: Unit) -> Size {
        material::sides(&self.size, self.cut.size()) * (self.size.unit.1 / unit.1)
    }
}

impl Puzzle {
    /// Returns the puzzle's cut as an SVG for a laser cutter. Each edge is drawn once, as part of a
    /// long unfilled hairline, and the border comes last.
    ///
    /// The size is that of [`CutLines::new`]. [`CutLines`] also offers registration marks and DXF.
    pub fn cut_lines(&self, size: &SheetSize) -> String {
        CutLines::new(self, size).to_svg()
    }

    /// Returns the real size that the puzzle was cut for, or `None` if it was cut for a screen.
    pub fn real_size(&self) -> Option<SheetSize> {
        Recipe::of(&self.document).options.size
    }
}
