//! The bindings that only `<jig-svg>` needs: parsing a puzzle file without trusting its markup, and
//! cutting a picture into a puzzle.

use jigsvg_document::{Artwork, Document, DocumentError, Theme, TileBox};
use jigsvg_geometry::{Shape, ShapeMap};
use jigsvg_input::option::Declared;
use jigsvg_maker::{MaskOptions, Options, Sample, Tiles, mask};
use jigsvg_render::Picture;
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

/// The pixels to sample to decide whether a picture is flat artwork rather than a photo: the
/// indices of the rows, and the number of pixels to read from the left of each.
#[derive(Serialize, Tsify)]
pub struct Rows {
    rows: Vec<u32>,
    width: u32,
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

/// Builds a puzzle in steps. Set the options, then any mask, then the picture, and then call `cut`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Maker {
    pub(crate) options: Options,
    masking: MaskOptions,
    pub(crate) shape: Option<Shape>,
    pub(crate) shapes: Option<ShapeMap>,
    pub(crate) maker: Option<jigsvg_maker::Maker>,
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

    /// Returns the size in pixels at which to rasterise an SVG mask whose own size is `width` by
    /// `height`.
    #[wasm_bindgen(js_name = maskSize)]
    pub fn mask_size(&self, width: f64, height: f64) -> Result<Ts<Size>, JsError> {
        let (width, height) = mask::drawing_size((width, height), &self.masking);
        Ok(Size { width, height }.into_ts()?)
    }

    /// Sets the puzzle's shape by fitting a mask's RGBA pixels over a picture of the given size,
    /// and tracing the mask's outline.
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

    /// Returns the part of a picture of `width` by `height` that is cut, and the size to which that
    /// part must be scaled. The browser does the cropping and scaling, because it is faster.
    pub fn framing(&self, width: u32, height: u32) -> Result<Ts<Framing>, JsError> {
        let jigsvg_maker::Framing { crop, size, .. } =
            jigsvg_maker::Framing::new(width, height, &self.options)?;
        let [size, shapes] = [size, ShapeMap::size_for(size.0, size.1)]
            .map(|(width, height)| Size { width, height });
        Ok(Framing { crop: crop.rect().into(), size, shapes }.into_ts()?)
    }

    /// Sets the picture to cut, as the RGBA pixels of the part and at the size that `framing`
    /// returned. `width` and `height` are the size that `framing` was given.
    #[wasm_bindgen(js_name = setPicture)]
    pub fn set_picture(&mut self, rgba: Vec<u8>, width: u32, height: u32) -> Result<(), JsError> {
        let framing = jigsvg_maker::Framing::new(width, height, &self.options)?;
        let picture = Picture::from_rgba(framing.size.0, framing.size.1, rgba)?;
        self.maker =
            Some(jigsvg_maker::Maker::cropped(picture, framing, self.shape.take(), &self.options)?);
        Ok(())
    }

    /// Returns a sentence about each thing that did not become a piece as asked.
    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    /// Returns the rows to sample from the full-size picture, which is `width` by `height`, to
    /// choose the tiles' image format. Returns `None` if the picture was not shrunk, or if the
    /// options leave no format to choose.
    #[wasm_bindgen(js_name = sampleRows)]
    pub fn rows_to_judge(&self, width: u32, height: u32) -> Result<Option<Ts<Rows>>, JsError> {
        let is_shrunk = self.options.picture_size(width, height) != (width, height);
        let chooses_tiles = self.options.tiles == Tiles::Auto && self.options.link.is_none();
        let Sample { rows, width, .. } = Sample::new(width, height);
        Ok((is_shrunk && chooses_tiles).then(|| Rows { rows, width }.into_ts()).transpose()?)
    }

    /// Decides whether the full-size picture is flat artwork, which determines the tiles' image
    /// format. `rgba` holds the rows that `rows_to_judge` listed, and `width` and `height` are the
    /// full picture's size.
    #[wasm_bindgen(js_name = classifyOriginal)]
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

    /// Returns whether `save` was cut from the current picture, mask and options, by any version of
    /// jigsvg.
    pub fn recognises(&self, save: &str) -> bool {
        let saved = Document::from_save(save, &self.options.limits).ok();
        saved.zip(self.maker.as_ref()).is_some_and(|(saved, maker)| maker.recognises(&saved))
    }

    /// Cuts the picture and returns a new game. If `save` is for a picture of the same size, its
    /// cut and board setting are reused, so that a saved game survives a change to the cutter or to
    /// the default board.
    pub fn cut(&mut self, save: Option<String>) -> Result<Engine, JsError> {
        let maker = self.maker.as_ref().ok_or_else(no_picture)?;
        let saved = save.and_then(|save| Document::from_save(&save, &self.options.limits).ok());
        Ok(Engine::new(match saved.filter(|saved| saved.game().cut().size() == maker.size()) {
            Some(saved) => {
                let board = saved.game().rules().board;
                maker.lay_out(saved.game().cut().clone(), board)?
            }
            None if cfg!(feature = "steering") => maker.cut(self.shapes.take(), &mut self.notes)?,
            None => maker.cut_plain()?,
        }))
    }

    /// Returns the picture as a puzzle file of `engine`'s game would store it: a link, or one
    /// encoded tile per piece.
    pub fn artwork(&self, engine: &Engine) -> Result<Ts<StoredArtwork>, JsError> {
        let maker = self.maker.as_ref().ok_or_else(no_picture)?;
        Ok(StoredArtwork::from(maker.artwork(engine.document.game().cut())?).into_ts()?)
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
