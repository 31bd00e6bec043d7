//! The schema of each function's options, in the shapes that Node and Python may give them.

use jigsvg::bindings::{FUNCTIONS, Function, Spelling};
use serde_json::{Map, Value, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    TypeScript,
    Python,
}

impl Language {
    pub fn spelling(self) -> Spelling {
        if self == Self::Python { Spelling::SnakeCase } else { Spelling::CamelCase }
    }

    /// The schema of one `item` or a list of them.
    fn one_or_many(self, item: &Value) -> Value {
        if self == Self::Python {
            return json!({ "anyOf": [item, { "type": "array", "items": item }] });
        }
        // The generator cannot write a readonly array, so the package declares `Some`.
        let words = item["enum"]
            .as_array()
            .map(|words| Vec::from_iter(words.iter().map(Value::to_string)).join(" | "));
        let name = item["tsType"].as_str().or(words.as_deref()).unwrap_or("string");
        self.declared(&format!("Some<{name}>"))
    }

    /// The schema of a type that the package declares by hand, in its module `values`.
    fn declared(self, name: &str) -> Value {
        match self {
            Self::TypeScript => json!({ "tsType": name }),
            Self::Python => {
                json!({ "type": "string", "customTypePath": format!("jigsvg.values.{name}") })
            }
        }
    }
}

/// Returns a schema named like `CutOptions` for each function that has options of its own.
pub fn definitions(language: Language) -> Map<String, Value> {
    let has_options =
        |function: &&Function| !function.is_helper || function.name.starts_with("Assert");
    let definition =
        |function: &Function| (format!("{}Options", function.name), options(function, language));
    FUNCTIONS.iter().filter(has_options).map(definition).collect()
}

fn options(function: &Function, language: Language) -> Value {
    let request = (function.request)();
    let fields = request.as_value()["properties"].as_object().into_iter().flatten();
    let option = |(name, field): (&String, &Value)| {
        let mut schema = accepted(field, language);
        // With this, TypeScript's `exactOptionalPropertyTypes` lets an option be undefined.
        if language == Language::TypeScript {
            schema = json!({ "anyOf": [schema, { "tsType": "undefined" }] });
        }
        schema["description"] =
            field["description"].as_str().map(|help| format!("{help}.")).unwrap_or_default().into();
        (language.spelling().of(name), schema)
    };
    let options =
        fields.filter(|(name, _)| !function.arguments.contains(&name.as_str())).map(option);
    json!({ "type": "object", "properties": Map::from_iter(options) })
}

/// The values that `bindings/convert.rs` accepts for a field.
fn accepted(field: &Value, language: Language) -> Value {
    let kind = field["type"].get(0).unwrap_or(&field["type"]);
    match field["format"].as_str().unwrap_or_default() {
        "input" => language.declared("Input"),
        "json-input" => language.declared("JsonInput"),
        "path" => language.declared("Path"),
        "area" => language.declared("AreaLike"),
        "pairs" => language.declared("Pairs"),
        "words" => language.declared("Words"),
        "path-or-number" => json!({ "anyOf": [language.declared("Path"), { "type": "integer" }] }),
        "number-or-text" => json!({ "anyOf": [{ "type": "number" }, { "type": "string" }] }),
        _ if kind == "array" => language.one_or_many(&accepted(&field["items"], language)),
        _ => match field["enum"].as_array() {
            Some(words) => {
                json!({ "type": kind, "enum": Vec::from_iter(words.iter().filter(|word| !word.is_null())) })
            }
            None => json!({ "type": kind }),
        },
    }
}
