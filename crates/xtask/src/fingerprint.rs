//! The fingerprint that ties the committed browser code to what it was built from.
//!
//! Compilers differ in their output, so the code is not compared with a fresh build. Each build
//! records a hash of its inputs instead: the sources, the locked dependencies and the build flags.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;
use xshell::{Shell, cmd};
use xxhash_rust::xxh3::Xxh3;

use crate::workspace;

/// Where the fingerprint of the last build is kept.
const RECORD: &str = "crates/player/web/generated/sources.txt";

/// The sources that are no crate's, and the files that hold the flags of the tools.
const SOURCES: [&str; 6] = [
    "crates/player/tsconfig.json",
    "crates/player/web",
    "crates/review/web",
    "crates/xtask/src/bin/bindgen.rs",
    "crates/xtask/src/player.rs",
    "docs/examples",
];

/// What lies among the sources and is not compiled for a browser.
const LEFT_OUT: [&str; 3] =
    ["crates/player/web/generated", "crates/render/src/file", "crates/render/src/svg"];

/// The npm packages that build the bundles, or end up in them.
const NODE_PACKAGES: [&str; 4] = ["esbuild", "fflate", "fzstd", "typescript"];

/// Whether the browser code was built from today's inputs.
pub fn is_fresh(shell: &Shell) -> Result<bool> {
    Ok(shell.read_file(RECORD).ok() == Some(fingerprint(shell)?))
}

/// Notes that the browser code has just been built.
pub fn record(shell: &Shell) -> Result<()> {
    Ok(shell.write_file(RECORD, fingerprint(shell)?)?)
}

fn fingerprint(shell: &Shell) -> Result<String> {
    let (mut inputs, mut sources) = (Vec::new(), BTreeSet::from(SOURCES.map(PathBuf::from)));
    for package in wasm_packages(shell)? {
        if let Some(name) = package.strip_prefix("jigsvg-").and_then(|rest| rest.split(' ').next())
        {
            sources.insert(Path::new("crates").join(name).join("src"));
        }
        inputs.push(package);
    }
    let lock: Value = serde_json::from_str(&shell.read_file("tests/package-lock.json")?)?;
    let version = |name| lock["packages"][format!("node_modules/{name}")]["version"].to_string();
    inputs.extend(NODE_PACKAGES.map(version));
    // The player's profile inherits from the release profile.
    inputs.push(workspace::profiles_from(shell, "release")?);
    for source in sources {
        read_code(shell, &shell.current_dir().join(source), &mut inputs)?;
    }

    let mut hasher = Xxh3::new();
    inputs.iter().for_each(|input| hasher.update(input.replace("\r\n", "\n").as_bytes()));
    Ok(format!("{:016x}\n", hasher.digest()))
}

/// Each crate in the WebAssembly, with its version and features, and without this machine's paths.
fn wasm_packages(shell: &Shell) -> Result<BTreeSet<String>> {
    let format = "{f};{p}";
    let tree = cmd!(shell, "cargo tree --quiet --package jigsvg-player --all-features --target wasm32-unknown-unknown --edges normal --prefix none --format {format}").read()?;
    let described = tree.lines().filter_map(|line| line.split_once(';'));
    let plain = described.map(|(features, package)| {
        format!("{} {features}", package.split(" (").next().unwrap_or(package))
    });
    Ok(plain.collect())
}

/// Adds the text of each code file at or below `path`, in the order of their names.
fn read_code(shell: &Shell, path: &Path, texts: &mut Vec<String>) -> Result<()> {
    if LEFT_OUT.iter().any(|folder| path.ends_with(folder)) {
        return Ok(());
    }
    if path.is_dir() {
        return shell.read_dir(path)?.iter().try_for_each(|inner| read_code(shell, inner, texts));
    }
    let name = path.to_string_lossy();
    let is_test = name.ends_with("tests.rs") || name.ends_with(".test.ts");
    if !is_test && [".rs", ".ts", ".css", ".json"].iter().any(|ending| name.ends_with(ending)) {
        texts.push(shell.read_file(path)?);
    }
    Ok(())
}
