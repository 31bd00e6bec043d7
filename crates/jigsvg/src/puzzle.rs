use std::path::{Path, PathBuf};

use jigsvg_document::{Artwork, Document, DocumentError, Drawing, Opened};
use jigsvg_geometry::{Cut, Shape};
use jigsvg_input::{file, text};
use jigsvg_maker::{Framing, Maker};

use crate::{
    Area, Clock, Error, ErrorKind, Limits, Mask, Matrix, OpenOptions, Options, Picture, Source,
    Svg, shapes, tiles,
};

/// The JavaScript of the player that puzzle files embed, built from `crates/player` by
/// `cargo xtask player`.
const PLAYER: &str = include_str!("../assets/player.js");

/// A jigsaw puzzle: a picture cut into pieces, and the pieces' current positions.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) document: Document,
    pub(crate) artwork: Artwork,
    player: bool,
    folder: Option<PathBuf>,
    /// A description of each element that an author added by hand to the file that the puzzle was
    /// read from.
    pub(crate) additions: Vec<String>,
    notes: Vec<String>,
}

/// A group of joined pieces that moves as one, and its position on the table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// The region's piece numbers, in ascending order. Pieces are numbered from 0, row by row in a
    /// grid.
    pub pieces: Vec<u32>,
    /// The region's transform from picture coordinates to table coordinates.
    pub matrix: Matrix,
}

impl Puzzle {
    /// Cuts a [`Picture`](crate::Picture) or an [`Svg`](crate::Svg) into a new puzzle. Transparent
    /// areas become white.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::InvalidValue`] if an option is out of range, the picture has no pixels, a
    ///   crop or a placement does not fit, or the pieces leave no room for the figures.
    /// - [`ErrorKind::NoElement`] if the selector of `shapes` is invalid or matches nothing.
    /// - [`ErrorKind::TooManyPieces`] if the picture has no room for the pieces, or if they would
    ///   not hold at the real size. [`Error::suggestions`] then has a size and a count that work.
    /// - [`ErrorKind::Limit`] if the number of pieces or pixels exceeds a limit.
    pub fn cut(picture: impl Into<Source>, options: &Options) -> Result<Self, Error> {
        Self::make(picture.into(), None, options)
    }

    /// Cuts a puzzle in the shape of `mask`. The mask is stretched over the picture after any crop,
    /// and the area where it is more than half opaque is cut. The puzzle contains no pixel from
    /// outside that area.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::BadShape`] if that area is empty or in several parts, and otherwise as
    /// [`Puzzle::cut`].
    pub fn cut_to_shape(
        picture: impl Into<Source>,
        mask: &Mask,
        options: &Options,
    ) -> Result<Self, Error> {
        let shape = jigsvg_maker::mask::trace(mask, &options.limits)?;
        Self::make(picture.into(), Some(shape), options)
    }

    /// Reads a puzzle from an SVG file, or from the HTML page that [`Puzzle::to_html`] writes.
    ///
    /// The puzzle remembers the file's [`folder`](Self::folder), and looks for a linked picture
    /// there.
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

    /// Parses the text of a puzzle file. Any script in the file is replaced by the current player,
    /// and any element that an author has added is dropped.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::NotAPuzzle`] if jigsvg did not write the text.
    /// - [`ErrorKind::DamagedPuzzle`] if the puzzle is missing a part, or cannot be played.
    /// - [`ErrorKind::NewerPuzzle`] if the file has a newer format version.
    /// - [`ErrorKind::Limit`] if the file exceeds a limit.
    pub fn parse(text: &str, limits: &Limits) -> Result<Self, Error> {
        let open = |drawing: Drawing<'_, '_>| {
            let opened = drawing.clone().open()?;
            Ok((drawing.additions(text, &opened), opened))
        };
        let (additions, Opened { mut document, mut artwork, has_script }) =
            Drawing::read(text, limits, open).flatten()?;
        document.translate();
        tiles::conceal_older(&mut document, &mut artwork, limits);
        Ok(Self {
            document,
            artwork,
            player: has_script,
            folder: None,
            additions,
            notes: Vec::new(),
        })
    }

