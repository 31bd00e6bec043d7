use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::Outcome;
use crate::cli::console::Console;
use crate::{Decided, Decision};

#[derive(Args)]
pub struct Decide {
    /// The failures, by the ids or names that `review` gives [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
}

impl Decide {
    pub fn run(&self, decision: Decision, console: &Console) -> Result<Outcome> {
        let names: Vec<_> = self.names.iter().map(String::as_str).collect();
        let Decided { names, skipped } =
            crate::decide_snapshots(&std::env::current_dir()?, decision, &names)?;
        let (verb, json) = match decision {
            Decision::Accept => ("accepted", json!({ "accepted": names, "skipped": skipped })),
            _ => ("rejected", json!({ "rejected": names })),
        };
        let mut lines: Vec<_> = names.iter().map(|name| format!("{verb}: {name}")).collect();
        lines.extend(skipped.iter().map(|name| {
            format!("skipped: {name}: this picture was rejected before; name it to accept it")
        }));
        lines.push(format!("{} {verb}", names.len()));
        console.report(lines, json)?;
        Ok(Outcome::Done)
    }
}
