//! The options of cutting, as attributes of `<jig-svg>`.

use jigsvg_document::Text;
use jigsvg_input::option::{Declared, OptionScope, ValueForm};
use jigsvg_maker::{MaskOptions, Options};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Attribute {
    name: String,
    /// Whether its presence is its value.
    is_switch: bool,
    /// Whether it holds a file's content, or that file's URL.
    is_file: bool,
    /// Whether it says something even when it is empty.
    is_list: bool,
    /// Whether it can change a puzzle that is cut already.
    fits_a_file: bool,
    /// Whether a saved game no longer fits once it has changed.
    shapes_game: bool,
}

#[derive(Serialize, Tsify)]
pub struct Attributes(Vec<Attribute>);

/// The element must name its attributes before any WebAssembly has started, so the build calls
/// this once and bundles the answer.
#[wasm_bindgen]
pub fn attributes() -> Result<Ts<Attributes>, JsError> {
    let all = of::<Options>().chain(of::<MaskOptions>()).chain(of::<Text>());
    Ok(Attributes(all.collect()).into_ts()?)
}

fn of<T: Declared>() -> impl Iterator<Item = Attribute> {
    T::OPTIONS.iter().filter(|option| option.scope != OptionScope::File).map(|option| Attribute {
        name: option.name.to_owned(),
        is_switch: option.form == ValueForm::Switch,
        is_file: option.form == ValueForm::File,
        is_list: option.form == ValueForm::List,
        // These are the options that `restyle` reads.
        fits_a_file: match option.name {
            "board" => true,
            "tiles" | "link" | "id-prefix" => false,
            _ => option.scope == OptionScope::Look,
        },
        shapes_game: matches!(option.scope, OptionScope::Cut | OptionScope::Game),
    })
}
