//! The bindings that work on a picture's or a mask's pixels: tracing a shape, and encoding tiles.

use jigsvg_document::Document;
use jigsvg_maker::{Sample, Tiles, mask};
use jigsvg_render::Picture;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::making::{Maker, Size, StoredArtwork, no_picture};

/// The pixels to sample to decide whether a picture is flat artwork rather than a photo: the
/// indices of the rows, and the number of pixels to read from the left of each.
#[derive(Serialize, Tsify)]
pub struct Rows {
    rows: Vec<u32>,
    width: u32,
}

#[wasm_bindgen]
impl Maker {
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

    /// Sets the picture to cut, as the RGBA pixels of the part and at the size that `framing`
    /// returned. `width` and `height` are the size that `framing` was given.
    #[wasm_bindgen(js_name = setPicture)]
    pub fn set_picture(&mut self, rgba: Vec<u8>, width: u32, height: u32) -> Result<(), JsError> {
        let framing = jigsvg_maker::Framing::new(width, height, &self.options)?;
        let picture = Picture::from_rgba(framing.size.0, framing.size.1, rgba)?;
        self.maker = Some(jigsvg_maker::Maker::cropped(
            picture,
            framing,
            self.shape.clone(),
            &self.options,
        )?);
        Ok(())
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

    /// Returns the picture as a puzzle file of the game in `save` would store it: a link, or one
    /// encoded tile per piece. The game's engine may belong to another WebAssembly module.
    pub fn artwork(&self, save: &str) -> Result<Ts<StoredArtwork>, JsError> {
        let maker = self.maker.as_ref().ok_or_else(no_picture)?;
        let saved = Document::from_save(save, &self.options.limits)?;
        Ok(StoredArtwork::from(maker.artwork(saved.game().cut())?).into_ts()?)
    }
}
