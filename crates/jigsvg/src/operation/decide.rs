//! `accept` and `reject`: deciding on failed snapshots.

use std::path::PathBuf;

use crate::operation::prelude::*;
use crate::operation::review::project_folder;
use crate::{Decided, Decision};

/// The failed snapshots to accept or reject.
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Failures {
    /// The failures, by the ids or names that `review` gives [default: all]
    #[arg(value_name = "NAME")]
    pub names: Option<Vec<String>>,
    /// A folder inside the project [default: the working folder]
    #[arg(skip)]
    #[schemars(with = "Option<Output>")]
    pub project: Option<PathBuf>,
}

/// Make the new pictures of failed snapshots the accepted ones
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Examples:\n  jigsvg accept\n  jigsvg accept chart__bars chart__lines")]
pub struct Accept {
    /// The failed snapshots to accept or reject.
    #[command(flatten)]
    #[serde(flatten)]
    pub failures: Failures,
}

/// Drop the new pictures of failed snapshots, and keep the accepted ones
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Examples:\n  jigsvg reject\n  jigsvg reject chart__pie")]
pub struct Reject {
    /// The failed snapshots to accept or reject.
    #[command(flatten)]
    #[serde(flatten)]
    pub failures: Failures,
}

/// The snapshots that were accepted.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AcceptResult {
    /// The names of the accepted snapshots.
    pub accepted: Vec<String>,
    /// The names of the snapshots that were skipped, because their pictures were rejected before.
    pub skipped: Vec<String>,
}

/// The snapshots that were rejected.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RejectResult {
    /// The names of the rejected snapshots and checks.
    pub rejected: Vec<String>,
}

impl Operation for Accept {
    type Result = AcceptResult;
    const ARGUMENTS: &[&str] = &["names"];

    fn perform(&self, _: &Context<'_>) -> Result<AcceptResult> {
        let Decided { names, skipped } = self.failures.decide(Decision::Accept)?;
        Ok(AcceptResult { accepted: names, skipped })
    }
}

impl Operation for Reject {
    type Result = RejectResult;
    const ARGUMENTS: &[&str] = &["names"];

    fn perform(&self, _: &Context<'_>) -> Result<RejectResult> {
        Ok(RejectResult { rejected: self.failures.decide(Decision::Reject)?.names })
    }
}

impl Failures {
    fn decide(&self, decision: Decision) -> Result<Decided> {
        let names = match self.names.as_deref() {
            // A program's filter may leave no names, and that must not mean every failure.
            Some([]) => return Ok(Decided::default()),
            names => names.unwrap_or_default(),
        };
        crate::decide_snapshots(&project_folder(&self.project)?, decision, names)
    }
}

impl Summary for AcceptResult {
    fn lines(&self) -> Vec<String> {
        in_words("accepted", &self.accepted, &self.skipped)
    }
}

impl Summary for RejectResult {
    fn lines(&self) -> Vec<String> {
        in_words("rejected", &self.rejected, &[])
    }
}

fn in_words(verb: &str, names: &[String], skipped: &[String]) -> Vec<String> {
    let decided = names.iter().map(|name| format!("{verb}: {name}"));
    let skipped = skipped.iter().map(|name| {
        format!("skipped: {name}: this picture was rejected before; name it to accept it")
    });
    decided.chain(skipped).chain([format!("{} {verb}", names.len())]).collect()
}
