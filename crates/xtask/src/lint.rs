//! `cargo xtask lint`: runs the format checks, linters and type checkers for every language.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::setup::{self, node_tool};
use crate::workspace::{self, Member};

const TYPESCRIPT: [&str; 5] =
    ["crates/node/js", "crates/player/web", "crates/review/web", "docs/examples", "tests"];

/// The Cargo features to lint that no crate in the workspace enables. Two more are omitted to save
/// build time: `libfuzzer` adds no Rust code, and `cargo xtask player` lints `bindgen`.
const FEATURES: &str = "jigsvg-player/page,jigsvg-fuzz/target";

pub fn run(shell: &Shell) -> Result<()> {
    default_members(shell)?;
    setup::node_modules(shell)?;
    let [oxfmt, oxlint, tsc] = ["oxfmt", "oxlint", "tsc"].map(|name| node_tool(shell, name));
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --features {FEATURES} -- --deny warnings")
        .run()?;
    for features in ["", "decode", "svg"] {
        cmd!(shell, "cargo clippy --package jigsvg-render --no-default-features --features {features} -- --deny warnings").run()?;
    }
    for features in ["", "print"] {
        cmd!(shell, "cargo clippy --package jigsvg --no-default-features --features {features} -- --deny warnings").run()?;
    }
    cmd!(shell, "{oxfmt} --check {TYPESCRIPT...}").run()?;
    cmd!(shell, "{oxlint} --deny-warnings {TYPESCRIPT...}").run()?;
    for project in ["crates/player", "crates/node"] {
        cmd!(shell, "{tsc} --project {project} --noEmit").run()?;
    }
    python(shell)?;
    let schemas = setup::python_tool(shell, "check-jsonschema")?;
    Ok(cmd!(
        shell,
        "{schemas} --builtin-schema vendor.github-workflows .github/workflows/packages.yml"
    )
    .run()?)
}

/// Fails if a crate with tests is missing from `default-members`, since its tests would never run.
fn default_members(shell: &Shell) -> Result<()> {
    for Member { name, has_tests, is_default, .. } in workspace::members(shell)? {
        ensure!(
            is_default || !has_tests,
            "add {name} to default-members in Cargo.toml, so that its tests run"
        );
    }
    Ok(())
}

fn python(shell: &Shell) -> Result<()> {
    let (ruff, mypy) = (setup::python_tool(shell, "ruff")?, setup::python_tool(shell, "mypy")?);
    let cache = setup::target(shell).join("mypy");
    cmd!(shell, "{ruff} format --no-cache --check crates tests").run()?;
    cmd!(shell, "{ruff} check --no-cache crates tests").run()?;
    Ok(cmd!(shell, "{mypy} --strict --cache-dir {cache} crates/python/python/jigsvg").run()?)
}
