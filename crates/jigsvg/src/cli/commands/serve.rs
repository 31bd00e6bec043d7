use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use jigsvg_input::text;
use jigsvg_relay::{Links, Relay, Settings, Site};
use serde_json::{Value, json};

use crate::Puzzle;
use crate::cli::console::Console;
use crate::cli::cutting::{CutFlags, Cutting};
use crate::cli::{Outcome, paths};
use jigsvg_document::is_puzzle;

/// Let several people play together, each from a link
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg serve puzzle.svg --data tables
  jigsvg serve *.jpg --pieces 500 --data tables --public-url https://example.com/play")]
pub struct Serve {
    /// A puzzle file, or a picture to cut with the flags of `cut`
    #[arg(required = true, value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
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
    cutting: CutFlags,
}

impl Serve {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        ensure!(console.exchange.is_none(), "serve never returns, so it is only a command");
        let cutting = self.cutting.read(self.puzzles.len(), console)?;
        let mut relay = Relay::bind(Settings {
            data: self.data.clone(),
            host: self.host.clone(),
            port: self.port,
            origins: self.origin.clone(),
            public_url: self.public_url.clone(),
            element: jigsvg_element::MODULE,
        })?;
        console.plan(2 * self.puzzles.len());
        // No link is printed until every table has opened.
        let tables =
            self.puzzles.iter().map(|path| open_table(&mut relay, path, &cutting, console));
        let tables = tables.collect::<Result<Vec<_>>>()?;
        console.finish();
        for (lines, json) in tables {
            console.report(lines, json)?;
        }
        console.note(format_args!("Listening on {}. Ctrl+C stops it.", relay.address()));
        if relay.address().ip().is_unspecified() && self.public_url.is_none() {
            console.note("note: for links that work on other machines, give --public-url");
        }
        relay.run()
    }
}

/// Opens the table of the file at `path`, and gives what is to be printed of it.
fn open_table(
    relay: &mut Relay,
    path: &Path,
    cutting: &Cutting<'_>,
    console: &Console,
) -> Result<([String; 3], Value)> {
    let name = paths::name(path).display().to_string();
    console.stage(format_args!("Reading {name}"));
    let puzzle = read_or_cut(path, cutting, console)?;
    let (id, pieces) = (puzzle.id().to_owned(), puzzle.piece_count());
    let Links { guest, host, folder } =
        relay.open(puzzle.document, &puzzle.artwork).with_context(|| name.clone())?;
    let lines = [
        format!("{name}: {pieces} pieces"),
        format!("  Players: {guest}"),
        format!("  Host:    {host}"),
    ];
    let json = json!({
        "puzzle": name, "id": id, "pieces": pieces, "url": guest, "hostUrl": host,
        "folder": folder.to_string_lossy(), "address": relay.address(),
    });
    Ok((lines, json))
}

/// A puzzle file keeps its cut, and takes any words or look that the flags give.
fn read_or_cut(path: &Path, cutting: &Cutting<'_>, console: &Console) -> Result<Puzzle> {
    let file = console.read(path)?;
    let xml = text::decode_markup(&file, &console.limits).ok().flatten();
    let Some(xml) = xml.filter(|xml| is_puzzle(&xml.text)) else {
        return cutting.cut(path, file, console);
    };
    let mut puzzle = xml
        .exact()
        .and_then(|text| Puzzle::parse(&text, &console.limits))
        .map_err(|error| error.in_file(paths::name(path)))?;
    jigsvg_maker::restyle(&mut puzzle.document, &cutting.options)?;
    Ok(puzzle)
}
