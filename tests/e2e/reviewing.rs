//! Tests a snapshot's life cycle: naming, failing, being accepted or rejected, and being renewed.
//!
//! insta reads its update mode once per process. So each test here reruns itself in a subprocess,
//! acting as a user's test in a temporary project whose SVGs are the files in `charts/`.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::{env, fs, thread};

use jigsvg::bindings::{self, Spelling};
use jigsvg::{Fonts, Limits, OpenOptions, Scheme, Svg};
use jigsvg_review::Stored;
use jigsvg_snapshot::{Subject, assert_clear, assert_legible, assert_svg_snapshot};
use jigsvg_tests::{Outcome, Scratch, files_in, root, svg};

use crate::leaks::with_secret;

const SNAPSHOTS: &str = "tests/e2e/snapshots";

/// A temporary folder that imitates a user's Cargo project with snapshot tests.
struct Project(Scratch);

impl Project {
    /// Returns a new temporary project. In the subprocess that acts as the user's test, runs
    /// `users_test` instead and returns `None`.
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

    /// Returns the names of the failures that `jigsvg review` lists.
    fn failures(&self) -> Vec<String> {
        self.listed("name")
    }

    fn listed(&self, field: &str) -> Vec<String> {
        let found: serde_json::Value =
            serde_json::from_str(&self.run("jigsvg review --json").stdout).unwrap();
        found["changes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one[field].as_str().unwrap().to_owned())
            .collect()
    }

    fn files(&self) -> Vec<String> {
        self.run(&format!("LC_ALL=C ls {SNAPSHOTS}")).stdout.lines().map(str::to_owned).collect()
    }

    /// Rewrites the stored snapshot `name` with different pixels, and marks it as rendered by an
    /// older drawing version.
    fn age(&self, name: &str) {
        let path = format!("{SNAPSHOTS}/{name}.snap.png");
        let reader = png::Decoder::new(Cursor::new(self.0.bytes(&path))).read_info().unwrap();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        for chunk in &reader.info().utf8_text {
            let drawing = format!(r#""drawing":{}"#, Svg::DRAWING_VERSION);
            let text = chunk.get_text().unwrap().replace(&drawing, r#""drawing":1"#);
            encoder.add_itxt_chunk(chunk.keyword.clone(), text).unwrap();
        }
        encoder.write_header().unwrap().write_image_data(&[7]).unwrap();
        self.0.write(&path, file);
    }

    /// Stores the snapshot `name` in the version 1 format, with pixels that differ from the current
    /// rendering.
    fn make_older(&self, name: &str, suffix: &str) {
        let stem = format!("{SNAPSHOTS}/{name}");
        self.0.ok(&format!("cp photo.png {stem}{suffix}.snap.png; cp charts/{name}.svg {stem}-source{suffix}.snap.svg"));
        let header = "---\nsource: a.rs\nextension: svg\nsnapshot_kind: binary\n---\n";
        self.0.write(&format!("{stem}-source{suffix}.snap"), header);
    }
}

/// Asserts a snapshot of each SVG in `charts/`, named after its file. As with separate tests, one
/// failure does not stop the others.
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
    assert_eq!(rejected.trim(), r#"{"rejected":["c11","c17","c25"],"warnings":[],"notes":[]}"#);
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

    // A snapshot of the current version is compared by its pixels, and by its undrawn content.
    project.0.ok(&format!("cp {SNAPSHOTS}/second.snap.png {first}"));
    assert!(!project.passes(""));
    project.draw("first", "<text y='15'>漢</text>");
    assert!(project.passes("INSTA_UPDATE=always"));
    project.draw("first", "<text  y='15'>漢</text>");
    assert!(project.passes(""));
    project.draw("first", "<text y='15'>字</text>");
    assert!(project.test("").stdout.contains("not drawn"));
}

/// Pins the hash of an SVG's undrawn content, which snapshots store. If the hash changes after a
/// release, `Svg::DRAWING_VERSION` must be incremented.
#[test]
fn the_hash_of_what_is_undrawn_stays_as_it_is_stored() {
    let css = "<style>g { animation: a 1s } @keyframes a { to { rotate: 9deg } }</style>";
    let text = svg(20, 20, &format!("{css}<g style='zoom: 2'><text y='9'>a漢</text></g>"));
    let options = OpenOptions::default().generic_fonts(Fonts::DejaVu);
    let digest = Svg::parse(text, &options).unwrap().undrawn().digest();
    assert_eq!((Svg::DRAWING_VERSION, digest), (3, Some(16396679167961275290)));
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

/// Takes the same series of snapshots with jigsvg's macro and with insta's, which writes to
/// `theirs/`.
fn test_named() {
    let both = || {
        assert_svg_snapshot!(svg(1, 1, ""));
        insta::with_settings!({ snapshot_path => "theirs" }, { insta::assert_snapshot!("text") });
    };
    (0..2).for_each(|_| both());
    // rstest's cases are distinguished by a snapshot suffix. nextest runs each case in its own
    // process.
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

    // A failure with the same name in another package must not be affected.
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

#[test]
fn only_the_picture_that_was_seen_is_accepted_and_a_rejected_one_is_not_taken_with_the_rest() {
    let Some(project) = Project::or_run(snapshot_each_chart) else { return };
    let fail_with = |colour: &str| {
        project.draw("a", &format!("<rect width='9' height='9' fill='{colour}'/>"));
        let printed = project.test("").stdout;
        let [id] = &project.listed("id")[..] else { panic!("not one failure") };
        assert!(printed.contains(&format!("run: jigsvg accept {id}\n")), "{printed}");
        id.clone()
    };
    let (seen, later) = (fail_with("teal"), fail_with("red"));
    for command in ["accept", "reject"] {
        let options = serde_json::json!({ "project": project.0.path(".") });
        let call =
            serde_json::json!({ "function": command, "arguments": [[]], "options": options });
        let reply = bindings::call(&call.to_string(), Vec::new(), Spelling::CamelCase).json;
        assert!(
            reply.contains(&format!("\"{command}ed\":[]")),
            "an empty list names none: {reply}"
        );
        let stale = project.run(&format!("jigsvg {command} {seen}"));
        assert!(stale.status == Some(2) && stale.stderr.contains("has changed since"), "{stale:?}");
    }
    assert_eq!(project.run(&format!("jigsvg reject {later}")).status, Some(0));

    assert_eq!(fail_with("red"), later);
    assert!(project.listed("summary")[0].contains("rejected before"));
    let skipped = project.run("jigsvg accept --json").stdout;
    assert_eq!(skipped.trim(), r#"{"accepted":[],"skipped":["a"],"warnings":[],"notes":[]}"#);
    assert_eq!(fail_with("teal"), seen);
    assert!(project.run("jigsvg accept").stdout.ends_with("1 accepted\n") && project.passes(""));
    fail_with("red");
    assert!(project.run(&format!("jigsvg accept {later}")).status == Some(0) && project.passes(""));
}

/// Asserts a snapshot of one chart, after changing the setting that the environment variable
/// `CHANGE` names.
fn snapshot_with_settings() {
    let text =
        svg(60, 30, "<image href='linked.png' width='9' height='9'/><text y='25'>Figs</text>");
    let subject = Subject::new(text).folder(".").style(fs::read_to_string("page.css").unwrap());
    let subject = match env::var("CHANGE").as_deref() {
        Ok("scale") => subject.scale(2.0),
        Ok("scheme") => subject.scheme(Scheme::Dark),
        Ok("alias") => subject.font_alias("serif", "Arial"),
        Ok("font") => subject.font(&fs::read(root().join("tests/fonts/bars.woff")).unwrap()),
        Ok("hide") => subject.hide("text"),
        _ => subject,
    };
    insta::with_settings!({ prepend_module_to_snapshot => false }, { assert_svg_snapshot!("a", subject) });
}

#[test]
fn an_older_drawing_is_excused_only_while_all_its_inputs_are_unchanged() {
    let Some(project) = Project::or_run(snapshot_with_settings) else { return };
    let reset = "cp photo.png linked.png; echo 'text { fill: teal }' > page.css";
    project.0.ok(reset);
    assert!(project.passes("INSTA_UPDATE=always"));
    project.age("a");
    assert!(project.passes(""));
    for variable in
        ["scale", "scheme", "alias", "font", "hide"].map(|name| format!("CHANGE={name}"))
    {
        assert!(project.test(&variable).stdout.contains("its settings"), "{variable}");
    }
    assert!(!project.passes("JIGSVG_FONTS=dejavu"));
    for change in
        ["echo 'text { fill: red }' > page.css", "jigsvg render photo.png --width 9 -o linked.png"]
    {
        project.0.ok(&format!("{reset}; {change}"));
        assert!(!project.passes(""), "{change}");
    }
    project.0.ok(&format!("{reset}; sed -i 's/$/\\r/' page.css"));
    assert!(project.passes(""));
}

/// Asserts a snapshot against one that release b4ddb5e stored with that release's default fonts,
/// applying the style sheet in the environment variable `CSS`.
fn snapshot_of_the_release() {
    let stored = Stored::open(format!("{SNAPSHOTS}/a.snap.png").as_ref(), &Limits::default());
    let subject = Subject::new(stored.unwrap().text.unwrap()).style(env::var("CSS").unwrap());
    insta::with_settings!({ prepend_module_to_snapshot => false }, { assert_svg_snapshot!("a", subject) });
}

#[test]
fn a_snapshot_in_the_former_default_fonts_still_sees_a_changed_style() {
    let Some(project) = Project::or_run(snapshot_of_the_release) else { return };
    let stored =
        root().join("tests/released/b4ddb5e/snapshots/released_b4ddb5e__snapshots__default_fonts");
    let copy = format!(
        "for end in snap snap.png; do cp {}.$end {SNAPSHOTS}/a.$end; done",
        stored.display()
    );
    project.0.ok(&format!("mkdir {SNAPSHOTS}; {copy}"));
    assert!(project.passes("CSS='text { fill: black }'"));
    assert!(!project.passes("CSS='text { fill: red }'"));
}

/// Asserts a snapshot of `card.svg` and runs a failing check on it. Its `.token` elements are
/// hidden unless the environment variable `SHOW` is set.
fn snapshot_the_card() {
    let subject = Subject::new(fs::read_to_string("card.svg").unwrap());
    let subject = if env::var_os("SHOW").is_some() { subject } else { subject.hide(".token") };
    let is_clear =
        catch_unwind(AssertUnwindSafe(|| assert_clear!(subject, "text", "div", gap = 90))).is_ok();
    insta::with_settings!({ prepend_module_to_snapshot => false }, { assert_svg_snapshot!("card", subject) });
    assert!(!is_clear);
}

#[test]
#[cfg_attr(without = "git", ignore = "needs Git")]
fn hidden_text_is_in_no_snapshot_failure_or_review() {
    let Some(project) = Project::or_run(snapshot_the_card) else { return };
    let stored_text =
        |path: &Path| Stored::open(path, &Limits::default()).unwrap().text.unwrap_or_default();
    let snapshot = project.0.path(&format!("{SNAPSHOTS}/card.snap.png"));
    project.0.write("card.svg", with_secret("Hi", "S3CRET-1"));
    assert!(
        project.passes("SHOW=1 INSTA_UPDATE=always") && stored_text(&snapshot).contains("S3CRET")
    );
    project.0.ok("git init -q; git add tests; git -c user.name=test -c user.email=test@example.com commit -qm a");

    project.0.write("card.svg", with_secret("Ho", "S3CRET-2"));
    let mut all = format!("{:?}{:?}", project.test(""), project.run("jigsvg review"));
    assert_eq!(project.failures().len(), 2);
    for path in
        files_in(&project.0.path("target"), "").into_iter().chain([project.0.path("review.html")])
    {
        all += &match path.extension() {
            Some(ending) if ending == "png" => stored_text(&path),
            _ => fs::read_to_string(&path).unwrap(),
        };
    }
    all += &format!("{:?}", project.run("jigsvg accept; jigsvg review --base HEAD"));
    all += &(stored_text(&snapshot) + &project.0.text("review.html"));
    assert!(
        all.contains("Ho") && !all.contains("S3CRET"),
        "{:?}",
        all.find("S3CRET").map(|at| &all[at - 99..at + 20])
    );

    project.0.write("card.svg", with_secret("Ho", "S3CRET-3"));
    assert!(project.passes(""));
}

/// The body of a parameterised snapshot test, laid out as rstest generates one: this function, and
/// a module of the same name with a test for each case.
fn themed(colour: &str) {
    let text = svg(9, 9, &format!("<rect width='9' height='9' fill='{colour}'/>"));
    match env::var("NAME") {
        Ok(name) => assert_svg_snapshot!(name, text),
        Err(_) => assert_svg_snapshot!(text),
    }
}

fn run_cases() {
    let colours = env::var("COLOURS").unwrap();
    for colour in colours.split(',').map(str::to_owned) {
        let module = env::var("MODULE").unwrap_or("themed".to_owned());
        let case = thread::Builder::new().name(format!("reviewing::{module}::case_{colour}"));
        case.spawn(move || themed(&colour)).unwrap().join().unwrap();
    }
}

#[test]
fn each_case_has_its_own_snapshot_and_two_that_share_a_name_are_told_so() {
    let Some(project) = Project::or_run(run_cases) else { return };
    assert!(project.passes("COLOURS=red,blue INSTA_UPDATE=always"));
    assert!(project.passes("COLOURS=blue,red") && project.passes("COLOURS=blue"));
    assert_eq!(project.files()[1], "e2e__reviewing__themed@case_blue.snap.png");
    let shared = project.test("COLOURS=red,blue NAME=chart INSTA_UPDATE=always");
    assert!(shared.stdout.contains("case_red draws another picture"), "{shared:?}");
    let through_helper = project.test("COLOURS=red,blue MODULE=other INSTA_UPDATE=always");
    assert!(through_helper.stdout.contains("would share them"), "{through_helper:?}");
}