    /// Returns the text of the puzzle's SVG file.
    pub fn to_svg(&self) -> String {
        self.document.to_svg(&self.artwork, self.player.then_some(PLAYER))
    }

    /// Returns an HTML page in which the puzzle fills the window.
    pub fn to_html(&self) -> String {
        self.document.to_html(&self.artwork, self.player.then_some(PLAYER))
    }

    /// Returns the text that [`Puzzle::save`] would write to `path`: an HTML page if the extension
    /// is `.html` or `.htm`, and otherwise the SVG.
    pub fn to_text_for(&self, path: &Path) -> String {
        let is_page = crate::paths::has_ending(path, &["html", "htm"]);
        if is_page { self.to_html() } else { self.to_svg() }
    }

    /// Writes the puzzle to `path` atomically, as an HTML page if the extension is `.html` or
    /// `.htm`, and otherwise as SVG.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Write`] if the file cannot be written, or if it already holds this puzzle with
    /// elements that an author has added, which would be lost.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.check_rewrite(path)?;
        file::write(path, self.to_text_for(path).as_bytes())
    }

    /// Returns the puzzle's id: a hash of the picture, the options and the cut. The id does not
    /// change as the game is played.
    pub fn id(&self) -> &str {
        self.document.id()
    }

    /// Returns the picture's width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.document.game().cut().size()
    }

    /// Returns the number of pieces in the puzzle.
    pub fn piece_count(&self) -> u32 {
        self.document.game().cut().piece_count()
    }

    /// Returns the outline of `piece` as SVG path data, in the picture's pixels.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSuchPiece`] unless `piece` is below [`Puzzle::piece_count`].
    pub fn outline(&self, piece: u32) -> Result<String, Error> {
        Ok(self.checked_cut(piece)?.piece_outline(piece).path_data())
    }

    /// Returns the pieces that share an edge with `piece`, in ascending order.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSuchPiece`] unless `piece` is below [`Puzzle::piece_count`].
    pub fn neighbours(&self, piece: u32) -> Result<Vec<u32>, Error> {
        Ok(self.checked_cut(piece)?.neighbours(piece))
    }

    /// Returns the name of `piece`, which is that of the SVG element that it was cut from. Returns
    /// `None` if the piece has no name or does not exist.
    pub fn name(&self, piece: u32) -> Option<&str> {
        let name = self.document.game().cut().names().get(piece as usize)?;
        (!name.is_empty()).then_some(name)
    }

    /// Returns a sentence about each thing that did not become a piece as asked, such as shapes
    /// that were too small. A puzzle that was read from a file has none.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Returns the rectangle of the table that the pieces lie on, in the picture's pixels. The
    /// finished picture's top left corner is the origin.
    pub fn table(&self) -> Area {
        let table = self.document.game().table();
        Area::new(table.x, table.y, table.width, table.height)
    }

    /// Returns the puzzle's play statistics, such as the time and the moves spent on it.
    pub fn clock(&self) -> Clock {
        self.document.clock()
    }

    /// Returns the folder of the file that [`Puzzle::open`] read, or `None` if the puzzle was not
    /// opened from a file.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Returns the puzzle's regions (groups of joined pieces), ordered from back to front.
    pub fn regions(&self) -> Vec<Region> {
        let game = self.document.game();
        game.regions()
            .into_iter()
            .map(|region| Region { pieces: region.pieces(), matrix: game.matrix(region) })
            .collect()
    }

    /// Returns whether all the pieces are joined in one region.
    pub fn is_solved(&self) -> bool {
        self.document.game().is_solved()
    }

    /// Solves the puzzle by ordinary moves, and returns the log of those moves as JSON Lines.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::DamagedPuzzle`] if the regions cannot be joined by legal moves.
    pub fn solve(&mut self) -> Result<String, Error> {
        self.document.session.solve().map_err(DocumentError::damaged)?;
        let log = jigsvg_game::write_log(self.id(), &self.document.session.log());
        self.document.session.forget_moves();
        Ok(log)
    }

    /// Applies the moves in the JSON Lines `log` to the puzzle. If any move is illegal, the puzzle
    /// is left unchanged.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Moves`] if the log is malformed, is for another puzzle, or holds an illegal
    /// move.
    pub fn replay(&mut self, log: &str) -> Result<(), Error> {
        let moves = jigsvg_game::read_log(self.id(), log)
            .map_err(|error| Error::new(ErrorKind::Moves, error.to_string()))?;
        // Make the moves on a copy of the game, so that an illegal move leaves the puzzle
        // unchanged.
        let mut session = self.document.session.clone();
        for (line, made) in moves {
            session.replay(&made).map_err(|error| {
                Error::new(ErrorKind::Moves, format!("the move on line {line} is illegal: {error}"))
            })?;
        }
        session.uncover_all();
        self.document.session = session;
        Ok(())
    }

    /// Returns the puzzle's cut, after checking that `piece` exists in it.
    pub(crate) fn checked_cut(&self, piece: u32) -> Result<&Cut, Error> {
        let last = self.piece_count() - 1;
        if piece > last {
            let message = format!("there is no piece {piece}; this puzzle has pieces 0 to {last}");
            return Err(Error::new(ErrorKind::NoSuchPiece, message));
        }
        Ok(self.document.game().cut())
    }

    /// Returns `options` with the puzzle file's folder appended to the folders that are searched
    /// for linked files.
    pub(crate) fn with_own_folder(&self, options: &OpenOptions) -> OpenOptions {
        self.folder.iter().fold(options.clone(), OpenOptions::folder)
    }

    fn make(source: Source, shape: Option<Shape>, options: &Options) -> Result<Self, Error> {
        let (maker, shapes) = match source {
            Source::Svg(svg) => {
                let framing = Framing::new(
                    svg.size().0.round().max(1.0) as u32,
                    svg.size().1.round().max(1.0) as u32,
                    options,
                )?;
                let shapes = || {
                    options
                        .shapes
                        .as_ref()
                        .map(|selector| shapes::draw(&svg, selector, &framing))
                        .transpose()
                };
                let (picture, shapes) = rayon::join(|| draw_framed(&svg, &framing), shapes);
                (Maker::cropped(picture?, framing, shape, options)?, shapes?)
            }
            other => (Maker::new(other.into_picture()?, shape, options)?, None),
        };
        let mut notes = Vec::new();
        let document = maker.cut(shapes, &mut notes)?;
        let artwork = maker.artwork(document.game().cut())?;
        Ok(Self {
            document,
            artwork,
            player: options.player,
            folder: None,
            additions: Vec::new(),
            notes,
        })
    }
}

/// Renders the part of `svg` that `framing` cuts, at about the puzzle's size.
fn draw_framed(svg: &Svg, framing: &Framing) -> Result<Picture, Error> {
    if !framing.is_cropped() {
        return svg.render_sized(framing.size.0, framing.size.1);
    }
    let scale = f64::from(framing.size.0) / f64::from(framing.crop.width);
    // Round inwards, so that no pixel shows what is cropped away.
    let scaled = framing.crop.rect().scale_from_origin(scale);
    svg.render_area(
        scale,
        Area::around(if scaled.size().min_side() < 2.0 { scaled } else { scaled.trunc() }),
    )
}

/// Decodes the bytes of a puzzle file as text. Returns an empty string for a file that is not
/// markup, so that parsing then reports that it is not a puzzle.
pub(crate) fn decode(file: &[u8], limits: &Limits) -> Result<String, Error> {
    text::decode_markup(file, limits)?.unwrap_or_default().exact()
}
