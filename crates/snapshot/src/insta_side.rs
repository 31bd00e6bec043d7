//! What insta is told, and what is done in its place.
//!
//! insta prints some thirty lines for a snapshot that differs, and a test cannot turn them off. So
//! in the usual case its pending files are written here, and it hears of a mismatch only when it
//! has been set to do something else with one.

use std::path::Path;
use std::{env, fs};

use insta::{Comparator, Settings, Snapshot};
use serde_json::json;

use crate::name::Name;
use crate::site::Site;

/// `insta::assert_binary_snapshot!` as it runs in the caller's crate, given a file's name and bytes.
pub type Assert<'a> = &'a dyn Fn(&str, Vec<u8>);

/// Variables that change what insta does with a mismatch.
const STEERING: [&str; 5] = [
    "INSTA_CARGO_INSTA",
    "INSTA_FORCE_PASS",
    "INSTA_FORCE_UPDATE",
    "INSTA_FORCE_UPDATE_SNAPSHOTS",
    "INSTA_PENDING_DIR",
];

/// Gives insta a verdict in place of its own comparison of bytes, which change with the encoder.
#[derive(Clone)]
struct Verdict(bool);

impl Comparator for Verdict {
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

/// Asserts the file of `name` with this ending through insta, which is told whether it `matches`.
pub fn tell(assert: Assert<'_>, name: &Name, ending: &str, file: Vec<u8>, matches: bool) {
    let mut settings = Settings::clone_current();
    settings.set_comparator(Box::new(Verdict(matches)));
    name.suffix.iter().for_each(|suffix| settings.set_snapshot_suffix(suffix));
    settings.bind(|| assert(&format!("{}{ending}", name.base), file));
}

fn update_mode() -> String {
    env::var("INSTA_UPDATE").unwrap_or_default()
}

/// Whether insta has been told to overwrite snapshots.
pub fn is_overwriting() -> bool {
    matches!(update_mode().as_str(), "always" | "1" | "force")
}

/// Whether insta has been set to do more with a mismatch than to leave it pending and panic.
pub fn is_steered(workspace: &Path) -> bool {
    let configs = [".config/insta.yaml", "insta.yaml", ".insta.yaml"];
    let config = configs.iter().find_map(|name| fs::read_to_string(workspace.join(name)).ok());
    let settings = Settings::clone_current();
    !matches!(update_mode().as_str(), "" | "auto" | "new" | "no")
        || STEERING.iter().any(|name| env::var_os(name).is_some())
        || config.is_some_and(|config| config.contains("update") || config.contains("force_pass"))
        // `glob!` sets the input file, and counts failures so that it can go on.
        || settings.input_file().is_some()
        || settings.has_info()
}

/// Leaves the files that `cargo insta review` looks for, unless insta would write none.
pub fn leave_pending(name: &Name, header: &str, picture: &[u8]) -> std::io::Result<()> {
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

/// The text of the `.snap` file that insta keeps beside a picture. A JSON string is one of YAML too.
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

/// Whether `name` is taken by one of insta's own snapshots of text.
pub fn holds_text(name: &Name) -> bool {
    !name.file(".png").exists()
        && fs::read_to_string(name.file("")).is_ok_and(|old| !old.contains("snapshot_kind: binary"))
}
