//! The grammar of the command line.

use clap::{CommandFactory, Parser, Subcommand};

use super::console::{Console, Status};
use crate::operation::*;
use crate::{Error, Result};

const GLOBAL: &str = "Options of every command";

const AFTER_HELP: &str = "Examples:
  jigsvg cut photo.jpg --pieces 500 -o puzzle.svg
  jigsvg check chart.svg
  jigsvg diff old.svg new.svg --report changes.html

A file named - is standard input or standard output.
Exit status: 0 for done or nothing found, 1 for a finding, 2 for an error.";

/// Turns a picture into a jigsaw puzzle in one playable SVG file, and tests what any SVG draws.
#[derive(Parser)]
#[command(name = "jigsvg", version, propagate_version = true, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print only errors
    #[arg(short, long, global = true, help_heading = GLOBAL)]
    pub quiet: bool,
    /// Print the result as JSON
    #[arg(long, global = true, help_heading = GLOBAL)]
    pub json: bool,
    #[command(flatten, next_help_heading = GLOBAL)]
    limits: LimitOptions,
}

macro_rules! subcommands {
    (both: [$($name:ident $(as $batch:ident)?,)*] commands: [$($command:ident),*] helpers: $_helpers:tt) => {
        subcommands!(@list $($name: $($batch)? $name,)* $($command: $command,)*);
    };
    // The first type after a name is the one to use.
    (@list $($name:ident: $request:ident $($_single:ident)?,)*) => {
        #[derive(Subcommand)]
        enum Command {
            $($name(Box<$request>),)*
            #[command(flatten)]
            Print(Print),
        }

        impl Cli {
            pub fn run(&self, console: &Console) -> Status {
                let context = Context::new(self.limits.limits(), Spelling::Flag, &console.progress);
                match &self.command {
                    $(Command::$name(request) => console.run(&**request, &context),)*
                    Command::Print(print) => console.print_text(print.text(&context)),
                }
            }
        }
    };
}
with_operations!(subcommands);

/// The commands that print a fixed text.
#[derive(Subcommand)]
enum Print {
    /// Print the player's strings as JSON, to translate for `cut --strings`
    #[command(after_help = "Example:\n  jigsvg strings --lang de > german.json")]
    Strings {
        /// One of the built-in languages
        #[arg(long, value_name = "TAG", default_value = "en")]
        lang: String,
    },
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  jigsvg completions bash > ~/.local/share/bash-completion/completions/jigsvg"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  jigsvg man | man -l -")]
    Man,
}

impl Print {
    fn text(&self, context: &Context<'_>) -> Result<Vec<u8>> {
        match self {
            Self::Strings { lang } => {
                let strings = jigsvg_document::translation(lang);
                strings.map(Into::into).ok_or_else(|| Error::invalid(untranslated(lang, context)))
            }
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), "jigsvg", &mut script);
                Ok(script)
            }
            Self::Man => manual().map_err(Error::write),
        }
    }
}

/// Renders the manual as one page, with a section for each command.
fn manual() -> std::io::Result<Vec<u8>> {
    let mut page = Vec::new();
    clap_mangen::Man::new(Cli::command()).render(&mut page)?;
    for command in Cli::command().get_subcommands() {
        let mut options = Vec::new();
        clap_mangen::Man::new(command.clone()).render_options_section(&mut options)?;
        let heading = format!(
            ".SH \"JIGSVG {}\"\n{}\n.PP",
            command.get_name().to_uppercase(),
            command.get_about().unwrap_or_default()
        );
        page.extend(String::from_utf8_lossy(&options).replace(".SH OPTIONS", &heading).bytes());
    }
    Ok(page)
}
