//! A picture of a half-finished table, to show where a link to the puzzle is shared.
//!
//! `assemble` chooses the pieces that lie in place, `strew` lays the others around them, and `draw`
//! writes both as an SVG. Only the cut and the seed count, and not how far the game has come.

mod assemble;
mod draw;
mod strew;

use jigsvg_document::Artwork;
use jigsvg_geometry::{Cut, Matrix, Piece, Random};
use kurbo::{Point, Rect, Size};

use crate::{Error, ErrorKind, Limit, OpenOptions, Picture, Puzzle, Svg};

/// The least table that shows beside the picture's space, as a share of the space's shorter side.
const MARGIN: f64 = 0.07;

/// What is added to that margin, in pieces, since large pieces need more room.
const MARGIN_IN_PIECES: f64 = 0.25;

/// What a poster shows. All lengths are in the picture's pixels.
struct Scene<'a> {
    cut: &'a Cut,
    frame: Frame,
    /// The pieces that lie in place, in ascending order.
    assembled: Vec<Piece>,
    /// The other pieces that show, each with its matrix from the picture to the table.
    loose: Vec<(Piece, Matrix)>,
}

/// The part of the table that a poster shows.
#[derive(Clone, Copy)]
struct Frame {
    /// All that shows.
    view: Rect,
    /// The box around the finished puzzle, in the middle of the view.
    space: Rect,
    /// The side of a square as large as one piece's share of the space.
    piece_side: f64,
}

impl Puzzle {
    /// A picture of the puzzle half finished, with loose pieces around it, for a link's preview.
    ///
    /// It is opaque, and its table has the theme's colour. The puzzle's seed lays it out, so it is
    /// the same however far the puzzle has been played. Most sites ask for 1200 × 630.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::InvalidValue`] if `width` or `height` is 0.
    /// - [`ErrorKind::Limit`] if the poster, or the work of drawing it, is past a limit.
    /// - [`ErrorKind::DamagedPuzzle`] if a tile that shows does not decode.
    /// - [`ErrorKind::LinkedPicture`] if the puzzle links to a picture that cannot be drawn.
    pub fn poster(&self, width: u32, height: u32, options: &OpenOptions) -> Result<Picture, Error> {
        if width == 0 || height == 0 {
            let message =
                format!("a poster of {width}x{height} has no pixels; give it a size like 1200x630");
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        let pixels = u64::from(width) * u64::from(height);
        options.limits.check(Limit::OutputPixels, pixels)?;

        let size = Size::new(width.into(), height.into());
        let cut = self.document.game.cut();
        let frame = Frame::around(cut, size);
        let mut random = Random::new(self.document.seed());
        let assembled = assemble::half(cut, frame, &mut random);
        let loose = strew::around(&assembled, cut, frame, &mut random);
        let scene = Scene { cut, frame, assembled, loose };

        let text = draw::svg(&scene, &self.artwork, self.document.look.theme.table_colour(), size);
        let svg = Svg::parse(text, &self.with_own_folder(options)).map_err(|error| {
            match (&self.artwork, error.kind()) {
                (Artwork::Tiles(_), ErrorKind::LinkedPicture) => Error::new(
                    ErrorKind::DamagedPuzzle,
                    "the puzzle is damaged: a tile does not decode; verify the puzzle to find it",
                ),
                _ => error,
            }
        })?;
        svg.render_sized(width, height)
    }
}

impl Frame {
    /// The closest view in the proportions of `poster` that holds the space and its margin.
    fn around(cut: &Cut, poster: Size) -> Self {
        let boxes = (0..cut.piece_count()).map(|piece| cut.bounds(piece));
        let space = boxes.fold(cut.bounds(0), |all, one| all.union(one));
        let piece_side = (space.area() / f64::from(cut.piece_count())).sqrt();
        let margin = MARGIN * space.size().min_side() + MARGIN_IN_PIECES * piece_side;
        let needed = space.inflate(margin, margin);
        let zoom_out = (needed.width() / poster.width).max(needed.height() / poster.height);
        Self { view: Rect::from_center_size(space.center(), poster * zoom_out), space, piece_side }
    }
}

/// A random point in `rect`.
fn point_in(rect: Rect, random: &mut Random) -> Point {
    Point::new(random.between(rect.x0, rect.x1), random.between(rect.y0, rect.y1))
}
