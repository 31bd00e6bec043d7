//! A snapshot's name and files. insta does not tell them, so they are put together here by its rules.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use insta::Settings;
use jigsvg_render::Picture;

use crate::site::Site;

/// The name of one snapshot.
pub struct Name {
    /// What insta is given as the name, and as the suffix.
    pub base: String,
    pub suffix: Option<String>,
    /// The name of its files, before `.snap`.
    pub stem: String,
    folder: PathBuf,
}

impl Name {
    /// The name given, or else the test's, with its case as the suffix unless another is set.
    pub fn new(site: &Site, given: Option<String>) -> Result<Self, String> {
        let suffix = Settings::clone_current().snapshot_suffix().map(str::to_owned);
        if let Some(given) = given {
            return Ok(Self::of(site, &given, suffix));
        }
        let suffix = suffix.or_else(|| site.case());
        let own = site.function().rsplit("::").next().unwrap_or_default();
        // Version 1 kept `test_`, and counted uses without regard to the suffix.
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
        // The numbers would follow the order in which the tests happen to run.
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

    /// Fails if another function has this name, as `chart` and `test_chart` would.
    fn claim(&self, function: &'static str) -> Result<(), String> {
        static OWNERS: Mutex<BTreeMap<PathBuf, &str>> = Mutex::new(BTreeMap::new());
        match *OWNERS
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(self.file(""))
            .or_insert(function)
        {
            owner if owner == function => Ok(()),
            owner => Err(format!(
                "{owner} and {function} would share the snapshot {:?}; name one of them",
                self.stem
            )),
        }
    }

    /// Notes that the running test has drawn `picture` for this snapshot. Returns another test that
    /// has drawn a different picture for it, if there is one.
    pub fn rival(&self, picture: &Picture) -> Option<String> {
        static DRAWN: Mutex<BTreeMap<PathBuf, (String, u64)>> = Mutex::new(BTreeMap::new());
        let (test, mut hasher) = (Site::test()?, DefaultHasher::new());
        picture.rgba().hash(&mut hasher);
        let mut drawn = DRAWN.lock().unwrap_or_else(PoisonError::into_inner);
        let (first, hash) = drawn.entry(self.file("")).or_insert((test.clone(), hasher.finish()));
        (*first != test && *hash != hasher.finish()).then(|| first.clone())
    }

    /// The name of its file that ends in `.snap` and then `ending`.
    pub fn file_name(&self, ending: &str) -> String {
        format!("{}.snap{ending}", self.stem)
    }

    /// The path of that file.
    pub fn file(&self, ending: &str) -> PathBuf {
        self.folder.join(self.file_name(ending))
    }

    /// The name of its failure. Snapshots in different folders may have one stem.
    pub fn failure(&self) -> String {
        match Settings::clone_current().snapshot_path() {
            usual if usual == Path::new("snapshots") => self.stem.clone(),
            other => format!("{}+{}", self.stem, other.display()),
        }
    }
}

/// How often `key` has been used in this process, with this use.
fn count_use(key: String) -> u32 {
    static USES: Mutex<BTreeMap<String, u32>> = Mutex::new(BTreeMap::new());
    *USES
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .entry(key)
        .and_modify(|count| *count += 1)
        .or_insert(1)
}

/// The test that first used `key` in this process, unless that is the running test.
fn other_caller(key: String) -> Option<String> {
    static CALLERS: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
    let (test, mut callers) =
        (Site::test()?, CALLERS.lock().unwrap_or_else(PoisonError::into_inner));
    Some(callers.entry(key).or_insert(test.clone()).clone()).filter(|first| *first != test)
}

fn numbered(name: &str, count: u32) -> String {
    if count == 1 { name.to_owned() } else { format!("{name}-{count}") }
}
