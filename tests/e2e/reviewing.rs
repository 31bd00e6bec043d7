//! A snapshot's life: its name, its failure, the decision on it, and its renewal.
//!
//! insta reads its mode once in a process. So each test here runs itself again as a user's test, in
//! a project of its own, whose SVGs are the files in `charts/`.

use std::panic::catch_unwind;
use std::{env, fs, thread};

use jigsvg::{Fonts, OpenOptions, Svg};
use jigsvg_snapshot::{Subject, assert_legible, assert_svg_snapshot};
use jigsvg_tests::{Outcome, Scratch, files_in, root, svg};
use serde_json::json;

const SNAPSHOTS: &str = "tests/e2e/snapshots";

/// A user's project.
struct Project(Scratch);

impl Project {
    /// A new project, unless this process is the user's test in one. Then it runs `users_test`.
    fn or_run(users_test: fn()) -> Option<Self> {
        if env::var_os("IS_USERS_TEST").is_some() {
            users_test();
            return None;
        }
        let here = Scratch::default();
        here.ok("touch Cargo.toml Cargo.lock; mkdir -p tests/e2e");
        Some(Self(here))
    }

    fn run(&self, line: &str) -> Outcome {
        self.0.run(&format!("unset CI CARGO_TARGET_DIR INSTA_UPDATE; {line}"))
    }

    fn test(&self, variables: &str) -> Outcome {
        let (program, thread) = (env::current_exe().unwrap(), thread::current());
        let test = format!("'{}' --exact {}", program.display(), thread.name().unwrap());
        self.run(&format!("IS_USERS_TEST=1 INSTA_WORKSPACE_ROOT=$PWD {variables} {test}"))
    }

    fn passes(&self, variables: &str) -> bool {
        self.test(variables).status == Some(0)
    }

    fn draw(&self, name: &str, content: &str) {
        self.0.write(&format!("charts/{name}.svg"), svg(90, 30, content));
    }

