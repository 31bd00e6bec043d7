use std::path::Path;

use jigsvg_document::{Artwork, BACKING, Document, Opened};
use jigsvg_game::MoveKind;
use jigsvg_geometry::Shape;
use jigsvg_render::file;

use crate::{Colour, Error, Limits, Mask, Matrix, Options, Picture, Source, tiles};

/// The game as a script, built from `crates/player` by `cargo xtask player`.
const PLAYER: &str = include_str!("../assets/player.js");

/// A cut picture, and where its pieces lie.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) document: Document,
    pub(crate) artwork: Artwork,
    pub(crate) player: bool,
}

/// Joined pieces, and where they lie.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// In ascending order. Pieces count from 0, row by row in a grid.
    pub pieces: Vec<u32>,
    /// From the picture to the table.
    pub matrix: Matrix,
}

impl Puzzle {
    /// Cuts a [`Picture`] or an [`Svg`](crate::Svg). What is transparent in it becomes white.
    pub fn cut(picture: impl Into<Source>, options: &Options) -> Result<Self, Error> {
        Self::new(picture.into(), None, options)
    }

    /// Cuts the part of a picture that `mask`, stretched over it, leaves more than half opaque.
    pub fn cut_to_shape(
        picture: impl Into<Source>,
        mask: &Mask,
        options: &Options,
    ) -> Result<Self, Error> {
        let mask = mask.for_tracing(&options.limits)?;
        Self::new(
            picture.into(),
            Some(&Shape::trace(mask.values(), mask.width()).map_err(Error::of_document)?),
            options,
        )
    }

    /// Reads a puzzle file, or the page that [`Puzzle::to_html`] writes.
    pub fn open(path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::parse(&Self::text(file::read(path, limits)?, limits)?, limits)
            .map_err(|error| error.in_file(path))
    }

    /// Reads a puzzle file's text. Any script in it is dropped for the current player.
    pub fn parse(text: &str, limits: &Limits) -> Result<Self, Error> {
        let Opened { document, artwork, has_script } =
            Document::read(text, limits).map_err(Error::of_document)?;
        Ok(Self { document, artwork, player: has_script })
    }

    /// The text of a file that may be a puzzle. A file that holds no XML gives none.
    #[doc(hidden)]
    pub fn text(file: Vec<u8>, limits: &Limits) -> Result<String, Error> {
        match Source::text(file, limits) {
            Err(jigsvg_render::Error::UnknownFormat) => Ok(String::new()),
            other => Ok(other?),
        }
    }

    /// The file.
    pub fn to_svg(&self) -> String {
        self.document.to_svg(&self.artwork, self.player.then_some(PLAYER))
    }

    /// A web page that the puzzle fills.
    pub fn to_html(&self) -> String {
        self.document.to_html(&self.artwork, self.player.then_some(PLAYER))
    }

    /// The page if `path` ends in `.html`, and otherwise the SVG file.
    #[doc(hidden)]
    pub fn to_text_for(&self, path: &Path) -> String {
        let is_page = path.extension().is_some_and(|ending| {
            ending.eq_ignore_ascii_case("html") || ending.eq_ignore_ascii_case("htm")
        });
        if is_page { self.to_html() } else { self.to_svg() }
    }

    /// Writes the file, or the page if `path` ends in `.html`, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(file::write(path.as_ref(), self.to_text_for(path.as_ref()).as_bytes())?)
    }

    /// A hash of the picture, the options and the cut. It stays the same as the game is played.
    pub fn id(&self) -> &str {
        self.document.id()
    }

    /// The picture's width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.document.game.cut().size()
    }

    /// How many pieces it has.
    pub fn piece_count(&self) -> u32 {
        self.document.game.cut().piece_count()
    }

    /// Its regions, back to front.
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

    /// Finishes it by ordinary moves, and gives their log as JSON Lines.
    pub fn solve(&mut self) -> Result<String, Error> {
        self.document.game.solve().map_err(|error| Error::Puzzle(error.to_string()))?;
        let log = jigsvg_game::write_log(self.id(), self.document.game.log());
        self.count_moves();
        Ok(log)
    }

    /// Makes the moves of a log, or none of them if one is illegal.
    pub fn replay(&mut self, log: &str) -> Result<(), Error> {
        let mut game = self.document.game.clone();
        for (line, made) in jigsvg_game::read_log(self.id(), log)
            .map_err(|error| Error::Moves(error.to_string()))?
        {
            game.play(made).map_err(|error| {
                Error::Moves(format!("the move on line {line} is illegal: {error}"))
            })?;
        }
        self.document.game = game;
        self.count_moves();
        Ok(())
    }

    fn count_moves(&mut self) {
        let drops =
            self.document.game.log().iter().filter(|made| made.kind == MoveKind::Drop).count();
        self.document.clock.moves = self.document.clock.moves.saturating_add(drops as u64);
        self.document.game.forget_moves();
    }

    fn new(source: Source, shape: Option<&Shape>, options: &Options) -> Result<Self, Error> {
        let link =
            options.link.as_deref().map(Artwork::link).transpose().map_err(Error::of_document)?;
        let (picture, flat) = prepare(source, options)?;
        let hash = xxhash_rust::xxh3::xxh3_64(picture.rgba());
        let document = Document::cut((picture.width(), picture.height()), hash, shape, options)
            .map_err(Error::of_document)?;
        let artwork = match link {
            Some(link) => link,
            None => tiles::encode(&picture, document.game.cut(), options.tiles.is_lossless(flat))?,
        };
        Ok(Self { document, artwork, player: options.player })
    }
}

/// The opaque pixels to cut, and whether they are flat artwork.
fn prepare(source: Source, options: &Options) -> Result<(Picture, bool), Error> {
    let picture = match source {
        Source::Svg(svg) => {
            let (width, height) =
                options.picture_size(svg.size().0.round() as u32, svg.size().1.round() as u32);
            svg.render_sized(width, height)?
        }
        other => other.into_picture()?,
    };
    if picture.pixels().is_empty() {
        return Err(Error::Puzzle("the picture has no pixels; use one of at least 1×1".to_owned()));
    }
    let picture = picture.flatten(Colour(BACKING));
    let (width, height) = options.picture_size(picture.width(), picture.height());
    let flat = picture.is_flat();
    Ok((picture.fit(width, height, crate::Fit::Stretch, &options.limits)?, flat))
}
