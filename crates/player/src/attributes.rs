//! Lists the options for cutting a puzzle as attributes of `<jig-svg>`.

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
    /// Whether this is a boolean attribute, which is true when present.
    is_switch: bool,
    /// Whether the attribute's value is either a file's content or that file's URL.
    is_file: bool,
    /// Whether the attribute's value is a list, so that an empty value means an empty list rather
    /// than "not set".
    is_list: bool,
    /// Whether the attribute also applies to a puzzle file that is already cut.
    applies_to_puzzle_file: bool,
    /// Whether changing the attribute makes a different game, to which earlier saves do not apply.
    affects_game: bool,
}

#[derive(Serialize, Tsify)]
pub struct Attributes(Vec<Attribute>);

/// Returns a description of each attribute of `<jig-svg>` that sets an option. The element must
/// list its attributes before WebAssembly starts, so the build calls this once and bundles the
/// result.
#[wasm_bindgen]
pub fn attributes() -> Result<Ts<Attributes>, JsError> {
    let all = attributes_of::<Options>()
        .chain(attributes_of::<MaskOptions>())
        .chain(attributes_of::<Text>());
    Ok(Attributes(all.collect()).into_ts()?)
}

fn attributes_of<T: Declared>() -> impl Iterator<Item = Attribute> {
    T::OPTIONS.iter().filter(|option| option.scope != OptionScope::File).map(|option| Attribute {
        name: option.name.to_owned(),
        is_switch: option.form == ValueForm::Switch,
        is_file: option.form == ValueForm::File,
        is_list: option.form == ValueForm::List,
        // The options that apply to an existing puzzle file are those that `restyle` reads.
        applies_to_puzzle_file: match option.name {
            "board" => true,
            "tiles" | "link" | "id-prefix" => false,
            _ => option.scope == OptionScope::Look,
        },
        affects_game: matches!(option.scope, OptionScope::Cut | OptionScope::Game),
    })
}
