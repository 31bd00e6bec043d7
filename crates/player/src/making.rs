//! What `<jig-svg>` adds: reading a file without trusting its markup, and cutting a picture.

use jigsvg_document::{Artwork, BACKING, Document, Options, Tile, TileBox};
use jigsvg_geometry::{Cut, Shape};
use jigsvg_render::{Area, Colour, Fit, Mask, MaskMode, Picture};
use wasm_bindgen::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::engine::Engine;

/// The options of `cut`, set by name.
#[wasm_bindgen]
#[derive(Default)]
pub struct Maker {
    options: Options,
    fit: Fit,
    mode: MaskMode,
    pub invert: bool,
    shape: Option<Shape>,
    picture: Option<Picture>,
    made: Option<Document>,
}

#[wasm_bindgen]
impl Maker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), JsError> {
        let set = match name {
            "fit" => value.parse().map(|fit| self.fit = fit),
            "mode" => value.parse().map(|mode| self.mode = mode),
            _ => self.options.set(name, value),
        };
        set.map_err(|error| JsError::new(&format!("the attribute {name} is wrong: {error}")))
    }

    /// The width and height at which an SVG mask of this size is drawn.
    #[wasm_bindgen(js_name = maskSize)]
    pub fn mask_size(&self, width: f64, height: f64) -> Vec<u32> {
        <[u32; 2]>::from(self.fit.size_for_tracing((width, height))).to_vec()
    }

    /// Gives the puzzle the shape of a mask, fitted to the picture that it masks.
    #[wasm_bindgen(js_name = setMask)]
    pub fn set_mask(
        &mut self,
        rgba: Vec<u8>,
        width: u32,
        height: u32,
        masked_width: f64,
        masked_height: f64,
    ) -> Result<(), JsError> {
        let (masked, limits) = ((masked_width, masked_height), &self.options.limits);
        let fitted = Picture::from_rgba(width, height, rgba)?.fit_over(masked, self.fit, limits)?;
        let mask = Mask::new(&fitted, self.mode)?;
        let mask = if self.invert { mask.inverted() } else { mask }.for_tracing(limits)?;
        self.shape = Some(Shape::trace(mask.values(), mask.width())?);
        Ok(())
    }

    /// The width and height at which a picture of this size is cut.
    #[wasm_bindgen(js_name = pictureSize)]
    pub fn picture_size(&self, width: u32, height: u32) -> Vec<u32> {
        <[u32; 2]>::from(self.options.picture_size(width, height)).to_vec()
    }

    /// Reads a puzzle file, and gives markup written afresh from what was understood of it.
    pub fn read(&mut self, text: &str) -> Result<String, JsError> {
        let opened = Document::read(text, &self.options.limits)?;
        Ok(self.finish(opened.document, &opened.artwork))
    }

    /// Takes the picture to be cut.
    #[wasm_bindgen(js_name = setPicture)]
    pub fn set_picture(&mut self, rgba: Vec<u8>, width: u32, height: u32) -> Result<(), JsError> {
        self.picture = Some(Picture::from_rgba(width, height, rgba)?.flatten(Colour(BACKING)));
        Ok(())
    }

    /// Whether a save is of this picture, mask and options, whichever version cut it.
    pub fn recognises(&self, save: &str) -> bool {
        let saved = Document::from_save(save, &self.options.limits).ok();
        saved.zip(self.picture.as_ref()).is_some_and(|(saved, picture)| {
            saved.is_cut_from(xxh3_64(picture.rgba()), self.shape.as_ref(), &self.options)
        })
    }

    /// Cuts the picture, and gives the puzzle's markup. A save brings its own cut, so that a game
    /// outlives a change to the cutter.
    pub fn cut(&mut self, save: Option<String>) -> Result<String, JsError> {
        let picture = self.picture.take().ok_or_else(|| JsError::new("no picture is set"))?;
        let size = (picture.width(), picture.height());
        let saved = save.and_then(|save| Document::from_save(&save, &self.options.limits).ok());
        let document = match saved.filter(|saved| saved.game.cut().size() == size) {
            Some(saved) => saved,
            None => {
                Document::cut(size, xxh3_64(picture.rgba()), self.shape.as_ref(), &self.options)?
            }
        };
        let artwork = match &self.options.link {
            Some(url) => Artwork::link(url)?,
            None => tiles(
                &picture,
                document.game.cut(),
                self.options.tiles.is_lossless(picture.is_flat()),
            )?,
        };
        Ok(self.finish(document, &artwork))
    }

    /// The game that was read or cut last.
    #[wasm_bindgen(js_name = takeEngine)]
    pub fn take_engine(&mut self) -> Option<Engine> {
        self.made.take().map(Engine::new)
    }

    /// Words from attributes replace those in the file.
    fn finish(&mut self, mut document: Document, artwork: &Artwork) -> String {
        let (text, given) = (&mut document.text, self.options.text.clone());
        text.title = given.title.or(text.title.take());
        text.description = given.description.or(text.description.take());
        text.message = given.message.or(text.message.take());
        text.credit = given.credit.or(text.credit.take());
        text.lang = given.lang.or(text.lang.take());
        text.strings.extend(given.strings);
        self.made.insert(document).to_svg(artwork, None)
    }
}

/// A JPEG that lacks its end marker, with that marker. Any other file gives nothing.
#[wasm_bindgen(js_name = mendJpeg)]
pub fn mend_jpeg(file: &[u8]) -> Result<Option<Vec<u8>>, JsError> {
    Ok(jigsvg_render::jpeg::mend(file, &Default::default())?)
}

fn tiles(picture: &Picture, cut: &Cut, lossless: bool) -> Result<Artwork, JsError> {
    let tile = |piece| {
        let place @ TileBox { x, y, width, height } = TileBox::of(cut, piece);
        let pixels = picture.crop(Area::new(x as i32, y as i32, width, height));
        pixels.to_tile(lossless).map(|file| Tile::new(place, &file))
    };
    Ok(Artwork::Tiles((0..cut.piece_count()).map(tile).collect::<Result<_, _>>()?))
}
