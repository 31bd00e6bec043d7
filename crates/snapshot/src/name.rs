//! Computes a snapshot's name and file paths. insta does not expose them, so this module follows
//! insta's naming rules.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use insta::Settings;
use jigsvg_render::Picture;

use crate::site::Site;

/// The name and the folder of one snapshot's files.
pub struct SnapshotName {
    /// The snapshot name that is passed to insta, without the module prefix or the suffix.
    pub base: String,
    /// The snapshot suffix that is passed to insta, which follows an `@` in the file name.
    pub suffix: Option<String>,
    /// The part of the snapshot's file names that comes before `.snap`.
    pub stem: String,
    folder: PathBuf,
}

impl SnapshotName {
    /// Creates a snapshot's name from `given`, or from the test function's name if `given` is
    /// `None`. Without `given`, a parameterised test's case name becomes the snapshot's suffix,
    /// unless insta's settings specify a suffix. Fails if two tests would share the snapshot.
    pub fn new(site: &Site, given: Option<String>) -> Result<Self, String> {
        let suffix = Settings::clone_current().snapshot_suffix().map(str::to_owned);
        if let Some(given) = given {
            return Ok(Self::of(site, &given, suffix));
        }
        let suffix = suffix.or_else(|| site.case());
        let own = site.function().rsplit("::").next().unwrap_or_default();
        // Snapshots of format version 1 kept the `test_` prefix, and were numbered without regard
        // to the suffix. Use that name if such a file exists.
        let older =
            Self::of(site, &numbered(own, count_use(site.function().to_owned())), suffix.clone());
        let base = own.strip_prefix("test_").unwrap_or(own);
        let key = format!("{} {suffix:?}", site.function());
        let (count, other_caller) = (count_use(key.clone()), other_caller(key));
        let name = match suffix {
            _ if older.file(".png").is_file() => older,
            Some(suffix) => Self::of(site, base, Some(numbered(&suffix, count))),
            None => Self::of(site, &numbered(base, count), None),
        };
        // If several tests take unnamed snapshots in one function, the snapshots' numbers would
        // depend on the order in which the tests run.
        if let Some(other) = other_caller.filter(|_| !name.file(".png").is_file()) {
            return Err(format!(
                "{other} also takes its snapshots in {}, so the two tests would share them; give each a name or a suffix",
                site.function()
            ));
        }
        name.claim(site.function()).map(|()| name)
    }

    fn of(site: &Site, base: &str, suffix: Option<String>) -> Self {
        let (settings, base) = (Settings::clone_current(), base.replace(['.', '/', '\\'], "_"));
        let source = site.workspace().join(site.file);
        let module = match site.here.starts_with("rust_out::main::_doctest") {
            _ if !settings.prepend_module_to_snapshot() => String::new(),
            true => format!("doctest_{}__", source.file_name().unwrap_or_default().display())
                .replace('.', "_"),
            false => site.module.replace("::", "__") + "__",
        };
        let at = suffix.as_ref().map(|suffix| format!("@{suffix}")).unwrap_or_default();
        let stem = format!("{module}{base}{at}").replace(['/', '\\'], "__");
        Self { base, suffix, stem, folder: source.with_file_name(settings.snapshot_path()) }
    }

    /// Registers `function` as the owner of this snapshot name. Fails if another function already
    /// owns the name, as happens with `chart` and `test_chart`.
    fn claim(&self, function: &'static str) -> Result<(), String> {
        static OWNERS: Mutex<BTreeMap<PathBuf, &str>> = Mutex::new(BTreeMap::new());
        match *locked(&OWNERS).entry(self.file("")).or_insert(function) {
            owner if owner == function => Ok(()),
            owner => Err(format!(
                "{owner} and {function} would share the snapshot {:?}; name one of them",
                self.stem
            )),
        }
    }

    /// Records that the running test rendered `picture` for this snapshot. Returns the name of
    /// another test that rendered a different picture for the same snapshot, if there is one.
    pub fn conflicting_test(&self, picture: &Picture) -> Option<String> {
        static DRAWN: Mutex<BTreeMap<PathBuf, (String, u64)>> = Mutex::new(BTreeMap::new());
        let (test, mut hasher) = (Site::test()?, DefaultHasher::new());
        picture.rgba().hash(&mut hasher);
        let mut drawn = locked(&DRAWN);
        let (first, hash) = drawn.entry(self.file("")).or_insert((test.clone(), hasher.finish()));
        (*first != test && *hash != hasher.finish()).then(|| first.clone())
    }

    /// Returns the file name that consists of the snapshot's stem, `.snap` and `ending`.
    pub fn file_name(&self, ending: &str) -> String {
        format!("{}.snap{ending}", self.stem)
    }

    /// Returns the path of the snapshot's file whose name ends in `.snap` followed by `ending`.
    pub fn file(&self, ending: &str) -> PathBuf {
        self.folder.join(self.file_name(ending))
    }

    /// Returns the name of the folder to which a failure of this snapshot is written: the
    /// snapshot's file stem, followed by insta's snapshot path if that is not the default.
    /// Snapshots in different folders may have the same stem.
    pub fn failure(&self) -> String {
        match Settings::clone_current().snapshot_path() {
            usual if usual == Path::new("snapshots") => self.stem.clone(),
            other => format!("{}+{}", self.stem, other.display()),
        }
    }
}

/// Counts a use of `key`, and returns the number of its uses in this process, including this one.
fn count_use(key: String) -> u32 {
    static USES: Mutex<BTreeMap<String, u32>> = Mutex::new(BTreeMap::new());
    *locked(&USES).entry(key).and_modify(|count| *count += 1).or_insert(1)
}

/// Returns the name of the test that first called this function with `key` in this process. Returns
/// `None` if the running test was the first, or if the running test is unknown.
fn other_caller(key: String) -> Option<String> {
    static CALLERS: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
    let (test, mut callers) = (Site::test()?, locked(&CALLERS));
    Some(callers.entry(key).or_insert(test.clone()).clone()).filter(|first| *first != test)
}

/// Locks `mutex`, even if another test has panicked while holding it.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn numbered(name: &str, count: u32) -> String {
    if count == 1 { name.to_owned() } else { format!("{name}-{count}") }
}
