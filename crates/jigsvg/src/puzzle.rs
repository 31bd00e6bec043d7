use std::path::{Path, PathBuf};

use jigsvg_document::{Artwork, Document, DocumentError, Drawing, Opened};
use jigsvg_geometry::{Cut, Shape};
use jigsvg_input::{file, text};
use jigsvg_maker::Maker;

use crate::{
    Area, Clock, Error, ErrorKind, Limits, Mask, Matrix, OpenOptions, Options, Source, tiles,
};

/// The game as a script, built from `crates/player` by `cargo xtask player`.
const PLAYER: &str = include_str!("../assets/player.js");

/// A cut picture, and where its pieces lie.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) document: Document,
    pub(crate) artwork: Artwork,
    player: bool,
    folder: Option<PathBuf>,
    /// Words for each element that an author added to the file that it was read from.
    pub(crate) additions: Vec<String>,
}

/// Joined pieces, and where they lie.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// The region's pieces, in ascending order. Pieces count from 0, row by row in a grid.
    pub pieces: Vec<u32>,
    /// The matrix that takes the picture's coordinates to the table's.
    pub matrix: Matrix,
}

impl Puzzle {
    /// Cuts a [`Picture`](crate::Picture) or an [`Svg`](crate::Svg). Transparency becomes white.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::InvalidValue`] if an option is out of range, the picture has no pixels, or the
    ///   pieces leave no room for the figures.
    /// - [`ErrorKind::TooManyPieces`] if the picture has no room for the pieces.
    /// - [`ErrorKind::Limit`] if the pieces or the pixels are past a limit.
    pub fn cut(picture: impl Into<Source>, options: &Options) -> Result<Self, Error> {
        Self::make(picture.into(), None, options)
    }

    /// Cuts the part of a picture that `mask`, stretched over it, leaves more than half opaque.
    /// The puzzle holds no pixel of the rest.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::BadShape`] if that part is empty or in several parts, and otherwise as
    /// [`Puzzle::cut`].
    pub fn cut_to_shape(
        picture: impl Into<Source>,
        mask: &Mask,
        options: &Options,
    ) -> Result<Self, Error> {
        let shape = jigsvg_maker::mask::trace(mask, &options.limits)?;
        Self::make(picture.into(), Some(shape), options)
    }

