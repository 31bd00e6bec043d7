//! Formatting, lints and types.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup::{self, node_tool};

const TYPESCRIPT: [&str; 4] = ["crates/player/web", "crates/report/web", "docs/examples", "tests"];

pub fn run(shell: &Shell) -> Result<()> {
    setup::node_modules(shell)?;
    let [oxfmt, oxlint, tsc] = ["oxfmt", "oxlint", "tsc"].map(|name| node_tool(shell, name));
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --all-features -- --deny warnings")
        .run()?;
    for features in ["", "decode", "svg"] {
        cmd!(shell, "cargo clippy --package jigsvg-render --no-default-features --features {features} -- --deny warnings").run()?;
    }
    cmd!(shell, "{oxfmt} --check {TYPESCRIPT...}").run()?;
    cmd!(shell, "{oxlint} --deny-warnings {TYPESCRIPT...}").run()?;
    Ok(cmd!(shell, "{tsc} --project crates/player").run()?)
}
