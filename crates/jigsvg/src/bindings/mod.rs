//! The operations as functions for the Node and Python packages.
//!
//! A package sends a call as JSON, with the bytes of any files beside it. This module converts the
//! call to a typed request, runs it, and returns the response as JSON.

mod convert;

use std::hint::black_box;
use std::sync::Once;

use ciborium::Value as Field;
use heck::ToKebabCase;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use crate::operation::Spelling;
use crate::operation::*;
use crate::{Error, ErrorKind, Result};

/// A function call from Node or Python. Where a file is expected, the value `{ "bytes": N }` refers
/// to the attached file at index N.
#[derive(Deserialize)]
struct Call {
    function: String,
    arguments: Vec<Value>,
    options: Map<String, Value>,
}

/// A request, together with the limits to run it within.
#[derive(Deserialize, JsonSchema)]
struct Limited<T> {
    #[serde(flatten)]
    request: T,
    #[serde(flatten)]
    limits: LimitOptions,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome<T> {
    Result(T),
    Error { code: String, message: String },
}

/// The reply to a function call from Node or Python.
#[derive(Debug)]
pub struct Reply {
    /// JSON with either the `result`, or an `error` that has a `code` and a `message`.
    pub json: String,
    /// The file that the operation made in memory, if any.
    pub file: Option<Vec<u8>>,
}

/// The description of an operation as a function of the Node and Python packages.
pub struct Function {
    /// The name of the operation's Rust request type, such as `Render`.
    pub name: &'static str,
    /// Whether the function is internal to the Node and Python packages, and not for their users.
    pub is_helper: bool,
    /// The fields of the request that are the function's arguments. The others are its options.
    pub arguments: &'static [&'static str],
    /// Returns the schema of the request, with all subschemas inline.
    pub request: fn() -> Schema,
    /// Adds the schema of the response to a generator, and returns a reference to it.
    pub response: fn(&mut SchemaGenerator) -> Schema,
    run: Runner,
}

type Runner = fn(&Function, Call, Vec<Vec<u8>>, Spelling) -> Result<Reply>;

macro_rules! functions {
    (both: [$($name:ident $(as $_batch:ident)?,)*] commands: $_commands:tt helpers: [$($helper:ident,)*]) => {
        /// Every function that the Node and Python packages can call.
        pub const FUNCTIONS: &[Function] = &[
            $(function::<$name>(stringify!($name), false),)*
            $(function::<$helper>(stringify!($helper), true),)*
        ];
    };
}
with_operations!(functions);

const fn function<T: Operation + DeserializeOwned + JsonSchema>(
    name: &'static str,
    is_helper: bool,
) -> Function {
    let response = SchemaGenerator::subschema_for::<Response<T::Result>>;
    Function {
        name,
        is_helper,
        arguments: T::ARGUMENTS,
        request: request_schema::<T>,
        response,
        run: run::<T>,
    }
}

fn request_schema<T: JsonSchema>() -> Schema {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let generator = &mut settings.into_generator();
    let mut schema = Limited::<T>::json_schema(generator);
    let about = T::json_schema(generator).remove("description");
    schema.insert("description".to_owned(), about.unwrap_or_default());
    schema
}

/// Runs the function call that the JSON in `call` describes. `files` holds the contents of the
/// files that the JSON refers to by index. Never panics.
pub fn call(call: &str, files: Vec<Vec<u8>>, spelling: Spelling) -> Reply {
    keep_freed_pages();
    let reply = serde_json::from_str(call).map_err(Error::invalid).and_then(|call: Call| {
        let function = FUNCTIONS.iter().find(|one| one.name.to_kebab_case() == call.function);
        let function = function.ok_or_else(|| Error::invalid("there is no such function"))?;
        (function.run)(function, call, files, spelling)
    });
    reply.unwrap_or_else(|error| {
        let code = match error.kind() {
            ErrorKind::Limit(_) => "Limit".to_owned(),
            kind => format!("{kind:?}"),
        };
        let outcome = Outcome::<()>::Error { code, message: error.to_string() };
        Reply { json: serde_json::to_string(&outcome).unwrap_or_default(), file: None }
    })
}

/// Makes the allocator keep a picture's freed pages for the next call. Faulting them in again takes
/// over a third of the time of a snapshot assertion. glibc keeps up to twice the largest block that a
/// program has freed, so one large block is freed here, untouched. The command's allocator, mimalloc,
/// is no option, since it crashes once the worker thread that loaded it has ended.
fn keep_freed_pages() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| drop(black_box(Vec::<u8>::with_capacity(16 << 20))));
}

fn run<T: Operation + DeserializeOwned>(
    function: &Function,
    call: Call,
    files: Vec<Vec<u8>>,
    spelling: Spelling,
) -> Result<Reply> {
    let schema = (function.request)();
    let fields = convert::fields(
        &schema,
        function.arguments,
        &call.arguments,
        &call.options,
        files,
        spelling,
    )?;
    let Limited { request, limits }: Limited<T> = deserialize(fields, spelling)?;
    let context = Context::new(limits.limits(), spelling, &());
    let mut response = context.respond(context.run(|| request.perform(&context))?);
    let file = response.file.take();
    let json = serde_json::to_string(&Outcome::Result(response));
    Ok(Reply { json: json.map_err(|error| Error::new(ErrorKind::Internal, error))?, file })
}

/// Deserialises a request from its fields. serde does not say which flattened field is wrong, so after
/// an error each field is tried alone to find the name.
fn deserialize<T: DeserializeOwned>(fields: Vec<(Field, Field)>, spelling: Spelling) -> Result<T> {
    let all = Field::Map(fields);
    all.deserialized().map_err(|ciborium::value::Error::Custom(cause)| {
        let mut fields = all.as_map().into_iter().flatten();
        let wrong =
            fields.find(|&field| Field::Map(vec![field.clone()]).deserialized::<T>().is_err());
        match wrong.and_then(|(name, _)| name.as_text()) {
            Some(name) => Error::invalid(format!("{}: {cause}", spelling.of(name))),
            None => Error::invalid(cause),
        }
    })
}
