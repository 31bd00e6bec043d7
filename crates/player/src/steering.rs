//! The bindings that only a steered cut needs: an SVG's shapes, and placed or traced figures.

use jigsvg_geometry::{LabelMap, ShapeMap, ShapeName};
use jigsvg_maker::{Position, mask};
use jigsvg_render::Picture;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::making::{Maker, Size};

#[wasm_bindgen]
impl Maker {
    /// Fails unless `count`, the number of elements that the option `shapes` chooses, can make a
    /// puzzle.
    #[wasm_bindgen(js_name = checkShapeCount)]
    pub fn check_shape_count(&self, count: usize) -> Result<(), JsError> {
        let selector = self.options.shapes.as_deref().unwrap_or_default();
        Ok(jigsvg_maker::check_shape_count(selector, count, &self.options.limits)?)
    }

    /// Sets the shapes to cut. `labels` has the number of each sample's shape,
    /// counted from 1, in rows of `width`. `names` has each shape's name and then its description.
    #[wasm_bindgen(js_name = setShapes)]
    pub fn set_shapes(&mut self, labels: Vec<u16>, width: usize, names: Vec<String>) {
        let names = names
            .as_chunks()
            .0
            .iter()
            .map(|[name, fallback]| ShapeName::new(name, fallback.clone()));
        self.shapes = Some(ShapeMap::of_labels(LabelMap { width, labels }, names.collect()));
    }

    /// Adds the figure that `text`, a value of the attribute `figure`, names and places. Unless the
    /// figure is built in, `rgba` has its picture, in rows of `width`.
    #[wasm_bindgen(js_name = addFigure)]
    pub fn add_figure(&mut self, text: &str, rgba: Vec<u8>, width: u32) -> Result<(), JsError> {
        let (name, position) = Position::split_off(text)?;
        let figure = match (rgba.len() as u32 / 4).checked_div(width) {
            Some(height) => mask::trace_figure(&Picture::from_rgba(width, height, rgba)?)?,
            None => name.parse()?,
        };
        self.notes.extend(figure.changes().describe().map(|changes| format!("{name}: {changes}")));
        self.options.add_figure(figure, position);
        Ok(())
    }
}

/// Returns the URL in `text`, a value of the attribute `figure`, or `None` if `text` has a built-in
/// figure's name instead. Such a name has only letters.
#[wasm_bindgen(js_name = figureUrl)]
pub fn figure_url(text: &str) -> Result<Option<String>, JsError> {
    let (name, _) = Position::split_off(text)?;
    if !matches!(Position::split_off(name), Ok((_, None))) {
        return Err(JsError::new(&format!(
            "the attribute figure is wrong: {text:?} has two positions; put a semicolon between figures"
        )));
    }
    Ok((!name.chars().all(|letter| letter.is_ascii_alphabetic())).then(|| name.to_owned()))
}

/// Returns the size in pixels at which to rasterise a figure whose own size is `width` by `height`.
#[wasm_bindgen(js_name = figureSize)]
pub fn figure_size(width: f64, height: f64) -> Result<Ts<Size>, JsError> {
    let (width, height) = mask::figure_size((width, height));
    Ok(Size { width, height }.into_ts()?)
}
