//! What `<jig-svg>` adds: reading a file without trusting its markup, and cutting a picture.

use jigsvg_document::{Artwork, Document, DocumentError, Theme, TileBox};
use jigsvg_geometry::Shape;
use jigsvg_input::option::Declared;
use jigsvg_maker::{MaskOptions, Options, Sample, Tiles, mask};
use jigsvg_render::Picture;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;

#[derive(Serialize, Tsify)]
pub struct Size {
    width: u32,
    height: u32,
}

/// The rows of a picture that tell whether it is flat artwork, and how many pixels of each.
#[derive(Serialize, Tsify)]
pub struct Rows {
    rows: Vec<u32>,
    width: u32,
}

/// The picture as a file holds it: one link, or each piece's tile with four numbers in `boxes`.
#[derive(Serialize, Tsify)]
pub struct StoredArtwork {
    urls: Vec<String>,
    boxes: Vec<u32>,
}

impl From<Artwork> for StoredArtwork {
    fn from(artwork: Artwork) -> Self {
        let numbers = |TileBox { x, y, width, height }| [x, y, width, height];
        match artwork {
            Artwork::Link(url) => Self { urls: vec![url], boxes: Vec::new() },
            Artwork::Tiles(tiles) => Self {
                urls: tiles.iter().map(|tile| tile.url().to_owned()).collect(),
                boxes: tiles.iter().flat_map(|tile| numbers(tile.place())).collect(),
            },
        }
    }
}

/// Takes the options, then any mask, then the picture, and makes a puzzle of them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Maker {
    options: Options,
    masking: MaskOptions,
    shape: Option<Shape>,
    maker: Option<jigsvg_maker::Maker>,
    made: Option<Document>,
}

