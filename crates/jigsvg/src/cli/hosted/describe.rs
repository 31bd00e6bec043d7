//! The options that each function has, from which the packages' types are generated.

use clap::{Arg, ArgAction, Args, Command, CommandFactory};

use super::Call;
use crate::cli::drawing::Drawing;

/// The commands that the packages have a function for, and whether it gives its output back.
const FUNCTIONS: [(&str, bool); 14] = [
    ("cut", true),
    ("verify", false),
    ("render", true),
    ("export", false),
    ("coverage", false),
    ("inspect", false),
    ("check", false),
    ("diff", false),
    ("collide", false),
    ("mask", true),
    ("assert-check", false),
    ("assert-collides", false),
    ("assert-coverage", false),
    ("assert-snapshot", false),
];

/// The kind of value that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// True or false.
    Switch,
    /// A number.
    Number,
    /// A word, a selector or the like.
    Text,
    /// Either of those.
    NumberOrText,
    /// A file to read: its path or its content.
    File,
    /// A folder, or a file to write.
    Path,
    /// A rectangle.
    Area,
    /// Values by name.
    Pairs,
    /// Words, of which there may be none.
    List,
}

/// One option of a function.
#[derive(Debug)]
pub struct OptionType {
    /// Its flag, without the dashes in front.
    pub flag: String,
    /// The flag's help.
    pub help: String,
    /// What it takes.
    pub form: Form,
    /// Whether it takes a list of them too.
    pub is_repeated: bool,
}

impl Form {
    /// The name that the help gives a flag's value says what that is.
    pub(super) fn of(flag: &Arg) -> Self {
        if !flag.get_action().takes_values()
            || flag.get_num_args().is_some_and(|count| !count.takes_values())
        {
            return Self::Switch;
        }
        match flag
            .get_value_names()
            .and_then(|names| names.first())
            .map_or("", |name| name.as_str())
        {
            "N" | "F" | "PX" | "LEVELS" | "RATIO" | "0..255" => Self::Number,
            "DEGREES" | "MM" => Self::NumberOrText,
            "FILE" => Self::File,
            "OUT" | "DIR" | "DIR|N" => Self::Path,
            "LIST" => Self::List,
            "X,Y,W,H" => Self::Area,
            pair if pair.contains('=') => Self::Pairs,
            _ => Self::Text,
        }
    }
}

pub(super) fn is_repeated(flag: &Arg) -> bool {
    matches!(flag.get_action(), ArgAction::Append) && Form::of(flag) != Form::Pairs
}

/// The flags of `command` that mean something in a function, each with its name.
pub(super) fn flags<'a>(
    all: &'a Command,
    command: &'a Command,
    captures: bool,
) -> impl Iterator<Item = (&'a str, &'a Arg)> {
    let named = command
        .get_arguments()
        .chain(all.get_arguments())
        .filter_map(|flag| Some((flag.get_long()?, flag)));
    named.filter(move |(long, _)| {
        !(matches!(*long, "json" | "quiet") || captures && *long == "output")
    })
}

/// The options that all functions share, named `drawing`, and then each function's own.
pub fn describe() -> Vec<(&'static str, Vec<OptionType>)> {
    let (all, drawing) = (Call::command(), Drawing::augment_args(Command::new("drawing")));
    let shared: Vec<_> = flags(&all, &drawing, false).collect();
    let described = |(long, flag): (&str, &Arg)| OptionType {
        flag: long.to_owned(),
        help: flag.get_help().map(ToString::to_string).unwrap_or_default(),
        form: Form::of(flag),
        is_repeated: is_repeated(flag),
    };
    let mut functions = vec![("drawing", shared.iter().copied().map(described).collect())];
    for (name, captures) in FUNCTIONS {
        let own = all
            .find_subcommand(name)
            .into_iter()
            .flat_map(|command| flags(&all, command, captures));
        let own = own.filter(|(long, _)| !shared.iter().any(|(other, _)| other == long));
        functions.push((name, own.map(described).collect()));
    }
    functions
}
