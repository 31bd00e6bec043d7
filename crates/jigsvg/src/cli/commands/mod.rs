//! One module for each command.

mod check;
mod collide;
mod coverage;
mod cut;
mod decide;
mod diff;
mod export;
mod inspect;
mod mask;
mod play;
mod render;
mod review;
mod serve;
mod verify;

use crate::Decision;
use anyhow::Result;
use clap::{CommandFactory, Subcommand};

pub use self::check::CheckFlags;
pub use self::coverage::CoverageFlags;
pub use self::diff::DiffFlags;
use crate::cli::console::Console;
use crate::cli::cutting::untranslated;
use crate::cli::{Cli, Outcome};

#[derive(Subcommand)]
pub enum Command {
    Cut(Box<cut::Cut>),
    Render(render::Render),
    Solve(play::Solve),
    Replay(play::Replay),
    Upgrade(play::Upgrade),
    Serve(Box<serve::Serve>),
    Verify(verify::Verify),
    Check(check::Check),
    Inspect(inspect::Inspect),
    Coverage(coverage::Coverage),
    Diff(diff::Diff),
    Review(review::Review),
    /// Make the new pictures of failed snapshots the accepted ones
    #[command(after_help = "Examples:\n  jigsvg accept\n  jigsvg accept chart__bars chart__lines")]
    Accept(decide::Decide),
    /// Drop the new pictures of failed snapshots, and keep the accepted ones
    #[command(after_help = "Examples:\n  jigsvg reject\n  jigsvg reject chart__pie")]
    Reject(decide::Decide),
    Collide(collide::Collide),
    Mask(mask::Mask),
    Export(export::Export),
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

impl Command {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        let printed = |text: &[u8]| console.print(text).map(|()| Outcome::Done);
        match self {
            Self::Cut(command) => command.run(console),
            Self::Render(command) => command.run(console),
            Self::Solve(command) => command.run(console),
            Self::Replay(command) => command.run(console),
            Self::Upgrade(command) => command.run(console),
            Self::Serve(command) => command.run(console),
            Self::Verify(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Inspect(command) => command.run(console),
            Self::Coverage(command) => command.run(console),
            Self::Diff(command) => command.run(console),
            Self::Review(command) => command.run(console),
            Self::Accept(command) => command.run(Decision::Accept, console),
            Self::Reject(command) => command.run(Decision::Reject, console),
            Self::Collide(command) => command.run(console),
            Self::Mask(command) => command.run(console),
            Self::Export(command) => command.run(console),
            Self::Strings { lang } => {
                let strings = jigsvg_document::translation(lang);
                printed(strings.ok_or_else(|| anyhow::anyhow!(untranslated(lang)))?.as_bytes())
            }
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), "jigsvg", &mut script);
                printed(&script)
            }
            Self::Man => printed(&manual()?),
        }
    }
}

/// One page, with a section for each command.
fn manual() -> Result<Vec<u8>> {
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
        page.extend(String::from_utf8(options)?.replace(".SH OPTIONS", &heading).bytes());
    }
    Ok(page)
}
