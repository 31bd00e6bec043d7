//! WebAssembly bindings for the npm package's sprite collision and masking.

use jigsvg_render::{Area, Collider, Mask, Matrix, Picture, Sprite};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::model::Rect;

#[derive(Serialize, Tsify)]
pub struct Collision {
    pixels: u64,
    area: Rect,
    first: (i32, i32),
}

#[derive(Serialize, Tsify)]
pub struct Offset(i32, i32);

#[derive(Serialize, Tsify)]
pub struct Pairs(Vec<(usize, usize)>);

#[wasm_bindgen]
pub struct NativeMask(Mask);

#[wasm_bindgen]
impl NativeMask {
    #[wasm_bindgen(constructor)]
    pub fn new(
        rgba: Vec<u8>,
        width: u32,
        height: u32,
        mode: &str,
        invert: bool,
    ) -> Result<NativeMask, JsError> {
        let mask = Mask::new(&Picture::from_rgba(width, height, rgba)?, mode.parse()?)?;
        Ok(Self(if invert { mask.inverted() } else { mask }))
    }

    pub fn apply(
        &self,
        rgba: Vec<u8>,
        width: u32,
        height: u32,
        fit: &str,
    ) -> Result<Vec<u8>, JsError> {
        Ok(self.0.apply(Picture::from_rgba(width, height, rgba)?, fit.parse()?)?.into_rgba())
    }
}

#[wasm_bindgen]
pub struct NativeSprite {
    unplaced: Sprite,
    placed: Sprite,
}

#[wasm_bindgen]
impl NativeSprite {
    #[wasm_bindgen(constructor)]
    pub fn new(rgba: Vec<u8>, width: u32, height: u32) -> Result<NativeSprite, JsError> {
        let unplaced = Sprite::new(Picture::from_rgba(width, height, rgba)?);
        Ok(Self { placed: unplaced.clone(), unplaced })
    }

    pub fn mask(&mut self, mask: &NativeMask, fit: &str) -> Result<(), JsError> {
        self.unplaced = self.unplaced.masked(&mask.0, fit.parse()?);
        Ok(())
    }

    /// Sets the sprite's position, size, rotation, scale, opacity and final matrix (`a` to `f`). It
    /// runs before every collision test, so it takes plain numbers, which pass from JavaScript
    /// without an allocation.
    #[expect(clippy::too_many_arguments)]
    pub fn place(
        &mut self,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
        angle: f64,
        scale_x: f64,
        scale_y: f64,
        opacity: f64,
        a: f64,
        b: f64,
        c: f64,
        d: f64,
        e: f64,
        f: f64,
    ) {
        let framed =
            self.unplaced.sized(width, height).at(x, y).turned(angle).scaled(scale_x, scale_y);
        self.placed = framed.faded(opacity).transformed(Matrix::new([a, b, c, d, e, f]));
    }

    pub fn bounds(&self) -> Result<Ts<Rect>, JsError> {
        Ok(Rect::from(self.placed.bounds().rect()).into_ts()?)
    }

    /// Draws the sprite, and returns the RGBA pixels of the given rectangle in world coordinates.
    pub fn render(&self, x: i32, y: i32, width: u32, height: u32) -> Result<Vec<u8>, JsError> {
        let mut canvas = Picture::blank(width, height, &Default::default())?;
        self.placed.transformed(Matrix::translate(-f64::from(x), -f64::from(y))).draw(&mut canvas);
        Ok(canvas.into_rgba())
    }
}

#[wasm_bindgen]
pub struct NativeCollider {
    collider: Collider,
    gathered: Vec<Sprite>,
}

#[wasm_bindgen]
impl NativeCollider {
    #[wasm_bindgen(constructor)]
    pub fn new(method: &str, threshold: u8) -> Result<NativeCollider, JsError> {
        Ok(Self { collider: Collider::new(method.parse()?, threshold), gathered: Vec::new() })
    }

    pub fn hit(&self, a: &NativeSprite, b: &NativeSprite) -> Result<bool, JsError> {
        Ok(self.collider.hit(&a.placed, &b.placed)?)
    }

    pub fn contains(&self, sprite: &NativeSprite, x: f64, y: f64) -> bool {
        self.collider.contains(&sprite.placed, x, y)
    }

    pub fn overlap(
        &self,
        a: &NativeSprite,
        b: &NativeSprite,
    ) -> Result<Option<Ts<Collision>>, JsError> {
        let Some(found) = self.collider.overlap(&a.placed, &b.placed)? else { return Ok(None) };
        let area = found.area.rect().into();
        Ok(Some(Collision { pixels: found.pixels, area, first: found.first }.into_ts()?))
    }

    #[wasm_bindgen(js_name = overlapPicture)]
    pub fn overlap_picture(
        &self,
        a: &NativeSprite,
        b: &NativeSprite,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
    ) -> Result<Vec<u8>, JsError> {
        Ok(self
            .collider
            .overlap_picture(&a.placed, &b.placed, Area::new(x, y, width, height))?
            .into_rgba())
    }

    pub fn separation(
        &self,
        a: &NativeSprite,
        b: &NativeSprite,
    ) -> Result<Option<Ts<Offset>>, JsError> {
        let offset = self.collider.separation(&a.placed, &b.placed)?;
        Ok(offset.map(|(x, y)| Offset(x, y).into_ts()).transpose()?)
    }

    /// Adds a sprite to the list that [`Self::take_pairs`] tests. Sprites are added one at a time,
    /// because JavaScript cannot pass a list of them by reference.
    pub fn gather(&mut self, sprite: &NativeSprite) {
        self.gathered.push(sprite.placed.clone());
    }

    #[wasm_bindgen(js_name = takePairs)]
    pub fn take_pairs(&mut self) -> Result<Ts<Pairs>, JsError> {
        Ok(Pairs(self.collider.pairs(&std::mem::take(&mut self.gathered))?).into_ts()?)
    }
}
