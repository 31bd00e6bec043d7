//! Detects whether the committed browser code is out of date with its sources.
//!
//! Compiler output varies between machines, so the code is not compared with a fresh build.
//! Instead, each build records a fingerprint: a hash of the sources, the locked dependencies and
//! the build flags.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;
use xshell::{Shell, cmd};
use xxhash_rust::xxh3::Xxh3;

use crate::workspace;

/// The file that stores the hash of the inputs of the last browser code build.
const FINGERPRINT_FILE: &str = "crates/player/web/generated/sources.txt";

/// The inputs of the browser code build other than the crates' Rust sources: the web sources, and
/// the files that hold the build tools' flags.
const SOURCES: [&str; 6] = [
    "crates/player/tsconfig.json",
    "crates/player/web",
    "crates/review/web",
    "crates/xtask/src/bin/bindgen.rs",
    "crates/xtask/src/player.rs",
    "docs/examples",
];

/// The source folders that are not compiled for the browser, and so are left out of the hash.
const EXCLUDED_FOLDERS: [&str; 3] =
    ["crates/player/web/generated", "crates/render/src/file", "crates/render/src/svg"];

/// The npm packages that build the browser bundles or are included in them. Their versions are
/// hashed.
const NODE_PACKAGES: [&str; 4] = ["esbuild", "fflate", "fzstd", "typescript"];

/// Returns whether the committed browser code was built from the current sources and settings.
pub fn is_fresh(shell: &Shell) -> Result<bool> {
    Ok(shell.read_file(FINGERPRINT_FILE).ok() == Some(fingerprint(shell)?))
}

/// Stores the hash of the current build inputs, which marks the browser code as up to date.
pub fn record(shell: &Shell) -> Result<()> {
    Ok(shell.write_file(FINGERPRINT_FILE, fingerprint(shell)?)?)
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
    // The release profile is hashed too, because the `player` profile inherits from it.
    inputs.push(workspace::profiles_from(shell, "release")?);
    for source in sources {
        read_code(shell, &shell.current_dir().join(source), &mut inputs)?;
    }

    let mut hasher = Xxh3::new();
    inputs.iter().for_each(|input| hasher.update(input.replace("\r\n", "\n").as_bytes()));
    Ok(format!("{:016x}\n", hasher.digest()))
}

/// Returns the name, version and features of each crate compiled into the WebAssembly module. Local
/// paths are removed, so that the result is the same on every machine.
fn wasm_packages(shell: &Shell) -> Result<BTreeSet<String>> {
    let format = "{f};{p}";
    let tree = cmd!(shell, "cargo tree --quiet --package jigsvg-player --all-features --target wasm32-unknown-unknown --edges normal --prefix none --format {format}").read()?;
    let described = tree.lines().filter_map(|line| line.split_once(';'));
    let plain = described.map(|(features, package)| {
        format!("{} {features}", package.split(" (").next().unwrap_or(package))
    });
    Ok(plain.collect())
}

/// Appends to `texts` the contents of each source file at or below `path`, sorted by name. Test
/// files and excluded folders are skipped.
fn read_code(shell: &Shell, path: &Path, texts: &mut Vec<String>) -> Result<()> {
    if EXCLUDED_FOLDERS.iter().any(|folder| path.ends_with(folder)) {
        return Ok(());
    }
    if path.is_dir() {
        return shell.read_dir(path)?.iter().try_for_each(|inner| read_code(shell, inner, texts));
    }
    let name = path.to_string_lossy();
    let is_test = name.ends_with("tests.rs") || name.ends_with(".test.ts");
    if !is_test
        && [".rs", ".ts", ".css", ".json", "page.html", "balloons.svg"]
            .iter()
            .any(|ending| name.ends_with(ending))
    {
        texts.push(shell.read_file(path)?);
    }
    Ok(())
}
