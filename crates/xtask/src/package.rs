//! Builds the npm package for browsers, the npm package for Node, and the Python wheel.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use crate::setup::{self, node_script, node_tool};

/// The Cargo profile with which the Node addon and the Python extension are built.
#[derive(Clone, Copy)]
pub enum Profile {
    /// An optimised build, for distribution to users.
    Release,
    /// A development build for testing the packages, which reuses what the Rust tests compiled.
    Dev,
}

/// Builds both npm packages and the Python wheel, and returns the folder that holds them.
pub fn build(shell: &Shell, profile: Profile) -> Result<PathBuf> {
    setup::node_modules(shell)?;
    let (maturin, npm) = (setup::python_tool(shell, "maturin")?, node_script("npm"));
    let (profile, built, dist) = match profile {
        Profile::Release => ("release", "release", "dist"),
        Profile::Dev => ("dev", "debug", "debug/dist"),
    };
    let [built, dist] = [built, dist].map(|folder| setup::target(shell).join(folder));
    shell.remove_path(&dist)?;
    shell.create_dir(&dist)?;

    cmd!(shell, "cargo build --profile {profile} --package jigsvg-node").run()?;
    cmd!(shell, "{maturin} build --profile {profile} --strip --manifest-path crates/python/Cargo.toml --out {dist}").run()?;
    for folder in [Path::new("./crates/player"), &gather_node_package(shell, &built)?] {
        cmd!(shell, "{npm} pack --silent --pack-destination {dist} {folder}").run()?;
    }
    Ok(dist)
}

/// Assembles the Node package from the addon in the folder `built` and the compiled TypeScript.
/// Returns the package's folder.
fn gather_node_package(shell: &Shell, built: &Path) -> Result<PathBuf> {
    let (folder, tsc) = (built.join("node-package"), node_tool(shell, "tsc"));
    shell.remove_path(&folder)?;
    cmd!(shell, "{tsc} --project crates/node --outDir {folder}/dist").run()?;
    shell.copy_file(
        built.join(format!("{DLL_PREFIX}jigsvg_node{DLL_SUFFIX}")),
        folder.join("jigsvg.node"),
    )?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        shell.copy_file(licence, &folder)?;
    }
    // Set `os` and `cpu`, so that npm refuses to install the package where its addon would not
    // load.
    let ask = |name: &str| cmd!(shell, "node --print process.{name}").quiet().read();
    let mut manifest: Value = serde_json::from_str(&shell.read_file("crates/node/package.json")?)?;
    (manifest["os"], manifest["cpu"]) = (json!([ask("platform")?]), json!([ask("arch")?]));
    shell.write_file(folder.join("package.json"), format!("{manifest:#}\n"))?;
    Ok(folder)
}
