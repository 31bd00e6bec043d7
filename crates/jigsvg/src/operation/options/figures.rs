//! The option `figure`.

use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser, ValueParserFactory};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::context::Context;
use crate::operation::input::Input;
use crate::{Error, Figure, OpenOptions, Options, Position, Result};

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
    /// Either of the others, at a position.
    Placed(Box<FigureInput>, Position),
}

/// Interprets a path that is a built-in figure's name, such as `cat`, as that figure, and splits off
/// any position after an `@`. The command line, Node and Python accept all these in the same argument.
impl TryFrom<Input> for FigureInput {
    type Error = Error;

    fn try_from(input: Input) -> Result<Self> {
        // A position may follow an SVG's text too.
        if let Input::Text { name, text } = &input
            && let Some(end) = text.rfind('>')
            && let (rest, Some(position)) = Position::split_off(&text[end + 1..])?
            && rest.trim().is_empty()
        {
            return Ok(Self::Placed(
                Box::new(Self::File(Input::text(name, &text[..=end]))),
                position,
            ));
        }
        let Some(path) = input.as_path() else { return Ok(Self::File(input)) };
        let word = path.to_string_lossy();
        if !path.exists()
            && let (name, Some(position)) = Position::split_off(&word)?
        {
            return Ok(Self::Placed(
                Box::new(Input::of_argument(name.into()).try_into()?),
                position,
            ));
        }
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
    /// Reads the figure, and adds it to `options`.
    pub(crate) fn add_to(
        &self,
        options: &mut Options,
        open: &OpenOptions,
        context: &Context<'_>,
    ) -> Result<()> {
        let position = if let Self::Placed(_, position) = self { Some(*position) } else { None };
        options.add_figure(self.read(open, context)?, position);
        Ok(())
    }

    fn read(&self, open: &OpenOptions, context: &Context<'_>) -> Result<Figure> {
        let input = match self {
            Self::Figure(figure) => return Ok(figure.clone()),
            Self::Placed(figure, _) => return figure.read(open, context),
            Self::File(input) => input,
        };
        let figure = crate::trace_figure(&context.open(input, open)?, &context.limits)
            .map_err(input.blame())?;
        if let Some(changes) = figure.changes().describe() {
            context.note(format_args!("{}: {changes}", input.name().display()));
        }
        Ok(figure)
    }
}
