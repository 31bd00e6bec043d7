//! `solve`, `replay` and `upgrade`, which read a puzzle and write it again.

use crate::operation::context::check_not_among;
use crate::operation::prelude::*;
use crate::{FileWarning, Puzzle};

/// A puzzle to read, and where to write it afterwards.
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Rewrite {
    /// The puzzle file
    pub puzzle: Input,
    /// The .svg or .html file to write
    #[arg(short, long, value_name = "OUT", required = true)]
    pub output: Option<Output>,
}

/// Finish a puzzle by ordinary moves
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Example:\n  jigsvg solve puzzle.svg -o solved.svg --moves moves.jsonl")]
pub struct Solve {
    /// The puzzle, and where to write it.
    #[command(flatten)]
    #[serde(flatten)]
    pub rewrite: Rewrite,
    /// Write the moves here, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub moves: Option<Output>,
}

/// Apply recorded moves to a puzzle
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Example:\n  jigsvg replay puzzle.svg moves.jsonl -o played.svg")]
pub struct Replay {
    /// The puzzle, and where to write it.
    #[command(flatten)]
    #[serde(flatten)]
    pub rewrite: Rewrite,
    /// The move log
    #[schemars(extend("braces" = true))]
    pub moves: Input,
}

/// Write the same game with the current player
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Example:\n  jigsvg upgrade old.svg -o new.svg")]
pub struct Upgrade {
    /// The puzzle, and where to write it.
    #[command(flatten)]
    #[serde(flatten)]
    pub rewrite: Rewrite,
}

/// The state of a game.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GameState {
    /// Whether the puzzle is finished.
    pub solved: bool,
    /// The loose pieces and the groups of joined pieces, from back to front.
    pub regions: Vec<RegionState>,
}

/// A loose piece, or a group of joined pieces.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RegionState {
    /// The pieces' numbers, in ascending order.
    pub pieces: Vec<u32>,
    /// The SVG matrix from the picture's coordinates to the table's.
    pub matrix: [f64; 6],
}

impl Operation for Solve {
    type Result = GameState;
    const ARGUMENTS: &[&str] = &["puzzle"];

    fn perform(&self, context: &Context<'_>) -> Result<GameState> {
        let Rewrite { puzzle, output } = &self.rewrite;
        if let Some(moves) = self.moves.as_ref().and_then(Output::as_path) {
            let solved = output.as_ref().and_then(Output::as_path).map(Input::path);
            check_not_among(moves, &Vec::from_iter(solved.into_iter().chain([puzzle.clone()])))?;
        }
        context.check_output(&self.moves, &[])?;
        self.rewrite.apply(context, |game| {
            let log = game.solve().map_err(puzzle.blame())?;
            self.moves.as_ref().map_or(Ok(()), |moves| context.write(moves, log))
        })
    }
}

impl Operation for Replay {
    type Result = GameState;
    const ARGUMENTS: &[&str] = &["puzzle", "moves"];

    fn perform(&self, context: &Context<'_>) -> Result<GameState> {
        context.protect([&self.moves]);
        self.rewrite.apply(context, |game| {
            game.replay(&context.read_text(&self.moves)?).map_err(self.moves.blame())
        })
    }
}

impl Operation for Upgrade {
    type Result = GameState;
    const ARGUMENTS: &[&str] = &["puzzle"];

    fn perform(&self, context: &Context<'_>) -> Result<GameState> {
        self.rewrite.apply(context, |_| Ok(()))
    }
}

impl Rewrite {
    fn apply(
        &self,
        context: &Context<'_>,
        change: impl FnOnce(&mut Puzzle) -> Result<()>,
    ) -> Result<GameState> {
        let missing =
            || Error::invalid(format!("name the file to write, as {}", context.option("output")));
        let output = self.output.as_ref().ok_or_else(missing)?;
        context.progress.plan(2);
        context.stage("Playing");
        let mut puzzle = context.open_puzzle(&self.puzzle)?;
        context.check_output(output, &["svg", "html", "htm"])?;
        output.as_path().map_or(Ok(()), |path| puzzle.check_rewrite(path))?;
        change(&mut puzzle)?;
        context.stage("Writing");
        context.write(output, puzzle.to_text_for(output.name()))?;
        if let Some(list) = puzzle.additions() {
            let message = format!("what was added to the file is not carried over: {list}");
            context.warn(FileWarning::new(self.puzzle.name(), "additions", message));
        }
        let regions = puzzle.regions().into_iter().map(|region| RegionState {
            pieces: region.pieces,
            matrix: region.matrix.coefficients(),
        });
        Ok(GameState { solved: puzzle.is_solved(), regions: regions.collect() })
    }
}

impl Summary for GameState {}