    /// The names that `jigsvg review` lists.
    fn failures(&self) -> Vec<String> {
        let found: serde_json::Value =
            serde_json::from_str(&self.run("jigsvg review --json").stdout).unwrap();
        found["changes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one["name"].as_str().unwrap().to_owned())
            .collect()
    }

    fn files(&self) -> Vec<String> {
        self.run(&format!("LC_ALL=C ls {SNAPSHOTS}")).stdout.lines().map(str::to_owned).collect()
    }

    /// Stores a snapshot as version 1 did, with other pixels than today's.
    fn make_older(&self, name: &str, suffix: &str) {
        let stem = format!("{SNAPSHOTS}/{name}");
        self.0.ok(&format!("cp photo.png {stem}{suffix}.snap.png; cp charts/{name}.svg {stem}-source{suffix}.snap.svg"));
        let header = "---\nsource: a.rs\nextension: svg\nsnapshot_kind: binary\n---\n";
        self.0.write(&format!("{stem}-source{suffix}.snap"), header);
    }
}

/// Snapshots each chart under its own name, as so many tests would.
fn snapshot_each_chart() {
    let snapshot = |path: &std::path::PathBuf| {
        let subject = Subject::new(fs::read_to_string(path).unwrap()).allow("glyph");
        insta::with_settings!({ prepend_module_to_snapshot => false }, {
            assert_svg_snapshot!(path.file_stem().unwrap().display(), subject);
        });
    };
    let charts = files_in("charts".as_ref(), ".svg");
    assert_eq!(charts.iter().filter(|path| catch_unwind(|| snapshot(path)).is_err()).count(), 0);
}

#[test]
fn of_twenty_changed_charts_three_are_rejected_and_then_only_those_fail() {
    let Some(project) = Project::or_run(snapshot_each_chart) else { return };
    let draw = |colour: &str, wrong: &[u32]| {
        for number in 10..30 {
            let word = if wrong.contains(&number) { "NaN" } else { "Figs" };
            project.draw(&format!("c{number}"), &format!("<rect width='9' height='9' fill='{colour}'/><text y='25'>{word} {number}</text>"));
        }
    };
    draw("teal", &[]);
    assert!(!project.passes("CI=true") && project.files().is_empty());
    assert!(project.run("jigsvg accept").stdout.ends_with("20 accepted\n") && project.passes(""));
    let before = project.0.bytes(&format!("{SNAPSHOTS}/c11.snap.png"));

    draw("navy", &[11, 17, 25]);
    let failed = project.test("");
    assert!(failed.stdout.lines().count() < 20 * 10, "{}", failed.stdout);
    assert!(failed.stdout.contains(r#"the text "NaN 17" (line 1) changed"#), "{}", failed.stdout);
    assert_eq!(project.run("jigsvg accept c10 c99").status, Some(2));
    assert_eq!(project.failures().len(), 20);

    let rejected = project
        .run("jigsvg reject c11 jigsvg-tests/c17 c25 --json && jigsvg accept --quiet")
        .stdout;
    assert_eq!(rejected.trim(), json!({ "rejected": ["c11", "c17", "c25"] }).to_string());
    assert_eq!((project.files().len(), project.failures().len()), (40, 0));
    assert_eq!(project.0.bytes(&format!("{SNAPSHOTS}/c11.snap.png")), before);
    assert!(!project.passes(""));
    assert_eq!(project.failures(), ["c11", "c17", "c25"]);
    assert!(project.0.text("target/jigsvg/jigsvg-tests/c11/expected.svg").contains("Figs 11"));
}

#[test]
fn an_older_snapshot_passes_until_its_text_changes_and_is_renewed() {
    let Some(project) = Project::or_run(snapshot_each_chart) else { return };
    let (square, first) = ("<rect width='5' height='5'/>", format!("{SNAPSHOTS}/first.snap.png"));
    ["first", "second"].iter().for_each(|name| project.draw(name, square));
    assert!(project.passes("INSTA_UPDATE=always"));

    ["first", "second"].iter().for_each(|name| project.make_older(name, ""));
    let kept = project.test("");
    assert_eq!((kept.status, kept.stderr.matches("to renew it").count()), (Some(0), 1), "{kept:?}");
    assert_eq!(project.0.bytes(&first), project.0.bytes("photo.png"));
    project.draw("first", "<rect width='6' height='5'/>");
    assert!(!project.passes(""));

    assert!(project.passes("INSTA_UPDATE=always"));
    assert_eq!(project.files(), ["first.snap", "first.snap.png", "second.snap", "second.snap.png"]);
    let renewed = project.test("");
    assert_eq!((renewed.status, renewed.stderr.as_str()), (Some(0), ""));

    // A snapshot of today's version is judged by its pixels, and by what they do not show.
    project.0.ok(&format!("cp {SNAPSHOTS}/second.snap.png {first}"));
    assert!(!project.passes(""));
    project.draw("first", "<text y='15'>漢</text>");
    assert!(project.passes("INSTA_UPDATE=always"));
    project.draw("first", "<text  y='15'>漢</text>");
    assert!(project.passes(""));
    project.draw("first", "<text y='15'>字</text>");
    assert!(project.test("").stdout.contains("not drawn"));
}

/// Snapshots store this hash. If it changes after a release, `Svg::DRAWING_VERSION` must rise.
#[test]
fn the_hash_of_what_is_undrawn_stays_as_it_is_stored() {
    let css = "<style>g { animation: a 1s } @keyframes a { to { rotate: 9deg } }</style>";
    let text = svg(20, 20, &format!("{css}<g style='zoom: 2'><text y='9'>a漢</text></g>"));
    let options = OpenOptions::default().generic_fonts(Fonts::DejaVu);
    let digest = Svg::parse(text, &options).unwrap().undrawn().digest();
    assert_eq!((Svg::DRAWING_VERSION, digest), (2, Some(2591502824332644134)));
}

#[test]
fn a_stored_snapshot_of_version_2_passes_and_gives_its_text() {
    let Some(project) = Project::or_run(snapshot_each_chart) else { return };
    project.0.ok(&format!("cp -r {}/tests/samples/snapshot-2 {SNAPSHOTS}", root().display()));
    project.draw("square", "<rect width='5' height='5'/>");
    assert!(project.passes("CI=true"));
    project.draw("square", "<rect width='6' height='5'/>");
    assert!(!project.passes("CI=true"));
    assert!(project.0.text("target/jigsvg/jigsvg-tests/square/expected.svg").contains("width='5'"));
}

/// Takes the same snapshots with insta's macro, in `theirs/`, and with ours.
fn test_named() {
    let both = || {
        assert_svg_snapshot!(svg(1, 1, ""));
        insta::with_settings!({ snapshot_path => "theirs" }, { insta::assert_snapshot!("text") });
    };
    (0..2).for_each(|_| both());
    // A suffix is how rstest's cases are told apart. nextest runs each in a process of its own.
    for suffix in ["one", "two", "two"] {
        insta::with_settings!({ snapshot_suffix => suffix }, { both() });
    }
    insta::glob!(env::current_dir().unwrap(), "charts/*.svg", |_| both());
}

#[test]
fn snapshots_are_named_as_insta_names_its_own() {
    let Some(project) = Project::or_run(test_named) else { return };
    ["a", "b"].iter().for_each(|name| project.draw(name, ""));
    let written = project.test("INSTA_UPDATE=always");
    assert_eq!(written.status, Some(0), "{written:?}");
    let ours: Vec<_> = project.files().into_iter().filter(|name| name.ends_with(".snap")).collect();
    assert_eq!(
        ours,
        project.run("LC_ALL=C ls tests/e2e/theirs").stdout.lines().collect::<Vec<_>>()
    );
    assert!(ours.len() == 7 && project.passes("CI=true"), "{ours:?}");
}

fn check_the_chart() {
    assert_legible!(fs::read_to_string("charts/a.svg").unwrap());
}

#[test]
fn a_failed_check_is_reviewed_until_it_passes_and_cannot_be_accepted() {
    let Some(project) = Project::or_run(check_the_chart) else { return };
    project.draw("a", "<text y='5'>Apples</text>");
    assert!(!project.passes(""));
    let [name] = &project.failures()[..] else { panic!("not one failure") };
    assert!(project.0.text("review.html").contains("is cut off"));
    assert!(project.run(&format!("jigsvg accept {name}")).stderr.contains("failed check"));

    // Another package's failure of the same name is left alone.
    project.0.ok("cp -r target/jigsvg/jigsvg-tests target/jigsvg/other");
    assert_eq!(project.failures(), [format!("jigsvg-tests/{name}"), format!("other/{name}")]);
    project.draw("a", "<text y='20'>Apples</text>");
    assert!(project.passes("") && project.failures().len() == 1);
}

#[test]
#[cfg_attr(any(without = "git", without = "git-lfs"), ignore = "needs Git LFS")]
fn a_branch_is_reviewed_through_lfs_and_with_the_text_of_a_suffixed_snapshot() {
    let Some(project) = Project::or_run(snapshot_each_chart) else { return };
    project.draw("a", "<text y='20'>Apples</text>");
    assert!(project.passes("INSTA_UPDATE=always"));
    project.make_older("a", "@dark");
    project.0.ok("git init -q; git lfs install --local; git lfs track '*.snap.png'; git add .");
    project.0.ok("git -c user.name=test -c user.email=test@example.com commit -qm first");
    assert!(project.0.ok(&format!("git show HEAD:{SNAPSHOTS}/a.snap.png")).starts_with("version "));

    project.draw("a", "<text y='20'>Pears</text>");
    assert!(project.passes("INSTA_UPDATE=always"));
    project.0.ok(&format!("cd {SNAPSHOTS}; cp a.snap.png a@dark.snap.png; rm a-source*"));
    assert_eq!(
        project.0.json("jigsvg review --base HEAD", 1)["changes"].as_array().unwrap().len(),
        2
    );
    assert_eq!(project.0.text("review.html").matches("Apples").count(), 2);
}
