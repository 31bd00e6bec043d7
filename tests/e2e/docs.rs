//! Runs the shell examples in the docs. The Rust examples run as this crate's doc tests.

use std::fs;

use jigsvg_tests::{Scratch, root};

#[test]
fn every_jigsvg_line_in_the_docs_runs() {
    let pages = fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root().join("README.md")]);
    let mut count = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|ending| ending == "md")) {
        let here = Scratch::default();
        here.ok(&format!(
            "mkdir docs; cp -r {}/docs/examples docs; cp docs/examples/heart.svg docs/examples/key.svg .",
            root().display()
        ));
        here.ok(
            "jigsvg render docs/examples/balloons.svg --width 600 -o photo; mv photo photo.jpg",
        );
        let text = fs::read_to_string(&page)
            .unwrap()
            .replace("cargo run --release --bin jigsvg --", "jigsvg");
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        for line in blocks.flat_map(str::lines).filter(|line| line.starts_with("jigsvg ")) {
            let outcome = here.run(line);
            assert_eq!(
                outcome.status,
                Some(line.contains("# status 1").into()),
                "{}: {line}\n{outcome:?}",
                page.display()
            );
            count += 1;
        }
    }
    assert!(count > 15);
}

#[test]
fn the_reference_names_every_flag() {
    let (here, reference) =
        (Scratch::default(), fs::read_to_string(root().join("docs/commands.md")).unwrap());
    for command in [
        "cut", "render", "solve", "replay", "verify", "coverage", "diff", "review", "collide",
        "mask", "export", "inspect", "check", "accept", "reject", "serve",
    ] {
        let help = here.ok(&format!("jigsvg {command} --help"));
        for flag in help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next())
        {
            assert!(reference.contains(&format!("`--{flag}")), "{command} --{flag}");
        }
    }
}

#[test]
fn the_readme_shows_what_check_prints() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    let shown = readme.split("```text\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let line = format!("jigsvg check {}/docs/examples/chart.svg", root().display());
    assert_eq!(Scratch::default().run(&line).stdout, shown);
}
