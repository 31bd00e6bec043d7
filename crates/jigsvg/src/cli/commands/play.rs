//! The commands that read a puzzle and write it again.

use std::path::{Path, PathBuf};

use crate::Puzzle;
use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::{Outcome, outputs, paths};

#[derive(Args)]
struct Rewrite {
    /// The puzzle file
    puzzle: PathBuf,
    /// The .svg or .html file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

/// Finish a puzzle by ordinary moves
#[derive(Args)]
#[command(after_help = "Example:\n  jigsvg solve puzzle.svg -o solved.svg --moves moves.jsonl")]
pub struct Solve {
    #[command(flatten)]
    rewrite: Rewrite,
    /// Write the moves here, as JSON Lines
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
}

/// Apply recorded moves to a puzzle
#[derive(Args)]
#[command(after_help = "Example:\n  jigsvg replay puzzle.svg moves.jsonl -o played.svg")]
pub struct Replay {
    #[command(flatten)]
    rewrite: Rewrite,
    /// The move log
    moves: PathBuf,
}

/// Write the same game with the current player
#[derive(Args)]
#[command(after_help = "Example:\n  jigsvg upgrade old.svg -o new.svg")]
pub struct Upgrade {
    #[command(flatten)]
    rewrite: Rewrite,
}

impl Solve {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        self.moves.iter().try_for_each(|moves| {
            outputs::check(moves, &[], [&self.rewrite.puzzle, &self.rewrite.output])
        })?;
        self.rewrite.run(console, None, |puzzle| {
            let log =
                puzzle.solve().map_err(|error| error.in_file(paths::name(&self.rewrite.puzzle)))?;
            self.moves.iter().try_for_each(|moves| console.write(moves, &log))
        })
    }
}

impl Replay {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        self.rewrite.run(console, Some(&self.moves), |puzzle| {
            let log = console.read_text(&self.moves)?;
            Ok(puzzle.replay(&log).map_err(|error| error.in_file(paths::name(&self.moves)))?)
        })
    }
}

impl Upgrade {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        self.rewrite.run(console, None, |_| Ok(()))
    }
}

impl Rewrite {
    fn run(
        &self,
        console: &Console,
        also_read: Option<&Path>,
        change: impl FnOnce(&mut Puzzle) -> Result<()>,
    ) -> Result<Outcome> {
        outputs::check(&self.output, &["svg", "html", "htm"], &also_read)?;
        console.plan(2);
        console.stage("Playing");
        let mut puzzle = console.open_puzzle(&self.puzzle)?;
        outputs::check(&self.output, &[], &console.linked.paths())?;
        puzzle.check_rewrite(&self.output)?;
        change(&mut puzzle)?;
        console.stage("Writing");
        console.write_unchecked(&self.output, puzzle.to_text_for(&self.output).as_bytes())?;
        if let Some(list) = puzzle.additions() {
            let name = paths::name(&self.puzzle).display();
            console.note(format_args!(
                "warning: what was added to {name} is not carried over: {list}"
            ));
        }
        let regions = puzzle.regions().into_iter().map(
            |region| json!({ "pieces": region.pieces, "matrix": region.matrix.coefficients() }),
        );
        console.report_json(
            json!({ "solved": puzzle.is_solved(), "regions": regions.collect::<Vec<_>>() }),
        )?;
        Ok(Outcome::Done)
    }
}
