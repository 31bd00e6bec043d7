//! Converting the loosely typed values of Node and Python to the fields of a request.
//!
//! The request's schema says what each field takes. This is the only place that guesses whether a
//! string is a path or a file's text. The fields are CBOR values, which unlike JSON can hold bytes
//! and NaN.

use std::borrow::Cow;

use ciborium::Value as Field;
use schemars::Schema;
use serde_json::{Map, Value};

use crate::operation::Spelling;
use crate::{Error, Result};

/// Converts the positional `arguments` and the `options` of a Node or Python call to the (name,
/// value) fields of the request that `schema` describes. `names` has the field name of each
/// argument.
pub fn fields(
    schema: &Schema,
    names: &[&str],
    arguments: &[Value],
    options: &Map<String, Value>,
    files: Vec<Vec<u8>>,
    spelling: Spelling,
) -> Result<Vec<(Field, Field)>> {
    let properties = &schema.as_value()["properties"];
    let known: Vec<_> = properties
        .as_object()
        .into_iter()
        .flat_map(Map::keys)
        .filter(|name| !names.contains(&name.as_str()))
        .collect();
    let (mut converter, mut fields) = (Converter { files }, Vec::new());
    let mut add = |name: &str, label: &str, value| {
        let field = converter.convert(&properties[name], label, value);
        field
            .map(|field| fields.push((name.into(), field)))
            .map_err(|cause| Error::invalid(format!("{label}: {cause}")))
    };
    let inputs = names.iter().filter(|&&name| properties[name]["format"] == "input").count();
    for (index, &name) in names.iter().enumerate() {
        let value = arguments.get(index).unwrap_or(&Value::Null);
        let label = match inputs {
            0 => name.to_owned(),
            1 => "the input".to_owned(),
            _ => format!("input {}", index + 1),
        };
        if !(value.is_null() && has_type(&properties[name], "null")) {
            add(name, &label, value)?;
        }
    }
    for (given, value) in options.iter().filter(|(_, value)| !value.is_null()) {
        let Some(name) = known.iter().find(|name| spelling.of(name) == *given) else {
            let known: Vec<_> = known.iter().map(|name| spelling.of(name)).collect();
            return Err(Error::invalid(format!(
                "{given:?} is no option here; use one of: {}",
                known.join(", ")
            )));
        };
        add(name, given, value)?;
    }
    Ok(fields)
}

/// What is wrong with a value, as a message that follows the value's name.
type Cause = Cow<'static, str>;

struct Converter {
    /// The contents of the files attached to the call. A file's bytes are moved out when a
    /// `{ "bytes": N }` value refers to that file's index.
    files: Vec<Vec<u8>>,
}

impl Converter {
    /// Converts one value to the form that `schema` describes. `label` is the value's name in messages.
    fn convert(&mut self, schema: &Value, label: &str, value: &Value) -> Result<Field, Cause> {
        let takes_braces = schema["braces"] == true;
        match (schema["format"].as_str().unwrap_or_default(), value) {
            ("pairs", Value::Object(pairs)) => {
                let pair = |(name, value)| Ok(format!("{name}={}", text(value)?).into());
                pairs.iter().map(pair).collect::<Result<_, _>>().map(Field::Array)
            }
            _ if has_type(schema, "array") => {
                let mut item = schema["items"].clone();
                item["braces"] = takes_braces.into();
                let values = as_list(&item, value);
                let convert = |(number, value)| match values.len() {
                    1 => self.convert(&item, label, value),
                    _ => self.convert(&item, &format!("{label} {number}"), value),
                };
                (1..).zip(values).map(convert).collect::<Result<_, _>>().map(Field::Array)
            }
            ("json-input", Value::Object(object)) if !value["bytes"].is_u64() => {
                Ok(in_memory("Text", label, Value::Object(object.clone()).to_string().into()))
            }
            ("input" | "json-input", _) => self.input(label, value, takes_braces),
            ("area" | "words", Value::Array(parts)) => joined(parts.iter()),
            ("area", Value::Object(_)) => {
                joined(["x", "y", "width", "height"].iter().map(|side| &value[side]))
            }
            _ if has_type(schema, "object") => {
                Field::serialized(value).or(Err("the value must be an object".into()))
            }
            _ if has_type(schema, "boolean") => {
                value.as_bool().map(Field::Bool).ok_or("the value must be true or false".into())
            }
            _ if has_type(schema, "integer") => whole_number(schema, value),
            (format, _) if has_type(schema, "number") => {
                let text = value.as_str().unwrap_or_default();
                let whole =
                    text.parse::<u64>().ok().filter(|_| format != "double").map(Field::from);
                whole
                    .or_else(|| text.parse().ok().map(Field::Float))
                    .ok_or("the value must be a number".into())
            }
            _ => text(value).map(Field::Text),
        }
    }

