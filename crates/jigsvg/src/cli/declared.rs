//! Flags that are built from the library's own declarations of its options.

use std::marker::PhantomData;
use std::path::PathBuf;

use crate::Count;
use anyhow::{Context, Result};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use jigsvg_input::option::{Declaration, Declared, Form, Scope};

use crate::cli::console::Console;

/// Chooses which of a struct's options a command has as flags.
pub trait Choice {
    fn takes<T>(option: &Declaration<T>) -> bool;
}

pub struct All;

impl Choice for All {
    fn takes<T>(_: &Declaration<T>) -> bool {
        true
    }
}

/// Those that shape a cut, but for `--pieces`, which `export` declares with a second meaning.
pub struct OfTheCut;

impl Choice for OfTheCut {
    fn takes<T>(option: &Declaration<T>) -> bool {
        option.scope == Scope::Cut && option.name != "pieces"
    }
}

/// A flag for each option of `T` that `C` takes.
pub struct Flags<T, C = All> {
    matches: ArgMatches,
    chosen: PhantomData<fn() -> (T, C)>,
}

impl<T: Declared, C: Choice> Flags<T, C> {
    /// The flags' names.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::declarations().map(|option| option.name)
    }

    /// The defaults, with what was given in their place.
    pub fn read(&self, console: &Console) -> Result<T> {
        let mut options = T::default();
        for Declaration { name, form, set, .. } in Self::declarations() {
            if *form != Form::File {
                let given = self.matches.get_many::<String>(name);
                given.into_iter().flatten().try_for_each(|text| set(&mut options, text))?;
            } else if let Some(path) = self.matches.get_one::<PathBuf>(name) {
                set(&mut options, &console.read_text(path)?)
                    .with_context(|| path.display().to_string())?;
            }
        }
        Ok(options)
    }

    fn declarations() -> impl Iterator<Item = &'static Declaration<T>> {
        T::OPTIONS.iter().filter(|option| C::takes(option))
    }
}

impl<T: Declared, C: Choice> Args for Flags<T, C> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::declarations().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T, C> FromArgMatches for Flags<T, C> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self { matches: matches.clone(), chosen: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.matches = matches.clone();
        Ok(())
    }
}

fn flag<T: Declared>(option: &'static Declaration<T>) -> Arg {
    let default = (option.get)(&T::default()).map(|text| format!(" [default: {text}]"));
    let help = option.help.trim().trim_end_matches('.').to_owned() + &default.unwrap_or_default();
    let flag = Arg::new(option.name).long(option.name).help(help);
    let parse = move |text: &str| -> Result<String, String> {
        (option.set)(&mut T::default(), text).map_err(|error| error.to_string())?;
        check_count(option.name, text)?;
        Ok(text.to_owned())
    };
    let flag = match option.form {
        Form::Switch => flag.action(ArgAction::Set).num_args(0).default_missing_value("true"),
        Form::File => flag.value_name(option.placeholder).value_parser(value_parser!(PathBuf)),
        Form::Pairs => {
            flag.value_name(option.placeholder).value_parser(parse).action(ArgAction::Append)
        }
        Form::Text | Form::List => {
            flag.value_name(option.placeholder).value_parser(parse).allow_negative_numbers(true)
        }
    };
    if option.name == "grid" { flag.conflicts_with("pieces") } else { flag }
}

/// The library takes either kind of count under either name. A flag takes only its own.
fn check_count(name: &str, text: &str) -> Result<(), &'static str> {
    match (name, text.parse()) {
        ("pieces", Ok(Count::Grid { .. })) => Err("write a number, or use --grid"),
        ("grid", Ok(Count::Pieces(_))) => Err("write a grid like 4x3"),
        _ => Ok(()),
    }
}
