//! Integration with the insta snapshot library: calls into insta, and replacements for some of its
//! behaviour.
//!
//! insta prints about thirty lines for a snapshot that differs, and a test cannot turn that off. So
//! this module normally writes insta's pending files itself, and passes a mismatch to insta only if
//! insta is configured to handle mismatches in some other way.

use std::path::Path;
use std::{env, fs};

use insta::{Comparator, Settings, Snapshot};
use serde_json::json;

use crate::name::SnapshotName;
use crate::site::Site;

/// A callback that runs `insta::assert_binary_snapshot!` in the caller's crate, with a snapshot's
/// file name and bytes.
pub type Assert<'a> = &'a dyn Fn(&str, Vec<u8>);

/// The environment variables that change how insta handles a snapshot mismatch.
const MISMATCH_VARIABLES: [&str; 5] = [
    "INSTA_CARGO_INSTA",
    "INSTA_FORCE_PASS",
    "INSTA_FORCE_UPDATE",
    "INSTA_FORCE_UPDATE_SNAPSHOTS",
    "INSTA_PENDING_DIR",
];

/// An insta comparator that returns a precomputed result. It replaces insta's comparison of bytes,
/// since a PNG's bytes change with the encoder.
#[derive(Clone)]
struct FixedComparator(bool);

impl Comparator for FixedComparator {
    fn matches(&self, _: &Snapshot, _: &Snapshot) -> bool {
        self.0
    }

    fn matches_fully(&self, _: &Snapshot, _: &Snapshot) -> bool {
        self.0
    }

    fn dyn_clone(&self) -> Box<dyn Comparator> {
        Box::new(self.clone())
    }
}

/// Runs insta's assertion on the bytes `file`, for the snapshot `name` with `ending` appended.
/// insta uses `matches` as the result instead of comparing bytes.
pub fn run_assertion(
    assert: Assert<'_>,
    name: &SnapshotName,
    ending: &str,
    file: Vec<u8>,
    matches: bool,
) {
    let mut settings = Settings::clone_current();
    settings.set_comparator(Box::new(FixedComparator(matches)));
    name.suffix.iter().for_each(|suffix| settings.set_snapshot_suffix(suffix));
    settings.bind(|| assert(&format!("{}{ending}", name.base), file));
}

fn update_mode() -> String {
    env::var("INSTA_UPDATE").unwrap_or_default()
}

/// Returns whether `INSTA_UPDATE` tells insta to overwrite snapshots.
pub fn is_overwriting() -> bool {
    matches!(update_mode().as_str(), "always" | "1" | "force")
}

/// Returns whether insta is configured to handle a mismatch in any way other than its default,
/// which is to write a pending snapshot and panic.
pub fn has_custom_mismatch_handling(workspace: &Path) -> bool {
    let configs = [".config/insta.yaml", "insta.yaml", ".insta.yaml"];
    let config = configs.iter().find_map(|name| fs::read_to_string(workspace.join(name)).ok());
    let settings = Settings::clone_current();
    !matches!(update_mode().as_str(), "" | "auto" | "new" | "no")
        || MISMATCH_VARIABLES.iter().any(|name| env::var_os(name).is_some())
        || config.is_some_and(|config| config.contains("update") || config.contains("force_pass"))
        // insta's `glob!` sets the input file, and counts failures so that it can continue after
        // one.
        || settings.input_file().is_some()
        || settings.has_info()
}

/// Writes the pending snapshot files that `cargo insta review` looks for. Writes nothing in the
/// cases where insta would not, such as in CI.
pub fn write_pending(name: &SnapshotName, header: &str, picture: &[u8]) -> std::io::Result<()> {
    let is_ci = match env::var("CI").as_deref() {
        Ok("false" | "0" | "") => false,
        Ok(_) => true,
        Err(_) => env::var_os("TF_BUILD").is_some(),
    };
    if update_mode() == "no" || is_ci && update_mode() != "new" {
        return Ok(());
    }
    name.file("").parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(name.file(".new.png"), picture)?;
    fs::write(name.file(".new"), header)
}

/// Returns the text of the `.snap` metadata file that insta keeps beside a snapshot's picture.
/// Values are quoted as JSON strings, which are also valid YAML.
pub fn header(site: &Site, expression: &str) -> String {
    let settings = Settings::clone_current();
    let mut text = format!("---\nsource: {}\n", site.file.replace('\\', "/"));
    text.extend(
        settings.description().map(|description| format!("description: {}\n", json!(description))),
    );
    text.extend(
        (!settings.omit_expression()).then(|| format!("expression: {}\n", json!(expression))),
    );
    text + "extension: png\nsnapshot_kind: binary\n---\n"
}

/// Returns whether an ordinary insta text snapshot already uses `name`.
pub fn is_text_snapshot(name: &SnapshotName) -> bool {
    !name.file(".png").exists()
        && fs::read_to_string(name.file("")).is_ok_and(|old| !old.contains("snapshot_kind: binary"))
}
