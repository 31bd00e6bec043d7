//! `schemas FOLDER` writes the JSON schemas from which `cargo xtask types` generates TypeScript and
//! Python, and the functions that call the operations in those languages.

mod functions;
mod options;

use std::path::PathBuf;
use std::{env, fs, io};

use jigsvg::bindings::FUNCTIONS;
use jigsvg::operation::Remarks;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use self::options::Language;

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or(io::ErrorKind::InvalidInput)?);
    let write = |name: &str, definitions: Map<String, Value>| {
        fs::write(folder.join(name), format!("{:#}", json!({ "definitions": definitions })))
    };
    let mut results = generator();
    let responses: Vec<_> =
        FUNCTIONS.iter().map(|function| (function.response)(&mut results)).collect();
    results.subschema_for::<Remarks>();
    write("results.json", results.take_definitions(true))?;
    write("node-options.json", options::definitions(Language::TypeScript))?;
    write("python-options.json", options::definitions(Language::Python))?;
    fs::write(folder.join("functions.ts"), functions::typescript(&responses))?;
    fs::write(folder.join("functions.py"), functions::python(&responses))?;

    for (name, add) in [
        ("messages.json", jigsvg_relay::add_schemas as fn(&mut _)),
        ("report.json", jigsvg_review::add_schemas),
    ] {
        let mut schemas = generator();
        add(&mut schemas);
        write(name, schemas.take_definitions(true))?;
    }
    Ok(())
}

fn generator() -> SchemaGenerator {
    let settings = SchemaSettings::draft07().for_serialize();
    settings.with_transform(RecursiveTransform(simplify)).into_generator()
}

/// Removes what would only clutter the generated types.
fn simplify(schema: &mut Schema) {
    // The generators have no use for the width and range of Rust's numbers.
    for keyword in ["format", "minimum", "maximum", "default"] {
        schema.remove(keyword);
    }
    // json-schema-to-typescript ignores properties beside an `allOf`, such as a variant's tag.
    if schema.get("properties").is_some()
        && let Some(Value::Array(mut parts)) = schema.remove("allOf")
    {
        parts.push(schema.clone().to_value());
        *schema = json_schema!({ "allOf": parts });
    }
    // An enum whose variants have comments is a list of constants, and should be one union of words.
    let variants = schema.get("oneOf").and_then(Value::as_array);
    let words: Option<Vec<_>> =
        variants.and_then(|all| all.iter().map(|one| one.get("const").cloned()).collect());
    if let Some(words) = words {
        schema.remove("oneOf");
        schema.insert("type".to_owned(), "string".into());
        schema.insert("enum".to_owned(), words.into());
    }
}
