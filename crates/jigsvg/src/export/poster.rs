//! Renders a poster: an image of the half-finished puzzle, for use as a link preview.
//!
//! `assemble` chooses the pieces that are shown in place, `scatter` lays the others around them,
//! and `draw` writes both as an SVG. The layout depends only on the cut and the seed, and not on
//! the game's progress.

mod assemble;
mod draw;
mod scatter;

use jigsvg_document::Artwork;
use jigsvg_geometry::{Cut, Matrix, Piece, Random};
use kurbo::{Point, Rect, Size};

use crate::{Error, ErrorKind, Limit, OpenOptions, Picture, Puzzle, Svg};

/// The minimum margin of table around the finished puzzle in a poster, as a fraction of the
/// puzzle's shorter side.
const MARGIN: f64 = 0.07;

/// The extra margin around the puzzle in a poster, in piece sides, since large pieces need more
/// room.
const MARGIN_IN_PIECES: f64 = 0.25;

/// The layout of a poster: which pieces it shows, and where. All lengths are in the picture's
/// pixels.
struct Scene<'a> {
    cut: &'a Cut,
    frame: Frame,
    /// The pieces that the poster shows at their solved positions, in ascending order.
    assembled: Vec<Piece>,
    /// The loose pieces that the poster shows, each with its transform from picture coordinates to
    /// table coordinates.
    loose: Vec<(Piece, Matrix)>,
}

/// The part of the table that a poster shows.
#[derive(Clone, Copy)]
struct Frame {
    /// The rectangle of the table that is visible in the poster.
    view: Rect,
    /// The bounding box of the finished puzzle, which is centred in the poster.
    space: Rect,
    /// The side of an average piece: the square root of the puzzle's bounding-box area per piece.
    piece_side: f64,
}

impl Puzzle {
    /// Renders an image of the puzzle half finished, with loose pieces around it, for use as a link
    /// preview.
    ///
    /// The image is opaque, and the table has the theme's colour. The layout comes from the
    /// puzzle's seed, so it does not depend on the game's progress. Most sites ask for 1200 × 630
    /// pixels.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::InvalidValue`] if `width` or `height` is 0.
    /// - [`ErrorKind::Limit`] if the poster, or the work of drawing it, exceeds a limit.
    /// - [`ErrorKind::DamagedPuzzle`] if a visible tile does not decode.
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
        let cut = self.document.game().cut();
        let frame = Frame::around(cut, size);
        let mut random = Random::new(self.document.seed());
        let assembled = assemble::half(cut, frame, &mut random);
        let loose = scatter::around(&assembled, cut, frame, &mut random);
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
    /// Returns the smallest frame with the aspect ratio of `poster` that contains the finished
    /// puzzle and a margin around it.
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

/// Returns a random point in `rect`.
fn point_in(rect: Rect, random: &mut Random) -> Point {
    Point::new(random.between(rect.x0, rect.x1), random.between(rect.y0, rect.y1))
}
