//! The bindings that only `<jig-svg>` needs: parsing a puzzle file without trusting its markup, and
//! cutting a picture into a puzzle.

use jigsvg_document::{Artwork, Document, DocumentError, Theme, TileBox};
use jigsvg_geometry::{Shape, ShapeMap};
use jigsvg_input::option::Declared;
use jigsvg_maker::{Blueprint, MaskOptions, Options};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::model::Rect;

#[derive(Serialize, Tsify)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

/// The part of a picture that is cut, and the sizes at which that part and its shapes are drawn.
#[derive(Serialize, Tsify)]
pub struct Framing {
    crop: Rect,
    size: Size,
    shapes: Size,
}

/// A puzzle's picture as a puzzle file stores it. `urls` is either one link to the picture, with
/// `boxes` empty, or the URL of each piece's tile, with the tile's x, y, width and height in
/// `boxes`.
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

/// Builds a puzzle in steps. Set the options, then any mask, then the size, and then call
/// `cut`. A steered cut needs the picture too.
#[wasm_bindgen]
#[derive(Default)]
pub struct Maker {
    pub(crate) options: Options,
    pub(crate) masking: MaskOptions,
    pub(crate) shape: Option<Shape>,
    pub(crate) shapes: Option<ShapeMap>,
    pub(crate) maker: Option<jigsvg_maker::Maker>,
    blueprint: Option<Blueprint>,
    opened_document: Option<Document>,
    pub(crate) notes: Vec<String>,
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

    /// Parses a puzzle file and returns its picture, or `None` if `text` is not a puzzle. The
    /// options that were set override the file's text, appearance and board.
    pub fn read(&mut self, text: &str) -> Result<Option<Ts<StoredArtwork>>, JsError> {
        let opened = match Document::read(text, &self.options.limits) {
            Err(DocumentError::NotAPuzzle(_)) => return Ok(None),
            read => read?,
        };
        jigsvg_maker::restyle(self.opened_document.insert(opened.document), &self.options)?;
        Ok(Some(StoredArtwork::from(opened.artwork).into_ts()?))
    }

    /// Returns the theme that the element's attributes specify.
    pub fn theme(&self) -> Result<Ts<Theme>, JsError> {
        Ok(self.options.theme.clone().into_ts()?)
    }

    /// Returns an engine for the puzzle file that `read` parsed, or `None` if no file was read or
    /// its engine was already taken.
    #[wasm_bindgen(js_name = takeEngine)]
    pub fn take_engine(&mut self) -> Option<Engine> {
        self.opened_document.take().map(Engine::new)
    }

    /// Returns the part of a picture of `width` by `height` that is cut, and the size to which that
    /// part must be scaled. The browser does the cropping and scaling, because it is faster.
    pub fn framing(&self, width: u32, height: u32) -> Result<Ts<Framing>, JsError> {
        let jigsvg_maker::Framing { crop, size, .. } =
            jigsvg_maker::Framing::new(width, height, &self.options)?;
        let [size, shapes] = [size, ShapeMap::size_for(size.0, size.1)]
            .map(|(width, height)| Size { width, height });
        Ok(Framing { crop: crop.rect().into(), size, shapes }.into_ts()?)
    }

    /// Returns a sentence about each thing that did not become a piece as asked.
    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    /// Sets the size of the picture to cut, before any crop. Call this after any mask has been set.
    #[wasm_bindgen(js_name = setSize)]
    pub fn set_size(&mut self, width: u32, height: u32) -> Result<(), JsError> {
        let framing = jigsvg_maker::Framing::new(width, height, &self.options)?;
        self.blueprint = Some(Blueprint::new(framing, self.shape.clone(), &self.options)?);
        Ok(())
    }

    /// Returns whether `save` was cut from the picture with this hash, and from the current mask and
    /// options, by any version of jigsvg.
    pub fn recognises(&self, save: &str, picture_hash: u64) -> Result<bool, JsError> {
        let (saved, blueprint) =
            (Document::from_save(save, &self.options.limits), self.blueprint()?);
        Ok(saved.is_ok_and(|saved| blueprint.recognises(&saved, picture_hash)))
    }

    /// Returns a new game, which has no id yet. If `save` is for a picture of the same size, its cut
    /// and board setting are reused, so that a saved game survives a change to the cutter or to the
    /// default board.
    pub fn cut(&mut self, save: Option<String>) -> Result<Engine, JsError> {
        let blueprint = self.blueprint()?;
        let saved = save.and_then(|save| Document::from_save(&save, &self.options.limits).ok());
        let saved = saved.filter(|saved| saved.game().cut().size() == blueprint.size());
        Ok(Engine::new(match (saved.as_ref().map(Document::game), &self.maker) {
            (Some(game), _) => blueprint.lay_out(game.cut().clone(), Some(game.rules().board))?,
            (None, Some(maker)) if cfg!(feature = "steering") => {
                maker.cut(self.shapes.take(), &mut self.notes)?
            }
            _ => blueprint.lay_out(blueprint.cut_plain()?, None)?,
        }))
    }

    fn blueprint(&self) -> Result<&Blueprint, JsError> {
        self.blueprint.as_ref().ok_or_else(no_picture)
    }
}

#[wasm_bindgen]
impl Engine {
    /// Gives a newly cut game its id, from the hash of its picture.
    pub fn identify(&mut self, picture_hash: u64) {
        jigsvg_maker::identify(&mut self.document, picture_hash);
    }
}

/// Hashes a picture's RGBA pixels, part by part.
#[wasm_bindgen]
#[derive(Default)]
pub struct PictureHasher(jigsvg_maker::PictureHasher);

#[wasm_bindgen]
impl PictureHasher {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, rgba: Vec<u8>) {
        self.0.add(rgba);
    }

    pub fn finish(self) -> u64 {
        self.0.finish()
    }
}

/// Returns the player's built-in strings for the language `lang` as JSON, or `None` if that
/// language is not built in.
#[wasm_bindgen(js_name = translationOf)]
pub fn translation_of(lang: &str) -> Option<String> {
    jigsvg_document::translation(lang).map(str::to_owned)
}

/// Returns a hexadecimal hash of a file's bytes. Saved games are looked up by this hash, so the
/// algorithm must never change.
#[wasm_bindgen(js_name = hashOf)]
pub fn hash_of(file: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(file))
}

/// Returns a copy of a JPEG with its missing end marker appended, or `None` if the marker is
/// present. With `padded`, filler bytes precede the marker. The padded and unpadded copies decode
/// to the same pixels if the image data is complete.
#[wasm_bindgen(js_name = endJpeg)]
pub fn end_jpeg(file: &[u8], padded: bool) -> Result<Option<Vec<u8>>, JsError> {
    let endings = jigsvg_input::jpeg::endings(file)?;
    Ok(endings.map(|endings| if padded { endings.padded } else { endings.marked }))
}

pub(crate) fn no_picture() -> JsError {
    JsError::new("no picture is set")
}
