//! Building the browser's package, the Node package and the Python wheel.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use crate::setup::{self, node_script, node_tool};

/// Builds all three, and gives the folder that holds them.
pub fn build(shell: &Shell) -> Result<PathBuf> {
    setup::node_modules(shell)?;
    let (maturin, npm) = (setup::python_tool(shell, "maturin")?, node_script("npm"));
    let dist = setup::target(shell).join("dist");
    shell.remove_path(&dist)?;
    shell.create_dir(&dist)?;

    // Both native crates ask for the same features, so maturin finds all but its own crate built.
    cmd!(shell, "cargo build --release --package jigsvg-node").run()?;
    cmd!(
        shell,
        "{maturin} build --release --strip --manifest-path crates/python/Cargo.toml --out {dist}"
    )
    .run()?;
    for folder in [Path::new("./crates/player"), &gather_node_package(shell)?] {
        cmd!(shell, "{npm} pack --silent --pack-destination {dist} {folder}").run()?;
    }
    Ok(dist)
}

/// Puts the addon and its compiled TypeScript into one folder.
fn gather_node_package(shell: &Shell) -> Result<PathBuf> {
    let (target, tsc) = (setup::target(shell), node_tool(shell, "tsc"));
    let folder = target.join("node-package");
    shell.remove_path(&folder)?;
    cmd!(shell, "{tsc} --project crates/node --outDir {folder}/dist").run()?;
    shell.copy_file(
        target.join(format!("release/{DLL_PREFIX}jigsvg_node{DLL_SUFFIX}")),
        folder.join("jigsvg.node"),
    )?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        shell.copy_file(licence, &folder)?;
    }
    // With these, npm refuses the package where its addon would not load.
    let ask = |name: &str| cmd!(shell, "node --print process.{name}").quiet().read();
    let mut manifest: Value = serde_json::from_str(&shell.read_file("crates/node/package.json")?)?;
    (manifest["os"], manifest["cpu"]) = (json!([ask("platform")?]), json!([ask("arch")?]));
    shell.write_file(folder.join("package.json"), format!("{manifest:#}\n"))?;
    Ok(folder)
}
