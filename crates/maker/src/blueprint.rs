//! The part of making a puzzle that needs only the picture's size, and none of its pixels.

use jigsvg_document::{Document, Text, USUAL_ASPECT};
use jigsvg_game::{Board, Game, Rules};
use jigsvg_geometry::{Cut, Shape};

use crate::cutting::{check_count, cutter};
use crate::{Error, Framing, Layout, Options, id, restyle};

/// The least side length that the snap distance of an SVG's shapes is a fraction of, as a fraction
/// of the picture's longer side. A map's typical piece is tiny, and its large pieces must snap too.
const LEAST_SNAP_SIDE: f64 = 0.05;

/// The options, the framing and any shape of a puzzle. A browser cuts and lays out a puzzle from
/// these while the picture decodes, and gives the puzzle its id afterwards.
#[derive(Debug)]
pub struct Blueprint {
    pub(crate) options: Options,
    pub(crate) framing: Framing,
    pub(crate) shape: Option<Shape>,
}

impl Blueprint {
    /// Fails if an option is out of range, or if a cropped picture is to be linked.
    pub fn new(framing: Framing, shape: Option<Shape>, options: &Options) -> Result<Self, Error> {
        options.check()?;
        if framing.is_cropped() && options.link.is_some() {
            return Err(Error::invalid(
                "a linked picture would still have what is cropped away; crop the picture's own file, or leave out the link",
            ));
        }
        Ok(Self { options: options.clone(), framing, shape })
    }

    /// Returns the picture's width and height in pixels, after any shrinking.
    pub fn size(&self) -> (u32, u32) {
        self.framing.size
    }

    /// Makes the cut, but ignores the shape, the figures, the real size and the options that steer
    /// the cut. A program that calls only this is much smaller.
    pub fn cut_plain(&self) -> Result<Cut, Error> {
        let (width, height) = self.size();
        let cut = cutter(self.size(), &self.options)?.cut_plain(width, height, None)?;
        check_count(&cut, &self.options)?;
        Ok(cut)
    }

    /// Creates a new game from `cut`, which must match the picture's size, and lays out its pieces.
    /// The game has no id until [`identify`](crate::identify) is called.
    ///
    /// `board` says what a piece does when dropped near its solved position, unless the options set
    /// that. Fails as [`restyle`] does.
    pub fn lay_out(&self, cut: Cut, board: Option<Board>) -> Result<Document, Error> {
        let options = &self.options;
        // With the solved layout, a snapping board would count every piece as done from the start.
        let usual = if options.layout == Layout::Solved { Board::Free } else { Board::Snap };
        let board = board.unwrap_or(usual);
        let least_side = options
            .shapes
            .as_ref()
            .map_or(0.0, |_| LEAST_SNAP_SIDE * cut.picture().size().max_side());
        // Convert the snap distance to pixels. Rounding up to hundredths keeps it short in the
        // metadata, and never zero.
        let snap = (options.snap * cut.side().max(least_side) * 100.0).ceil() / 100.0;
        let game = Game::new(cut, Rules { turns: options.rotation.turns, snap, board });
        let prefix = options.id_prefix.clone().unwrap_or_default();
        let mut document =
            Document::new(game, Text::default(), String::new(), prefix, self.record());
        if options.layout == Layout::Scattered {
            document.session.scatter(options.seed, USUAL_ASPECT);
            document.session.forget_moves();
        }
        restyle(&mut document, options)?;
        if (self.shape.is_some() || options.shapes.is_some()) && options.link.is_none() {
            document.mark_concealed();
        }
        Ok(document)
    }

    /// Returns whether `saved` was made from the picture with this hash, and from the same shape and
    /// options, even by a version of jigsvg that cuts them differently.
    pub fn recognises(&self, saved: &Document, picture_hash: u64) -> bool {
        let cut = saved.game().cut();
        let fits = |shape: &Shape| self.options.shapes.is_some() || shape.is_shape_of(cut);
        saved.id() == id::hash(picture_hash, &self.record(), cut)
            && self.shape.as_ref().is_none_or(fits)
    }

    fn record(&self) -> serde_json::Value {
        id::record(&self.options, &self.framing, self.shape.is_some())
    }
}
