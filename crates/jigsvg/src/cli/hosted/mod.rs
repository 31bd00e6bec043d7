//! The commands as functions, for the Node and Python packages.
//!
//! A function is a command: its options are the flags, and its result is the JSON. Only the standard
//! streams are replaced, by an `Exchange` in memory. So those packages have no logic of their own,
//! and a new flag is at once an option in both.

mod arguments;
mod assertions;
mod describe;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use self::arguments::Arguments;
pub use self::arguments::Spelling;
use self::assertions::Assertion;
pub use self::describe::{Form, OptionType, describe};
use super::commands::Command;
use super::console::{Console, kind_of};
use super::global::Global;
use super::{Outcome, outputs, threads};
use crate::{Error, ErrorKind};
use jigsvg_review::Test;

/// A call. Wherever a file is wanted, `{ "bytes": N }` stands for one of those that come with it.
#[derive(Deserialize)]
struct Request {
    command: String,
    inputs: Vec<Value>,
    options: Map<String, Value>,
    /// The ending of the output, if that is to be given back instead of written.
    capture: Option<String>,
    /// The test that makes an assertion.
    test: Option<Test>,
}

/// What a call gives back.
#[derive(Debug)]
pub struct Reply {
    /// JSON with either the `result`, or an `error` that has a `code` and a `message`.
    pub json: String,
    /// The output that was to be captured.
    pub output: Option<Vec<u8>>,
}

/// What takes the place of the standard streams.
pub(super) struct Exchange {
    inputs: BTreeMap<PathBuf, Vec<u8>>,
    answer: Mutex<Answer>,
}

#[derive(Default)]
pub(super) struct Answer {
    pub results: Vec<Value>,
    pub output: Option<Vec<u8>>,
    pub failures: Vec<(Option<ErrorKind>, String)>,
}

impl Exchange {
    pub fn input(&self, path: &Path) -> &[u8] {
        self.inputs.get(path).map_or(&[], Vec::as_slice)
    }

    pub fn answer(&self) -> MutexGuard<'_, Answer> {
        self.answer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Parser)]
#[command(name = "jigsvg", no_binary_name = true)]
struct Call {
    #[command(subcommand)]
    function: Function,
    #[command(flatten)]
    global: Global,
}

#[derive(Subcommand)]
enum Function {
    #[command(flatten)]
    Command(Command),
    #[command(flatten)]
    Assertion(Assertion),
    /// Write a file whole or not at all
    Save {
        file: PathBuf,
        to: PathBuf,
        /// The ending that its name must have
        #[arg(long)]
        ending: String,
    },
}

/// Carries out a request, which is JSON, with the files that it refers to. It never panics.
pub fn call(request: &str, files: Vec<Vec<u8>>, spelling: Spelling) -> Reply {
    let (kind, message) = match answer(request, files, spelling) {
        Ok(Answer { mut results, output, failures }) => {
            match (results.pop(), failures.into_iter().next()) {
                // A folder's result lists its own failures.
                (None, Some(failure)) => failure,
                (result, _) => {
                    return Reply { json: json!({ "result": result }).to_string(), output };
                }
            }
        }
        Err(error) if error.is::<threads::Fault>() => {
            return failure("Internal", &error.to_string());
        }
        Err(error) => {
            let message = format!("{error:#}");
            (kind_of(error), message)
        }
    };
    match kind.unwrap_or(ErrorKind::InvalidValue) {
        ErrorKind::Limit(_) => failure("Limit", &message),
        kind => failure(&format!("{kind:?}"), &spelling.in_message(&message)),
    }
}

fn failure(code: &str, message: &str) -> Reply {
    Reply {
        json: json!({ "error": { "code": code, "message": message } }).to_string(),
        output: None,
    }
}

fn answer(request: &str, files: Vec<Vec<u8>>, spelling: Spelling) -> Result<Answer> {
    let request: Request = serde_json::from_str(request)?;
    let mut definition = Call::command();
    let Arguments { words, inputs } = Arguments::new(&request, &definition, files, spelling)?;
    let matches = definition.try_get_matches_from_mut(words).map_err(arguments::complaint)?;
    let Call { function, global } = Call::from_arg_matches(&matches)?;

    let mut console = Console::new(&Global { quiet: true, ..global });
    console.exchange = Some(Exchange { inputs, answer: Mutex::default() });
    let outcome = threads::run(&console.limits, || match &function {
        Function::Command(command) => command.run(&console),
        Function::Assertion(assertion) => assertion.run(request.test.as_ref(), &console),
        Function::Save { file, to, ending } => {
            outputs::check(to, &[ending], [file])?;
            console.write(to, console.read(file)?).map(|()| Outcome::Done)
        }
    })?;

    let answer = console
        .exchange
        .map(|exchange| std::mem::take(&mut *exchange.answer()))
        .unwrap_or_default();
    ensure!(answer.results.len() < 2, "this takes one file at a time, and not a folder");
    if let ([verdict], Outcome::Finding, Some(_)) = (&answer.results[..], outcome, request.capture)
    {
        let finding = verdict["findings"][0]["message"].as_str().unwrap_or_default();
        return Err(Error::new(ErrorKind::DamagedPuzzle, finding).into());
    }
    Ok(answer)
}
