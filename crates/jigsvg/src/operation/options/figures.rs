//! The option `figure`.

use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser, ValueParserFactory};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::context::Context;
use crate::operation::input::Input;
use crate::{Error, Figure, OpenOptions, Result};

/// The fraction of a figure's area below which its holes are filled in without a note to the user.
const UNNOTICED: f64 = 0.005;

/// A shape to cut as one piece.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Input")]
#[schemars(with = "Input", inline, description = "")]
#[non_exhaustive]
pub enum FigureInput {
    /// A built-in figure, or one that has been traced already.
    Figure(Figure),
    /// A picture or an SVG to trace.
    File(Input),
}

/// Interprets a path that is a built-in figure's name, such as `cat`, as that figure. The command
/// line, Node and Python accept either in the same argument.
impl TryFrom<Input> for FigureInput {
    type Error = Error;

    fn try_from(input: Input) -> Result<Self> {
        let Some(path) = input.as_path() else { return Ok(Self::File(input)) };
        let word = path.to_string_lossy();
        match word.parse() {
            Ok(built_in) => Ok(Self::Figure(built_in)),
            Err(error) if word.chars().all(char::is_alphabetic) && !path.exists() => {
                Err(Error::invalid(format!("there is no such file, and {error}")))
            }
            Err(_) => Ok(Self::File(input)),
        }
    }
}

impl ValueParserFactory for FigureInput {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        PathBufValueParser::new().try_map(|path| Self::try_from(Input::of_argument(path))).into()
    }
}

impl FigureInput {
    pub(crate) fn read(&self, open: &OpenOptions, context: &Context<'_>) -> Result<Figure> {
        let input = match self {
            Self::Figure(figure) => return Ok(figure.clone()),
            Self::File(input) => input,
        };
        let figure = crate::trace_figure(&context.open(input, open)?, &context.limits)
            .map_err(input.blame())?;
        if figure.filled_share() >= UNNOTICED {
            let (name, percent) = (input.name().display(), 100.0 * figure.filled_share());
            context.note(format_args!("{name}: filling in its holes, {percent:.0}% of it"));
        }
        Ok(figure)
    }
}
