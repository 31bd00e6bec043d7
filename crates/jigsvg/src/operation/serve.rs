//! `serve`: running a relay. It never returns, so it is only a command.

use std::net::SocketAddr;
use std::path::PathBuf;

use jigsvg_relay::{Links, Relay, Settings, Site};

use crate::Puzzle;
use crate::operation::options::{CutOptions, Cutting};
use crate::operation::prelude::*;

/// Let several people play together, each from a link
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg serve puzzle.svg --data tables
  jigsvg serve *.jpg --pieces 500 --data tables --public-url https://example.com/play")]
pub struct Serve {
    /// A puzzle file, or a picture to cut with the flags of `cut`
    #[arg(required = true, value_name = "PUZZLE")]
    puzzles: Vec<Input>,
    /// The folder that keeps the links and the games
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The address to listen on. 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on, or 0 for a free one
    #[arg(long, value_name = "N", default_value_t = 8420)]
    port: u16,
    /// Let this site's pages join with the attribute `table`. Give it once for each
    #[arg(long, value_name = "URL")]
    origin: Vec<Site>,
    /// Where players reach the relay, as through a proxy. The links start with it
    #[arg(long, value_name = "URL")]
    public_url: Option<Site>,
    #[command(flatten, next_help_heading = "Cutting a picture")]
    cutting: CutOptions,
}

/// A table that is being served.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    puzzle: String,
    id: String,
    pieces: u32,
    url: String,
    host_url: String,
    folder: String,
    address: SocketAddr,
}

impl Batch for Serve {
    type Item = Table;

    fn perform_each(&self, context: &Context<'_>, emit: Emit<'_, Table>) -> Result<()> {
        let cutting = self.cutting.read(self.puzzles.len(), context)?;
        let mut relay = Relay::bind(Settings {
            data: self.data.clone(),
            host: self.host.clone(),
            port: self.port,
            origins: self.origin.clone(),
            public_url: self.public_url.clone(),
            element: &jigsvg_element::MODULES,
        })?;
        context.progress.plan(2 * self.puzzles.len());
        // No link is printed until every table has opened.
        let tables =
            self.puzzles.iter().map(|input| open_table(&mut relay, input, &cutting, context));
        let tables = tables.collect::<Result<Vec<_>, _>>()?;
        if relay.address().ip().is_unspecified() && self.public_url.is_none() {
            context.note("for links that work on other machines, give --public-url");
        }
        tables.into_iter().try_for_each(|table| emit(Ok(table)))?;
        context
            .progress
            .conclude(&format_args!("Listening on {}. Ctrl+C stops it.", relay.address()));
        relay.run()
    }
}

fn open_table(
    relay: &mut Relay,
    input: &Input,
    cutting: &Cutting<'_>,
    context: &Context<'_>,
) -> Result<Table> {
    let name = input.name().display().to_string();
    context.stage(format_args!("Reading {name}"));
    let puzzle = read_or_cut(input, cutting, context)?;
    let (id, pieces) = (puzzle.id().to_owned(), puzzle.piece_count());
    let Links { guest, host, folder } =
        relay.open(puzzle.document, &puzzle.artwork).map_err(input.blame())?;
    let (folder, address) = (folder.display().to_string(), relay.address());
    Ok(Table { puzzle: name, id, pieces, url: guest, host_url: host, folder, address })
}

/// Returns the puzzle to serve for `input`. A picture is cut into a new puzzle. A puzzle file keeps
/// its cut, and takes only its text, appearance and board setting from the options.
fn read_or_cut(input: &Input, cutting: &Cutting<'_>, context: &Context<'_>) -> Result<Puzzle> {
    let file = context.read(input)?;
    let Some(mut puzzle) = context.puzzle_in(input, &file)? else {
        return cutting.cut(input, file, context);
    };
    cutting.warn_of_language(input, context);
    jigsvg_maker::restyle(&mut puzzle.document, &cutting.options)?;
    Ok(puzzle)
}

impl Summary for Table {
    fn lines(&self) -> Vec<String> {
        let Self { puzzle, pieces, url, host_url, .. } = self;
        vec![
            format!("{puzzle}: {pieces} pieces"),
            format!("  Players: {url}"),
            format!("  Host:    {host_url}"),
        ]
    }
}
