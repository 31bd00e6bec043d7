//! A call's inputs and options, as the words of a command line.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use clap::{Arg, Command};
use serde_json::Value;

use super::Request;
use super::describe::{self, Form};
use crate::cli::paths;

/// How a language writes the names of options.
#[derive(Clone, Copy, Debug)]
pub enum Spelling {
    /// `maxSize`
    CamelCase,
    /// `max_size`
    SnakeCase,
}

impl Spelling {
    /// The option for a flag such as `max-size`.
    pub fn of(self, flag: &str) -> String {
        let mut words = flag.split('-');
        let first = words.next().unwrap_or_default().to_owned();
        words.fold(first, |name, word| match (self, word.split_at_checked(1)) {
            (Self::CamelCase, Some((initial, rest))) => name + &initial.to_uppercase() + rest,
            _ => name + "_" + word,
        })
    }

    /// `message` with each flag in it written as an option.
    pub fn in_message(self, message: &str) -> String {
        let respelt = |word: &str| {
            let (mark, flag) =
                word.split_once("--").filter(|(mark, _)| ["", "'", "("].contains(mark))?;
            flag.starts_with(char::is_lowercase).then(|| mark.to_owned() + &self.of(flag))
        };
        let words: Vec<_> = message
            .split(' ')
            .map(|word| respelt(word).unwrap_or_else(|| word.to_owned()))
            .collect();
        words.join(" ")
    }
}

#[derive(Default)]
pub(super) struct Arguments {
    pub words: Vec<String>,
    /// The files that are in memory, by the paths that stand for them among the words.
    pub inputs: BTreeMap<PathBuf, Vec<u8>>,
}

impl Arguments {
    pub fn new(
        request: &Request,
        all: &Command,
        mut files: Vec<Vec<u8>>,
        spelling: Spelling,
    ) -> Result<Self> {
        let command = all.find_subcommand(&request.command).context("there is no such command")?;
        let flags: Vec<_> = describe::flags(all, command, request.capture.is_some()).collect();
        let mut arguments = Self { words: vec![request.command.clone()], ..Self::default() };
        for (name, value) in request.options.iter().filter(|(_, value)| !value.is_null()) {
            let Some((long, flag)) = flags.iter().find(|(long, _)| spelling.of(long) == *name)
            else {
                let known: Vec<_> = flags.iter().map(|(long, _)| spelling.of(long)).collect();
                bail!("{name:?} is no option here; use one of: {}", known.join(", "));
            };
            arguments.add_option(long, flag, value, &mut files).with_context(|| name.clone())?;
        }
        let output =
            request.capture.iter().map(|ending| paths::in_memory(&format!("output.{ending}")));
        arguments.words.extend(output.map(|path| format!("--output={path}")));
        arguments.words.push("--".to_owned());
        for (number, input) in (1..).zip(&request.inputs) {
            let name = if request.inputs.len() == 1 {
                "the input".to_owned()
            } else {
                format!("input {number}")
            };
            let path = arguments.file(&name, input, false, &mut files).context(name)?;
            arguments.words.push(path);
        }
        Ok(arguments)
    }

    fn add_option(
        &mut self,
        long: &str,
        flag: &Arg,
        value: &Value,
        files: &mut [Vec<u8>],
    ) -> Result<()> {
        let form = Form::of(flag);
        let is_one_area = |list: &[Value]| {
            form == Form::Area
                && list
                    .first()
                    .is_some_and(|first| text(first).is_ok_and(|text| !text.contains(',')))
        };
        let values = match value {
            Value::Array(list) if describe::is_repeated(flag) && !is_one_area(list) => &list[..],
            one => std::slice::from_ref(one),
        };
        for (index, value) in values.iter().enumerate() {
            let texts = match (form, value) {
                (Form::Switch, Value::Bool(is_on)) => {
                    self.words.extend(is_on.then(|| format!("--{long}")));
                    continue;
                }
                (Form::Switch, _) => bail!("it must be true or false"),
                (Form::Pairs, Value::Object(pairs)) => pairs
                    .iter()
                    .map(|(name, value)| Ok(format!("{name}={}", text(value)?)))
                    .collect::<Result<_>>()?,
                (Form::Area | Form::List, Value::Array(parts)) => vec![joined(parts.iter())?],
                (Form::Area, Value::Object(_)) => {
                    vec![joined(["x", "y", "width", "height"].iter().map(|side| &value[side]))?]
                }
                (Form::File, _) => {
                    let name = if values.len() > 1 {
                        format!("{long} {}", index + 1)
                    } else {
                        long.to_owned()
                    };
                    vec![self.file(&name, value, matches!(long, "style" | "strings"), files)?]
                }
                (Form::Path, _) => vec![real_path(&text(value)?)?],
                _ => vec![text(value)?],
            };
            self.words.extend(texts.iter().map(|text| format!("--{long}={text}")));
        }
        Ok(())
    }

    /// The path for a value that is a path, a file's bytes, or its text. Text starts with `<`, or
    /// has a brace if the file is CSS or JSON.
    fn file(
        &mut self,
        name: &str,
        value: &Value,
        has_braces: bool,
        files: &mut [Vec<u8>],
    ) -> Result<String> {
        let given = value["bytes"].as_u64().and_then(|index| files.get_mut(index as usize));
        let content = match (given, value.as_str().map(|text| text.trim_start_matches('\u{feff}')))
        {
            (Some(bytes), _) => std::mem::take(bytes),
            // The byte-order mark overrules any encoding that the text declares.
            (_, Some(text))
                if text.trim_start().starts_with('<') || has_braces && text.contains('{') =>
            {
                format!("\u{feff}{text}").into_bytes()
            }
            (_, Some("")) => bail!("it is empty; give a path, a file's bytes, or SVG text"),
            (_, Some(path)) => return real_path(path),
            _ if has_braces && value.is_object() => value.to_string().into_bytes(),
            _ => bail!("it must be a path, a file's bytes, or SVG text"),
        };
        let path = paths::in_memory(name);
        self.inputs.insert(path.clone().into(), content);
        Ok(path)
    }
}

/// A path that no command takes for a stream.
fn real_path(path: &str) -> Result<String> {
    match path {
        "-" => Ok("./-".to_owned()),
        _ if path.contains('\0') => {
            bail!("a path cannot hold a zero byte; give a file's content as bytes")
        }
        _ => Ok(path.to_owned()),
    }
}

fn text(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => bail!("it must be a number, or a string as on the command line"),
    }
}

fn joined<'a>(sides: impl Iterator<Item = &'a Value>) -> Result<String> {
    Ok(sides.map(text).collect::<Result<Vec<_>>>()?.join(","))
}

/// clap's complaint, without the usage that follows it.
pub(super) fn complaint(error: clap::Error) -> anyhow::Error {
    let text = error.to_string();
    let first_paragraph =
        text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    anyhow!("{}", first_paragraph.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_is_respelt_in_a_message_and_a_name_with_dashes_is_not() {
        let message = "a--b.svg: leave out --id-a, or '--max-size <PX>'";
        assert_eq!(
            Spelling::CamelCase.in_message(message),
            "a--b.svg: leave out idA, or 'maxSize <PX>'"
        );
        assert_eq!(Spelling::SnakeCase.of("max-size"), "max_size");
    }
}
