//! Flags, fields and schemas for the options that `declare_options!` lists.
//!
//! Those options are declared below this crate, because `<jig-svg>` has them as attributes too.

use std::borrow::Cow;
use std::collections::BTreeMap;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use heck::ToSnakeCase;
use jigsvg_input::option::{self, OptionScope, ValueForm, invalid};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer, IgnoredAny};

use super::text::schema_of;
use crate::operation::Context;
use crate::{Count, MaskOptions, Options, ParseOptionError, Text};

/// A wrapper that gives [`Options`] or [`MaskOptions`] command-line flags and a JSON schema, for
/// use in a request. With `CUT_ONLY`, only the options that shape the pieces are included.
/// In Rust, make one with `into`, as in `Options::default().pieces(500).into()`.
#[derive(Clone, Debug, Default)]
pub struct Declared<T, const CUT_ONLY: bool = false> {
    pub(crate) options: T,
    /// The names of the options that were set from text, even if to their default values.
    pub(crate) given: Vec<&'static str>,
}

impl<T, const CUT_ONLY: bool> From<T> for Declared<T, CUT_ONLY> {
    fn from(options: T) -> Self {
        Self { options, given: Vec::new() }
    }
}

impl<const CUT_ONLY: bool> Declared<Options, CUT_ONLY> {
    /// Returns the options with the limits of the run. Fails if the piece count is given twice.
    pub(crate) fn read(&self, context: &Context<'_>) -> crate::Result<Options> {
        let [pieces, grid] = ["pieces", "grid"].map(|name| (name, self.given.contains(&name)));
        context.exclude(pieces, grid).map(|()| self.options.clone().limits(context.limits))
    }
}

/// The description of one declared option, from which its flag and its schema are built.
pub struct Entry {
    name: &'static str,
    placeholder: &'static str,
    help: String,
    heading: Option<&'static str>,
    scope: OptionScope,
    form: ValueForm,
}

/// A struct whose options can be listed, and set from text.
pub trait Table: Default + 'static {
    fn entries() -> Vec<Entry>;

    fn set_from_text(&mut self, name: &str, text: &str) -> Result<(), ParseOptionError>;
}

impl Table for Options {
    fn entries() -> Vec<Entry> {
        entries_of::<Self>(None).chain(entries_of::<Text>(Some("Words"))).collect()
    }

    fn set_from_text(&mut self, name: &str, text: &str) -> Result<(), ParseOptionError> {
        // `Options::set` takes either kind of count under either name.
        match (name, text.parse()) {
            ("pieces", Ok(Count::Grid { .. })) => {
                Err(invalid(text, "a number; use the grid option for columns and rows"))
            }
            ("grid", Ok(Count::Pieces(_))) => Err(invalid(text, "a grid like 4x3")),
            _ => self.set(name, text),
        }
    }
}

impl Table for MaskOptions {
    fn entries() -> Vec<Entry> {
        entries_of::<Self>(None).collect()
    }

    fn set_from_text(&mut self, name: &str, text: &str) -> Result<(), ParseOptionError> {
        <Self as option::Declared>::option(name).map_or(Ok(()), |option| (option.set)(self, text))
    }
}

/// Returns an entry for each option of `T`, to be listed under `heading` in the command-line help.
/// Options that name a file are omitted, since a request has a separate
/// [`Input`](crate::operation::Input) field for each.
fn entries_of<T: option::Declared>(heading: Option<&'static str>) -> impl Iterator<Item = Entry> {
    T::OPTIONS.iter().filter(|option| option.form != ValueForm::File).map(move |option| {
        let default = (option.get)(&T::default()).map(|text| format!(" [default: {text}]"));
        let help =
            option.help.trim().trim_end_matches('.').to_owned() + &default.unwrap_or_default();
        let option::Declaration { name, placeholder, scope, form, .. } = *option;
        Entry { name, placeholder, help, heading, scope, form }
    })
}

