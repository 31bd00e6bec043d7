//! The command line, which parses arguments into an [`operation`](crate::operation) and prints the
//! response. The `jigsvg` command of the Node and Python packages runs it too.

mod commands;
mod console;
mod printable;
mod progress;

use std::ffi::OsString;
use std::{env, panic};

use clap::Parser;

use self::commands::Cli;
use self::console::Console;

/// Runs the command with these arguments, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(["jigsvg".into()].into_iter().chain(arguments)) {
        Ok(cli) => cli,
        Err(error) => {
            error.print().ok();
            return error.exit_code() as u8;
        }
    };
    // A panic is reported as an error, so it need not be printed as well.
    if env::var_os("RUST_BACKTRACE").is_none() {
        panic::set_hook(Box::new(|_| {}));
    }
    let console = Console::new(cli.quiet, cli.json);
    cli.run(&console) as u8
}
