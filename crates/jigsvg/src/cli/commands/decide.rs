use crate::Decision;
use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::Outcome;
use crate::cli::console::Console;

#[derive(Args)]
pub struct Decide {
    /// The failures, as `review` names them [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
}

impl Decide {
    pub fn run(&self, decision: Decision, console: &Console) -> Result<Outcome> {
        let names: Vec<_> = self.names.iter().map(String::as_str).collect();
        let decided = crate::decide_snapshots(&std::env::current_dir()?, decision, &names)?;
        let verb = if decision == Decision::Accept { "accepted" } else { "rejected" };
        let lines = decided.iter().map(|name| format!("{verb}: {name}"));
        console
            .report(lines.chain([format!("{} {verb}", decided.len())]), json!({ verb: decided }))?;
        Ok(Outcome::Done)
    }
}
