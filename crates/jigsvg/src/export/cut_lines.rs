//! Exports cut lines for a laser cutter.

use jigsvg_geometry::{Cut, Material};
use jigsvg_input::option::MILLIMETRE;
use jigsvg_maker::Recipe;
use jigsvg_sheet::Sheet;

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
        self.sheet().sides(MILLIMETRE).into()
    }

    /// Returns the total length of the lines that are cut, in millimetres.
    pub fn length(&self) -> f64 {
        self.sheet().length()
    }

    /// Returns the cut lines as an SVG, in the unit that the size was given in. Each edge is drawn
    /// once, as part of a long unfilled hairline, and the border comes last.
    pub fn to_svg(&self) -> String {
        self.sheet().to_svg()
    }

    /// Returns the cut lines as a DXF file of polylines, in millimetres.
    pub fn to_dxf(&self) -> String {
        self.sheet().to_dxf()
    }

    pub(super) fn sheet(&self) -> Sheet<'_> {
        Sheet { cut: &self.cut, size: self.size, has_marks: self.has_marks }
    }

    pub(crate) fn material(&self) -> Material {
        self.recipe.options.material(&self.size, self.cut.size())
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
