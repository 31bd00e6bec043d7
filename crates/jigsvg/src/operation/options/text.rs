//! Deserialising the values that parse from text, by the same parsers that the command line uses.

use std::borrow::Cow;
use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

use jigsvg_input::option::{Value, ValueForm};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, Error};

use crate::check::Skip;
use crate::{Area, Colour, Fonts, Length, Matrix, Method, Paper, Scheme, SheetSize, WarningKind};

pub fn one<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    source: D,
) -> Result<Option<T>, D::Error> {
    String::deserialize(source)?.parse().map(Some).map_err(Error::custom)
}

pub fn list<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    source: D,
) -> Result<Vec<T>, D::Error> {
    Vec::<String>::deserialize(source)?
        .iter()
        .map(|text| text.parse().map_err(Error::custom))
        .collect()
}

/// A marker type that supplies the JSON schema of a field whose value is parsed from text into a
/// `T`.
pub struct Text<T>(PhantomData<T>);

/// A type that parses from text.
pub trait Parsed {
    fn schema() -> Schema {
        schema_of(ValueForm::Text)
    }
}

impl<T: Parsed> JsonSchema for Text<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Text".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        T::schema()
    }
}

/// Returns the JSON schema of an option's value. The schema's `format` keyword says which other
/// types Node and Python may pass, such as a number or a list in place of a string.
pub fn schema_of(form: ValueForm) -> Schema {
    match form {
        ValueForm::Switch => json_schema!({ "type": "boolean" }),
        ValueForm::Number => json_schema!({ "type": "number" }),
        ValueForm::Word(words) => json_schema!({ "type": "string", "enum": words }),
        ValueForm::NumberOrText => json_schema!({ "type": "string", "format": "number-or-text" }),
        ValueForm::List => json_schema!({ "type": "string", "format": "words" }),
        ValueForm::Pairs => {
            json_schema!({ "type": "array", "format": "pairs", "items": { "type": "string" } })
        }
        ValueForm::Area => json_schema!({ "type": "string", "format": "area" }),
        ValueForm::Areas => json_schema!({ "type": "array", "items": schema_of(ValueForm::Area) }),
        ValueForm::Texts => json_schema!({ "type": "array", "items": schema_of(ValueForm::Text) }),
        ValueForm::Text | ValueForm::File => json_schema!({ "type": "string" }),
    }
}

/// The schema of a list of `NAME=VALUE`.
pub fn pairs(_: &mut SchemaGenerator) -> Schema {
    schema_of(ValueForm::Pairs)
}

macro_rules! words {
    ($($name:ty),+) => {$(
        impl Parsed for $name {
            fn schema() -> Schema {
                schema_of(Self::FORM)
            }
        }
    )+};
}

words!(Fonts, Length, Method, Paper, Scheme, SheetSize, WarningKind);

impl Parsed for Colour {}

impl Parsed for Matrix {}

impl Parsed for Skip {}

impl Parsed for Area {
    fn schema() -> Schema {
        schema_of(ValueForm::Area)
    }
}
