//! The files of an accepted snapshot.

use std::path::{Path, PathBuf};
use std::sync::Once;
use std::{env, fs, io::Write};

use insta::Settings;
use jigsvg_render::Svg;
use jigsvg_report::failure;
use jigsvg_report::stamp::Stamp;

use crate::snapshot::Site;

/// insta does not tell a snapshot's path, so it is put together here by the same rules.
pub struct Accepted {
    folder: PathBuf,
    /// The names of the picture's files, and of the text's, before `.snap`.
    pub stem: String,
    source_stem: String,
}

impl Accepted {
    pub fn new(site: &Site, name: &str) -> Self {
        let settings = Settings::clone_current();
        let suffix =
            settings.snapshot_suffix().map(|suffix| format!("@{suffix}")).unwrap_or_default();
        let module = if settings.prepend_module_to_snapshot() {
            site.module.replace("::", "__") + "__"
        } else {
            String::new()
        };
        let [stem, source_stem] = ["", "-source"]
            .map(|part| format!("{module}{name}{part}{suffix}").replace(['/', '\\'], "__"));
        let folder = failure::workspace(Path::new(site.package))
            .join(site.file)
            .with_file_name(settings.snapshot_path());
        Self { folder, stem, source_stem }
    }

    pub fn picture(&self) -> PathBuf {
        self.folder.join(format!("{}.snap.png", self.stem))
    }

    pub fn source(&self) -> PathBuf {
        self.folder.join(format!("{}.snap.svg", self.source_stem))
    }

    pub fn stamp(&self) -> Stamp {
        Stamp::find(
            &fs::read_to_string(self.folder.join(format!("{}.snap", self.stem)))
                .unwrap_or_default(),
        )
    }

    /// Whether an older version drew it from this very text. Git may have changed the line ends.
    pub fn is_outdated_picture_of(&self, text: &str) -> bool {
        self.stamp().version < Svg::DRAWING_VERSION
            && self.picture().is_file()
            && fs::read_to_string(self.source()).is_ok_and(|old| old.lines().eq(text.lines()))
    }

    /// When insta updates a snapshot in place, it leaves half of an earlier pending one behind.
    pub fn remove_leftovers(&self) {
        for (stem, ending) in [(&self.stem, "png"), (&self.source_stem, "svg")] {
            if !self.folder.join(format!("{stem}.snap.new.{ending}")).exists() {
                fs::remove_file(self.folder.join(format!("{stem}.snap.new"))).ok();
            }
        }
    }
}

/// Whether insta has been told to overwrite snapshots.
pub fn is_updating() -> bool {
    env::var("INSTA_UPDATE").is_ok_and(|mode| matches!(mode.as_str(), "always" | "1" | "force"))
}

/// Says once, past the capture of a passing test's output, that snapshots can be renewed.
pub fn suggest_renewal(name: &str) {
    static SAID: Once = Once::new();
    SAID.call_once(|| {
        let remedy = "run the tests with INSTA_UPDATE=always to renew it and any others";
        writeln!(std::io::stderr(), "note: an older jigsvg drew the snapshot {name:?}, which passes since its SVG is unchanged; {remedy}").ok();
    });
}