impl<T: Table, const CUT_ONLY: bool> Declared<T, CUT_ONLY> {
    fn entries() -> impl Iterator<Item = Entry> {
        // `export` declares `pieces` itself, with a second meaning.
        let shapes_cut = |entry: &Entry| entry.scope == OptionScope::Cut && entry.name != "pieces";
        T::entries().into_iter().filter(move |entry| !CUT_ONLY || shapes_cut(entry))
    }

    /// Builds the options from their defaults, and then parses and sets each text value that
    /// `given` returns for an option's name.
    fn from_texts(mut given: impl FnMut(&str) -> Vec<String>) -> Result<Self, ParseOptionError> {
        let mut declared = Self::default();
        for Entry { name, .. } in Self::entries() {
            for text in given(name) {
                declared.options.set_from_text(name, &text)?;
                declared.given.push(name);
            }
        }
        Ok(declared)
    }
}

impl<T: Table, const CUT_ONLY: bool> Args for Declared<T, CUT_ONLY> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::entries().map(flag::<T>))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

fn flag<T: Table>(Entry { name, placeholder, help, heading, form, .. }: Entry) -> Arg {
    let mut flag = Arg::new(name).long(name).help(help);
    if heading.is_some() {
        flag = flag.help_heading(heading);
    }
    // Trying the value here lets clap's error name the flag.
    let parse = move |text: &str| T::default().set_from_text(name, text).map(|()| text.to_owned());
    match form {
        ValueForm::Switch => flag.action(ArgAction::Set).num_args(0).default_missing_value("true"),
        ValueForm::Pairs | ValueForm::Texts => {
            flag.value_name(placeholder).value_parser(parse).action(ArgAction::Append)
        }
        ValueForm::Area => {
            flag.value_name(placeholder).value_parser(parse).allow_hyphen_values(true)
        }
        ValueForm::Areas => flag
            .value_name(placeholder)
            .value_parser(parse)
            .allow_hyphen_values(true)
            .action(ArgAction::Append),
        _ => flag.value_name(placeholder).value_parser(parse).allow_negative_numbers(true),
    }
}

impl<T: Table, const CUT_ONLY: bool> FromArgMatches for Declared<T, CUT_ONLY> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Self::from_texts(|name| matches.get_many(name).into_iter().flatten().cloned().collect())
            .map_err(|error| clap::Error::raw(clap::error::ErrorKind::InvalidValue, error))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}

/// The value of any field of a request.
#[derive(serde::Deserialize)]
#[serde(untagged)]
enum Field {
    Switch(bool),
    Whole(u64),
    Number(f64),
    Text(String),
    Texts(Vec<String>),
    Other(IgnoredAny),
}

impl<'de, T: Table, const CUT_ONLY: bool> Deserialize<'de> for Declared<T, CUT_ONLY> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let mut fields = BTreeMap::<String, Field>::deserialize(source)?;
        let texts = |name: &str| match fields.remove(&name.to_snake_case()) {
            Some(Field::Switch(is_on)) => vec![is_on.to_string()],
            Some(Field::Whole(number)) => vec![number.to_string()],
            Some(Field::Number(number)) => vec![number.to_string()],
            Some(Field::Text(text)) => vec![text],
            Some(Field::Texts(texts)) => texts,
            Some(Field::Other(_)) | None => Vec::new(),
        };
        Self::from_texts(texts).map_err(de::Error::custom)
    }
}

impl<T: Table, const CUT_ONLY: bool> JsonSchema for Declared<T, CUT_ONLY> {
    fn schema_name() -> Cow<'static, str> {
        "Declared".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let property = |Entry { name, help, form, .. }| {
            let mut schema = schema_of(form);
            schema.insert("description".to_owned(), help.into());
            (name.to_snake_case(), schema)
        };
        let properties: BTreeMap<_, _> = Self::entries().map(property).collect();
        json_schema!({ "type": "object", "properties": properties })
    }
}