#[wasm_bindgen]
impl Maker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), JsError> {
        let set = match MaskOptions::option(name) {
            Some(option) => (option.set)(&mut self.masking, value),
            None => self.options.set(name, value),
        };
        set.map_err(|error| JsError::new(&format!("the attribute {name} is wrong: {error}")))
    }

    /// Reads a puzzle file, and gives its picture. It gives nothing if the text is no puzzle.
    /// Attributes replace the words, the look and the board that the file has.
    pub fn read(&mut self, text: &str) -> Result<Option<Ts<StoredArtwork>>, JsError> {
        let opened = match Document::read(text, &self.options.limits) {
            Err(DocumentError::NotAPuzzle(_)) => return Ok(None),
            read => read?,
        };
        jigsvg_maker::restyle(self.made.insert(opened.document), &self.options)?;
        Ok(Some(StoredArtwork::from(opened.artwork).into_ts()?))
    }

    /// The theme that the attributes give.
    pub fn theme(&self) -> Result<Ts<Theme>, JsError> {
        Ok(self.options.theme.clone().into_ts()?)
    }

    /// The game of the file that was read.
    #[wasm_bindgen(js_name = takeEngine)]
    pub fn take_engine(&mut self) -> Option<Engine> {
        self.made.take().map(Engine::new)
    }

    /// The size at which an SVG mask of this size is drawn.
    #[wasm_bindgen(js_name = maskSize)]
    pub fn mask_size(&self, width: f64, height: f64) -> Result<Ts<Size>, JsError> {
        let (width, height) = mask::drawing_size((width, height), &self.masking);
        Ok(Size { width, height }.into_ts()?)
    }

    /// Gives the puzzle the shape of a mask, fitted to a picture of the given size.
    #[wasm_bindgen(js_name = setMask)]
    pub fn set_mask(
        &mut self,
        rgba: Vec<u8>,
        width: u32,
        height: u32,
        picture_width: f64,
        picture_height: f64,
    ) -> Result<(), JsError> {
        let (pixels, limits) = (Picture::from_rgba(width, height, rgba)?, &self.options.limits);
        let fitted =
            mask::fit_over(pixels, (picture_width, picture_height), &self.masking, limits)?;
        self.shape = Some(mask::trace(&fitted, limits)?);
        Ok(())
    }

    /// The size at which a picture of this size is cut. The browser shrinks it, which is quicker.
    #[wasm_bindgen(js_name = pictureSize)]
    pub fn picture_size(&self, width: u32, height: u32) -> Result<Ts<Size>, JsError> {
        let (width, height) = self.options.picture_size(width, height);
        Ok(Size { width, height }.into_ts()?)
    }

    /// Takes the picture, at that size.
    #[wasm_bindgen(js_name = setPicture)]
    pub fn set_picture(&mut self, rgba: Vec<u8>, width: u32, height: u32) -> Result<(), JsError> {
        let picture = Picture::from_rgba(width, height, rgba)?;
        self.maker = Some(jigsvg_maker::Maker::new(picture, self.shape.take(), &self.options)?);
        Ok(())
    }

    /// What must be seen of an original of this size, if it was shrunk and chooses the kind of tile.
    #[wasm_bindgen(js_name = rowsToJudge)]
    pub fn rows_to_judge(&self, width: u32, height: u32) -> Result<Option<Ts<Rows>>, JsError> {
        let is_shrunk = self.options.picture_size(width, height) != (width, height);
        let chooses_tiles = self.options.tiles == Tiles::Auto && self.options.link.is_none();
        let Sample { rows, width, .. } = Sample::new(width, height);
        Ok((is_shrunk && chooses_tiles).then(|| Rows { rows, width }.into_ts()).transpose()?)
    }

    /// Takes the pixels of those rows.
    #[wasm_bindgen(js_name = judgeOriginal)]
    pub fn judge_original(
        &mut self,
        rgba: Vec<u8>,
        width: u32,
        height: u32,
    ) -> Result<(), JsError> {
        let sample = Sample::new(width, height);
        let rows = Picture::from_rgba(sample.width, sample.rows.len() as u32, rgba)?;
        self.maker.as_mut().ok_or_else(no_picture)?.judge_original(&sample, rows);
        Ok(())
    }

    /// Whether a save is of this picture, mask and options, whichever version cut it.
    pub fn recognises(&self, save: &str) -> bool {
        let saved = Document::from_save(save, &self.options.limits).ok();
        saved.zip(self.maker.as_ref()).is_some_and(|(saved, maker)| maker.recognises(&saved))
    }

    /// A new game. A save brings its own cut and board, so that a game outlives a change to the
    /// cutter or to the default.
    pub fn cut(&self, save: Option<String>) -> Result<Engine, JsError> {
        let maker = self.maker.as_ref().ok_or_else(no_picture)?;
        let saved = save.and_then(|save| Document::from_save(&save, &self.options.limits).ok());
        Ok(Engine::new(match saved.filter(|saved| saved.game.cut().size() == maker.size()) {
            Some(saved) => {
                let board = saved.game.rules().board;
                maker.lay_out(saved.game.into_cut(), board)?
            }
            None => maker.cut()?,
        }))
    }

    /// The picture as a file of this game would hold it.
    pub fn artwork(&self, engine: &Engine) -> Result<Ts<StoredArtwork>, JsError> {
        let maker = self.maker.as_ref().ok_or_else(no_picture)?;
        Ok(StoredArtwork::from(maker.artwork(engine.document.game.cut())?).into_ts()?)
    }
}

/// The player's strings as JSON, in a language that is built in.
#[wasm_bindgen(js_name = translationOf)]
pub fn translation_of(lang: &str) -> Option<String> {
    jigsvg_document::translation(lang).map(str::to_owned)
}

/// A hash of a file. Stored games are found by it, so it must stay the same.
#[wasm_bindgen(js_name = hashOf)]
pub fn hash_of(file: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(file))
}

/// A JPEG that lacks its end marker, with that marker, and `padded` before it if asked. Both give
/// the same pixels if the picture is whole. A JPEG that has the marker gives nothing.
#[wasm_bindgen(js_name = endJpeg)]
pub fn end_jpeg(file: &[u8], padded: bool) -> Result<Option<Vec<u8>>, JsError> {
    let endings = jigsvg_input::jpeg::endings(file)?;
    Ok(endings.map(|endings| if padded { endings.padded } else { endings.marked }))
}

fn no_picture() -> JsError {
    JsError::new("no picture is set")
}
