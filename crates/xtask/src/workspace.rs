//! Reads the workspace's crates and build profiles from Cargo's metadata and manifest.

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

pub struct Member {
    pub name: String,
    pub is_published: bool,
    /// Whether plain `cargo test` includes the crate.
    pub is_default: bool,
    pub has_tests: bool,
}

pub fn members(shell: &Shell) -> Result<Vec<Member>> {
    let json = cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?;
    let metadata: Value = serde_json::from_str(&json)?;
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let defaults = list(&metadata["workspace_default_members"]);
    let member = |package: Value| Member {
        name: package["name"].as_str().unwrap_or_default().to_owned(),
        is_published: package["publish"].is_null(),
        is_default: defaults.contains(&package["id"]),
        has_tests: list(&package["targets"]).iter().any(|target| target["test"] == true),
    };
    Ok(list(&metadata["packages"]).into_iter().map(member).collect())
}

/// Returns the text of the root `Cargo.toml` from the heading `[profile.<first>]` to the end.
pub fn profiles_from(shell: &Shell, first: &str) -> Result<String> {
    let (manifest, heading) = (shell.read_file("Cargo.toml")?, format!("[profile.{first}]"));
    let start = manifest.find(&heading).with_context(|| format!("Cargo.toml has no {heading}"))?;
    Ok(manifest[start..].to_owned())
}
