//! Exports the picture as a PDF at a physical size, to glue on a board or to cut out with scissors.

mod original;

use jigsvg_geometry::Cut;
use jigsvg_sheet::{PrintOptions, Sheet};

use crate::{Error, OpenOptions, Puzzle, SheetSize};
#[cfg(doc)]
use crate::{ErrorKind, Paper};

/// A printable PDF of a puzzle, with the facts about its quality to check before printing.
#[derive(Clone)]
#[non_exhaustive]
pub struct Print {
    /// The bytes of the PDF file.
    pub pdf: Vec<u8>,
    /// The printed picture's resolution in pixels per inch, along the axis where it is lower. A
    /// print under 150 looks blurred.
    pub dpi: f64,
    /// Whether the original in [`OpenOptions::picture`](OpenOptions#structfield.picture) looks
    /// different from the picture in the puzzle's tiles. The original is printed anyway, since it
    /// may have been retouched.
    pub is_other_picture: bool,
}

impl std::fmt::Debug for Print {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Print({} bytes, {:.0} dpi)", self.pdf.len(), self.dpi)
    }
}

impl Puzzle {
    /// Returns a PDF with the picture at `size`, with bleed and registration marks, and a second
    /// page with the cut lines at the same position. If `options` has a [`Paper`], the PDF is
    /// instead a single sheet to cut with scissors.
    ///
    /// A puzzle's tiles may have been shrunk. To print at full resolution, pass the original
    /// picture as [`OpenOptions::picture()`].
    ///
    /// ```
    /// use jigsvg::{OpenOptions, Paper, PrintOptions};
    ///
    /// # let photo = jigsvg::Picture::from_rgba(120, 80, vec![200; 120 * 80 * 4])?;
    /// # let puzzle = jigsvg::Puzzle::cut(photo, &jigsvg::Options::default().grid(3, 2))?;
    /// let open = OpenOptions::default();
    /// let board = puzzle.print(&"300mm".parse()?, &PrintOptions::default(), &open)?;
    /// assert!(board.pdf.starts_with(b"%PDF") && board.dpi < 150.0);
    ///
    /// let scissors = PrintOptions::default().paper(Paper::A4);
    /// puzzle.print(&Paper::A4.fit(&puzzle), &scissors, &open)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidValue`] if the size or the bleed is out of range, if the size does not
    /// fit the paper, or if its aspect ratio or the original's differs from the puzzle's. Otherwise
    /// as [`Puzzle::pieces`], or as [`Source::from_bytes`](crate::Source::from_bytes) for the
    /// original.
    pub fn print(
        &self,
        size: &SheetSize,
        options: &PrintOptions,
        open: &OpenOptions,
    ) -> Result<Print, Error> {
        let sheet = Sheet { cut: self.document.game().cut(), size: *size, has_marks: false };
        let (picture, is_other_picture) = self.best_picture(sheet.check_print(options)?, open)?;
        let (pdf, dpi) = sheet.print(picture, options, &open.limits)?;
        Ok(Print { pdf, dpi, is_other_picture })
    }
}

#[doc(hidden)]
impl AsRef<Cut> for Puzzle {
    fn as_ref(&self) -> &Cut {
        self.document.game().cut()
    }
}
