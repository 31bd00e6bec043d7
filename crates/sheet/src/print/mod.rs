//! The picture as a PDF at a physical size, to glue on a board or to cut out with scissors.
//!
//! `bleed` extends the picture past the border, `page` draws the picture and the lines, and `pdf`
//! writes the pages. All lengths are in millimetres, from a page's top left.

mod bleed;
mod page;
mod paper;
mod pdf;

use jigsvg_document::BACKING;
use jigsvg_input::option::{INCH, MILLIMETRE};
use jigsvg_input::{Error, Limits};
use jigsvg_maker::conceal::concealed_outside;
use jigsvg_maker::material::check_proportions;
use jigsvg_render::{Colour, Picture};
use kurbo::{Affine, BezPath, Rect, Size};

use self::page::Page;
pub use self::paper::Paper;
use crate::offset::{Corners, offset};
use crate::{Sheet, marks};

/// The minimum length of a printed puzzle's side, in millimetres.
const SHORTEST_SIDE: f64 = 10.0;
/// The maximum length of a printed puzzle's side, in millimetres. With its margins, this fits PDF's
/// largest page.
const LONGEST_SIDE: f64 = 5000.0;

/// The stroke width of printed registration marks and cut lines, in millimetres.
const LINE_WIDTH: f64 = 0.2;

/// The width, in millimetres, of the white stroke under a printed cut line, which makes the line
/// visible on a dark picture.
const HALO_WIDTH: f64 = 0.6;

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];

/// The options for printing a puzzle. The default is a print to glue on a board, with 3 mm of
/// bleed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PrintOptions {
    /// The distance that the printed picture extends past the puzzle's border, from 0 to 6 mm. It
    /// is ignored for a sheet to cut with scissors.
    pub bleed: f64,
    /// If set, the print is a sheet to cut with scissors: one page of this paper size, with the cut
    /// lines drawn over the picture.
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

impl Sheet<'_> {
    /// Returns the puzzle's size in millimetres. Fails if that size cannot be printed with `options`.
    pub fn check_print(&self, options: &PrintOptions) -> Result<Size, Error> {
        check_proportions(&self.size, self.cut.size())?;
        let sides = self.sides(MILLIMETRE);
        check(sides, options.bleed)?;
        options.paper.map(|paper| paper.page_for(sides)).transpose().map(|_| sides)
    }

    /// Returns the PDF, and its resolution in pixels per inch. `picture` is the puzzle's whole
    /// picture, at any resolution. Fails as [`Self::check_print`] does.
    pub fn print(
        &self,
        picture: Picture,
        options: &PrintOptions,
        limits: &Limits,
    ) -> Result<(Vec<u8>, f64), Error> {
        let (sides, lines) =
            (self.check_print(options)?, Self { has_marks: options.paper.is_none(), ..*self });
        let (page, bleed) = match options.paper {
            Some(paper) => (paper.page_for(sides)?, 0.0),
            None => (lines.page(MILLIMETRE), options.bleed),
        };
        let trim = Rect::from_center_size(page.to_rect().center(), sides);

        let picture = concealed_outside(self.cut, picture).flatten(Colour(BACKING));
        let pixel = Size::new(
            sides.width / f64::from(picture.width()),
            sides.height / f64::from(picture.height()),
        );
        // Round the bleed up to whole pixels, so that the picture's own pixels fill the trim box
        // exactly.
        let [across, down] = [pixel.width, pixel.height].map(|length| (bleed / length).ceil());
        let picture = bleed::extend(&picture, across as u32, down as u32, limits)?;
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
        let boxes = pdf::PageBoxes { page, trim, bleed: trim.inflate(bleed, bleed) };
        let pdf = pdf::write(pages, boxes, &picture)?;
        Ok((pdf, INCH.1 / pixel.max_side()))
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

/// Returns the two pages of a print to glue on a board: the picture's page `front` with
/// registration marks added, and a page with the same marks and the cut lines.
fn for_board(mut front: Page, lines: &Sheet<'_>) -> Vec<Page> {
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

/// Returns the picture's page `front` with the cut lines drawn over the picture, for cutting with
/// scissors.
fn for_scissors(mut front: Page, lines: &Sheet<'_>, trim: Rect) -> Page {
    let onto_page = Affine::translate(trim.origin().to_vec2());
    let paths = lines.layers(MILLIMETRE).into_iter().flat_map(|layer| layer.paths);
    let paths: Vec<_> = paths.map(|path| onto_page * path).collect();
    front.stroke(&paths, WHITE, HALO_WIDTH);
    front.stroke(&paths, BLACK, LINE_WIDTH);
    front
}
