//! The flags of every command.

use crate::Limit;
use clap::Args;

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Global {
    /// Print only errors
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work
    #[arg(long, global = true, value_name = "NAME=N", value_parser = parse_limit)]
    pub limit: Vec<(Limit, u64)>,
}

fn parse_limit(text: &str) -> Result<(Limit, u64), String> {
    let (name, most) = text.split_once('=').ok_or("write it like pixels=500000000")?;
    Ok((name.parse()?, most.parse().map_err(|_| format!("{most:?} is not a whole number"))?))
}
