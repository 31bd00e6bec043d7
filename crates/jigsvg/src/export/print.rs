//! The picture at a real size as a PDF, to glue on a board or to cut out with scissors.
//!
//! `original` finds the best picture, `bleed` extends it past the border, `page` draws it and the
//! lines, and `pdf` writes the pages. All lengths are in millimetres, from a page's top left.

mod bleed;
mod original;
mod page;
mod paper;
mod pdf;

use jigsvg_document::BACKING;
use kurbo::{Affine, BezPath, Rect, Size};

use self::page::Page;
pub use self::paper::Paper;
use super::marks;
use super::offset::{Corners, offset};
use super::size::{INCH, MILLIMETRE};
#[cfg(doc)]
use crate::ErrorKind;
use crate::{Colour, CutLines, Error, OpenOptions, Puzzle, SheetSize};

/// The sides that a print may have. The longest fits, with its margins, in PDF's largest page.
const SHORTEST_SIDE: f64 = 10.0;
const LONGEST_SIDE: f64 = 5000.0;

/// The width of the marks, and of the lines to cut along.
const LINE_WIDTH: f64 = 0.2;

/// The width of the white under a line, which makes it show on a dark picture.
const HALO_WIDTH: f64 = 0.6;

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];

/// How to print a puzzle. By default it is for a board, with 3 mm of bleed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PrintOptions {
    /// How far the picture goes on past the border, from 0 to 6 mm. A sheet for scissors has none.
    pub bleed: f64,
    /// Makes it a sheet for scissors: one page of this paper, with the lines over the picture.
    pub paper: Option<Paper>,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self { bleed: 3.0, paper: None }
    }
}

impl PrintOptions {
    /// Sets [`bleed`](#structfield.bleed).
    #[must_use]
    pub fn bleed(self, bleed: f64) -> Self {
        Self { bleed, ..self }
    }

    /// Sets [`paper`](#structfield.paper).
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper: Some(paper), ..self }
    }
}

/// A PDF, and what to know before printing it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Print {
    /// The file.
    pub pdf: Vec<u8>,
    /// The picture's pixels for each inch, along the side that has fewer. Under 150 looks blurred.
    pub dpi: f64,
    /// Whether [`OpenOptions::picture`](OpenOptions#structfield.picture) looks unlike the picture
    /// in the puzzle's tiles. It is printed all the same, since it may be retouched.
    pub is_other_picture: bool,
}

impl std::fmt::Debug for Print {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Print({} bytes, {:.0} dpi)", self.pdf.len(), self.dpi)
    }
}

impl Puzzle {
    /// A PDF of the picture at `size` with bleed and registration marks, and on a second page the
    /// cut at the same place. With a [`Paper`], it is a sheet for scissors instead.
    ///
    /// A puzzle's tiles may be shrunk. Give the original as [`OpenOptions::picture()`] to print that.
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
    /// [`ErrorKind::InvalidValue`] if the size or the bleed is out of range, if the size does not fit
    /// the paper, or if the original has other proportions than the puzzle. Otherwise as
    /// [`Puzzle::pieces`], or as [`Source::from_bytes`](crate::Source::from_bytes) for the original.
    pub fn print(
        &self,
        size: &SheetSize,
        options: &PrintOptions,
        open: &OpenOptions,
    ) -> Result<Print, Error> {
        let lines = CutLines::new(self, size).marks(options.paper.is_none());
        let sides = Size::from(lines.size());
        check(sides, options.bleed)?;
        let (page, bleed) = match options.paper {
            Some(paper) => (paper.page_for(sides)?, 0.0),
            None => (lines.page(MILLIMETRE), options.bleed),
        };
        let trim = Rect::from_center_size(page.to_rect().center(), sides);

        let (picture, is_other_picture) = self.best_picture(sides, open)?;
        let picture = self.concealed(picture).flatten(Colour(BACKING));
        let pixel = Size::new(
            sides.width / f64::from(picture.width()),
            sides.height / f64::from(picture.height()),
        );
        // Whole pixels are added, so those of the picture itself fill the trim exactly.
        let [across, down] = [pixel.width, pixel.height].map(|length| (bleed / length).ceil());
        let picture = bleed::extend(&picture, across as u32, down as u32, &open.limits)?;
        let place = trim.inflate(across * pixel.width, down * pixel.height);

        let shape = lines.scale(MILLIMETRE).then_translate(trim.origin().to_vec2())
            * lines.cut.shape().path();
        let clip: BezPath = offset(&shape, bleed, Corners::Sharp).into_iter().flatten().collect();
        let mut front = Page::new(page);
        front.picture(place, &clip);
        let pages = match options.paper {
            Some(_) => vec![for_scissors(front, &lines, trim)],
            None => for_board(front, &lines),
        };
        let boxes = pdf::Boxes { page, trim, bleed: trim.inflate(bleed, bleed) };
        let pdf = pdf::write(pages, boxes, &picture)?;
        Ok(Print { pdf, dpi: INCH.1 / pixel.max_side(), is_other_picture })
    }
}

fn check(sides: Size, bleed: f64) -> Result<(), Error> {
    if sides.min_side() < SHORTEST_SIDE || sides.max_side() > LONGEST_SIDE {
        return Err(Error::invalid(format!(
            "{:.1}x{:.1}mm cannot be printed; give a size whose sides are from {SHORTEST_SIDE} to {LONGEST_SIDE} mm",
            sides.width, sides.height
        )));
    }
    if !(0.0..=marks::CLEARANCE).contains(&bleed) {
        return Err(Error::invalid(format!(
            "a bleed of {bleed} mm is out of range; give one from 0 to {} mm, where the marks start",
            marks::CLEARANCE
        )));
    }
    Ok(())
}

/// The picture's page with the marks, and a page with the marks and the laser's lines.
fn for_board(mut front: Page, lines: &CutLines) -> Vec<Page> {
    let mut back = Page::new(lines.page(MILLIMETRE));
    for layer in lines.layers(MILLIMETRE) {
        if layer.name == marks::LAYER {
            front.stroke(&layer.paths, BLACK, LINE_WIDTH);
            back.stroke(&layer.paths, BLACK, LINE_WIDTH);
        } else {
            back.stroke(&layer.paths, layer.colour.rgb(), LINE_WIDTH);
        }
    }
    vec![front, back]
}

/// The picture's page with the lines over it.
fn for_scissors(mut front: Page, lines: &CutLines, trim: Rect) -> Page {
    let onto_page = Affine::translate(trim.origin().to_vec2());
    let paths = lines.layers(MILLIMETRE).into_iter().flat_map(|layer| layer.paths);
    let paths: Vec<_> = paths.map(|path| onto_page * path).collect();
    front.stroke(&paths, WHITE, HALO_WIDTH);
    front.stroke(&paths, BLACK, LINE_WIDTH);
    front
}