    /// Converts a JSON value to a serialised `Input`: an attached file, a file's text or a path. A
    /// string counts as text if it starts with `<`, or if it contains `{` and `takes_braces` is
    /// set, as for CSS or JSON.
    fn input(&mut self, label: &str, value: &Value, takes_braces: bool) -> Result<Field, Cause> {
        let attached = value["bytes"].as_u64().and_then(|index| self.files.get_mut(index as usize));
        match (attached, value.as_str().map(jigsvg_input::without_bom)) {
            (Some(bytes), _) => Ok(in_memory("Bytes", label, Field::Bytes(std::mem::take(bytes)))),
            (_, Some(text))
                if text.trim_start().starts_with('<') || takes_braces && text.contains('{') =>
            {
                Ok(in_memory("Text", label, text.into()))
            }
            (_, Some("")) => {
                Err("the value is empty; give a path, a file's bytes, or SVG text".into())
            }
            (_, Some(path)) if path.contains('\0') => {
                Err("a path cannot hold a zero byte; give a file's content as bytes".into())
            }
            (_, Some(path)) => Ok(Field::Map(vec![("Path".into(), path.into())])),
            _ => Err("the value must be a path, a file's bytes, or SVG text".into()),
        }
    }
}

/// Returns a serialised in-memory [`Input`](crate::operation::Input) with this `name` and
/// `content`. `variant` is `Bytes` or `Text`.
fn in_memory(variant: &str, name: &str, content: Field) -> Field {
    let fields = vec![("name".into(), name.into()), (variant.to_lowercase().into(), content)];
    Field::Map(vec![(variant.into(), Field::Map(fields))])
}

/// Converts a value for an unsigned integer field. A float with no fraction counts, since division
/// in Python gives one.
fn whole_number(schema: &Value, value: &Value) -> Result<Field, Cause> {
    let width_limit = if schema["format"] == "uint32" { u32::MAX.into() } else { u64::MAX };
    let most = schema["maximum"].as_u64().unwrap_or(width_limit);
    let text = value.as_str().unwrap_or_default();
    let number = text.strip_suffix(".0").unwrap_or(text).parse::<u64>().ok();
    number
        .filter(|&number| number <= most)
        .map(Field::from)
        .ok_or_else(|| format!("the value must be a whole number from 0 to {most}").into())
}

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name
        || schema["type"].as_array().is_some_and(|names| names.contains(&name.into()))
}

/// Returns `value` as the items of a list field, whose item schema is `item`. A value that is not
/// an array is a list of one item, and so is an array of numbers if the items are rectangles.
fn as_list<'a>(item: &Value, value: &'a Value) -> &'a [Value] {
    let is_number = |first: &Value| text(first).is_ok_and(|text| !text.contains(','));
    match value {
        Value::Array(list)
            if !(item["format"] == "area" && list.first().is_some_and(is_number)) =>
        {
            list
        }
        one => std::slice::from_ref(one),
    }
}

/// Returns the text of a JSON string, and fails for any other value. The Node and Python packages
/// send numbers as strings too, since JSON cannot carry NaN or 64-bit integers.
fn text(value: &Value) -> Result<String, Cause> {
    value
        .as_str()
        .map(str::to_owned)
        .ok_or("the value must be a string, written as on the command line".into())
}

fn joined<'a>(parts: impl Iterator<Item = &'a Value>) -> Result<Field, Cause> {
    Ok(parts.map(text).collect::<Result<Vec<_>, _>>()?.join(",").into())
}