    /// Reads a puzzle file, or the page that [`Puzzle::to_html`] writes.
    ///
    /// The puzzle remembers the file's [`folder`](Self::folder), and finds a linked picture there.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Read`] if the file cannot be read, [`ErrorKind::Corrupt`] if its bytes are not
    /// valid text, and otherwise as [`Puzzle::parse`]. The error names the file.
    pub fn open(path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = file::read(path, limits).and_then(|bytes| decode(&bytes, limits));
        let puzzle = text
            .and_then(|text| Self::parse(&text, limits))
            .map_err(|error| error.in_file(path))?;
        let folder =
            std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.to_owned()));
        Ok(Self { folder, ..puzzle })
    }

    /// Reads a puzzle file's text. Any script in it is dropped for the current player, and so is
    /// any element that an author has added.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::NotAPuzzle`] if jigsvg did not write the text.
    /// - [`ErrorKind::DamagedPuzzle`] if it has lost a part, or cannot be played.
    /// - [`ErrorKind::NewerPuzzle`] if it is in a later format.
    /// - [`ErrorKind::Limit`] if it is past a limit.
    pub fn parse(text: &str, limits: &Limits) -> Result<Self, Error> {
        let open = |drawing: Drawing<'_, '_>| {
            let opened = drawing.clone().open()?;
            Ok((drawing.additions(text, &opened), opened))
        };
        let (additions, Opened { mut document, mut artwork, has_script }) =
            Drawing::read(text, limits, open).flatten()?;
        document.translate();
        tiles::conceal_older(&mut document, &mut artwork, limits);
        Ok(Self { document, artwork, player: has_script, folder: None, additions })
    }

    /// The text of the puzzle's SVG file.
    pub fn to_svg(&self) -> String {
        self.document.to_svg(&self.artwork, self.player.then_some(PLAYER))
    }

    /// A web page that the puzzle fills.
    pub fn to_html(&self) -> String {
        self.document.to_html(&self.artwork, self.player.then_some(PLAYER))
    }

    /// What [`Puzzle::save`] would write to `path`: the page for `.html` or `.htm`, and otherwise the file.
    pub fn to_text_for(&self, path: &Path) -> String {
        let is_page = crate::paths::has_ending(path, &["html", "htm"]);
        if is_page { self.to_html() } else { self.to_svg() }
    }

    /// Writes the file, or the page if `path` ends in `.html`, whole or not at all.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Write`] if the file cannot be written, or if it is the file of this puzzle and
    /// holds elements that an author has added, which would be lost.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.check_rewrite(path)?;
        file::write(path, self.to_text_for(path).as_bytes())
    }

    /// A hash of the picture, the options and the cut. It stays the same as the game is played.
    pub fn id(&self) -> &str {
        self.document.id()
    }

    /// The picture's width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.document.game.cut().size()
    }

    /// How many pieces the puzzle has.
    pub fn piece_count(&self) -> u32 {
        self.document.game.cut().piece_count()
    }

    /// The outline of `piece` as SVG path data, in the picture's pixels.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSuchPiece`] unless `piece` is below [`Puzzle::piece_count`].
    pub fn outline(&self, piece: u32) -> Result<String, Error> {
        Ok(self.cut_with(piece)?.piece_outline(piece).path_data())
    }

    /// The pieces that share an edge with `piece`, in ascending order.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSuchPiece`] unless `piece` is below [`Puzzle::piece_count`].
    pub fn neighbours(&self, piece: u32) -> Result<Vec<u32>, Error> {
        Ok(self.cut_with(piece)?.neighbours(piece))
    }

    /// The table that the regions lie on, in the picture's pixels. The finished picture has its
    /// corner at the origin.
    pub fn table(&self) -> Area {
        let table = self.document.game.table();
        Area::new(table.x, table.y, table.width, table.height)
    }

    /// The time and the moves that have been spent on the puzzle.
    pub fn clock(&self) -> Clock {
        self.document.clock()
    }

    /// The folder that [`Puzzle::open`] read it from.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The puzzle's regions, back to front.
    pub fn regions(&self) -> Vec<Region> {
        let game = &self.document.game;
        game.regions()
            .into_iter()
            .map(|region| Region { pieces: region.pieces(), matrix: game.matrix(region) })
            .collect()
    }

    /// Whether one region holds every piece.
    pub fn is_solved(&self) -> bool {
        self.document.game.is_solved()
    }

    /// Finishes the puzzle by ordinary moves, and gives their log as JSON Lines.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::DamagedPuzzle`] if the regions cannot be joined by legal moves.
    pub fn solve(&mut self) -> Result<String, Error> {
        self.document.game.solve().map_err(DocumentError::damaged)?;
        let log = jigsvg_game::write_log(self.id(), self.document.game.log());
        self.document.game.forget_moves();
        Ok(log)
    }

    /// Makes the moves of a log, or none of them if one is illegal.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Moves`] if the log is malformed, is for another puzzle, or holds an illegal
    /// move.
    pub fn replay(&mut self, log: &str) -> Result<(), Error> {
        let moves = jigsvg_game::read_log(self.id(), log)
            .map_err(|error| Error::new(ErrorKind::Moves, error.to_string()))?;
        // The moves are made on a copy, so that an illegal one leaves the puzzle as it was.
        let mut game = self.document.game.clone();
        for (line, made) in moves {
            game.play(made).map_err(|error| {
                Error::new(ErrorKind::Moves, format!("the move on line {line} is illegal: {error}"))
            })?;
        }
        self.document.game = game;
        self.document.game.forget_moves();
        Ok(())
    }

    /// The cut, if it has `piece`.
    pub(crate) fn cut_with(&self, piece: u32) -> Result<&Cut, Error> {
        let last = self.piece_count() - 1;
        if piece > last {
            let message = format!("there is no piece {piece}; this puzzle has pieces 0 to {last}");
            return Err(Error::new(ErrorKind::NoSuchPiece, message));
        }
        Ok(self.document.game.cut())
    }

    /// `options`, with the puzzle's own folder after any that the caller has named.
    pub(crate) fn with_own_folder(&self, options: &OpenOptions) -> OpenOptions {
        self.folder.iter().fold(options.clone(), OpenOptions::folder)
    }

    fn make(source: Source, shape: Option<Shape>, options: &Options) -> Result<Self, Error> {
        let picture = match source {
            Source::Svg(svg) => {
                let (width, height) = svg.size();
                let (width, height) =
                    options.picture_size(width.round() as u32, height.round() as u32);
                svg.render_sized(width, height)?
            }
            other => other.into_picture()?,
        };
        let maker = Maker::new(picture, shape, options)?;
        let document = maker.cut()?;
        let artwork = maker.artwork(document.game.cut())?;
        Ok(Self { document, artwork, player: options.player, folder: None, additions: Vec::new() })
    }
}

/// Decodes a puzzle file. A file that is not markup gives empty text, which parses as no puzzle.
pub(crate) fn decode(file: &[u8], limits: &Limits) -> Result<String, Error> {
    text::decode_markup(file, limits)?.unwrap_or_default().exact()
}
