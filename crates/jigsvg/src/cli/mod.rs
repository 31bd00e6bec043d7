//! The command line, for the program and for the Node and Python packages. It is no part of the
//! library's promise.

mod commands;
mod console;
mod cutting;
mod declared;
mod drawing;
mod figures;
mod files;
mod global;
pub mod hosted;
mod outputs;
mod paths;
mod threads;

use std::ffi::OsString;

use clap::Parser;

use crate::cli::commands::Command;
use crate::cli::console::Console;

/// Turns a picture into a jigsaw puzzle in one playable SVG file, and tests what any SVG draws.
#[derive(Parser)]
#[command(name = "jigsvg", version, propagate_version = true, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: global::Global,
}

const AFTER_HELP: &str = "Examples:
  jigsvg cut photo.jpg --pieces 500 -o puzzle.svg
  jigsvg check chart.svg
  jigsvg diff old.svg new.svg --report changes.html

A file named - is standard input or standard output.
Exit status: 0 for done or nothing found, 1 for a finding, 2 for an error.";

/// How a command ended, as its exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Done = 0,
    Finding = 1,
    Failed = 2,
}

impl Outcome {
    fn passed(passed: bool) -> Self {
        if passed { Self::Done } else { Self::Finding }
    }
}

/// Runs the command with these arguments, and gives its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Cli { command, global } =
        match Cli::try_parse_from(["jigsvg".into()].into_iter().chain(arguments)) {
            Ok(parsed) => parsed,
            Err(error) => {
                error.print().ok();
                return error.exit_code() as u8;
            }
        };
    let console = Console::new(&global);
    let result = threads::run(&console.limits, || command.run(&console));
    result.unwrap_or_else(|error| console.fail(error)) as u8
}
