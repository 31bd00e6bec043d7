//! Tests that the `jigsvg` command follows shell conventions.

use jigsvg_tests::Scratch;

#[test]
fn it_is_quiet_when_asked_and_on_a_closed_pipe() {
    let here = Scratch::default();
    for line in [
        "jigsvg cut photo.png --pieces 97 --quiet",
        "jigsvg cut photo.png -o - | head -c 0",
        "jigsvg -q verify puzzle.svg",
    ] {
        let outcome = here.run(line);
        assert_eq!(
            (outcome.status, outcome.stdout.as_str(), outcome.stderr.as_str()),
            (Some(0), "", ""),
            "{line}"
        );
    }
}

#[test]
#[cfg_attr(without = "script", ignore = "needs script")]
fn slow_work_shows_progress_only_on_a_terminal() {
    let here = Scratch::default();
    let slow = "(sleep 2; cat photo.png) | jigsvg cut -";
    let on_terminal = |line: &str| here.ok(&format!("TERM=xterm script -qec '{line}' /dev/null"));
    assert!(on_terminal(slow).contains("Reading standard input"));
    assert!(!on_terminal(&format!("{slow} --quiet")).contains("Reading"));
    assert!(!here.run(slow).stderr.contains("Reading"));
    assert!(
        on_terminal("env -u NO_COLOR jigsvg --help").contains('\u{1b}')
            && !on_terminal("NO_COLOR=1 jigsvg --help").contains('\u{1b}')
    );
}

#[test]
#[cfg_attr(without = "script", ignore = "needs script")]
fn a_file_on_standard_output_stands_alone() {
    let here = Scratch::default();
    here.ok("mkdir ./-; jigsvg cut photo.png; jigsvg cut photo.png -o - | cmp puzzle.svg");
    here.ok("jigsvg verify puzzle.svg --report a.html; jigsvg verify puzzle.svg --report - | cmp a.html");
    let on_terminal = here.run("script -qec 'jigsvg render photo.png -o -' /dev/null");
    assert!(on_terminal.stdout.contains("a terminal cannot show"), "{on_terminal:?}");
}

#[test]
fn one_bad_picture_does_not_stop_the_others() {
    let here = Scratch::default();
    here.write("bad.png", "no picture");
    let outcome = here.run("cp photo.png photo.jpg; jigsvg cut photo.png bad.png photo.jpg -o out");
    assert!(outcome.status == Some(2) && outcome.stderr.contains("error: bad.png"));
    assert_eq!(here.ok("LC_ALL=C ls out"), "photo-2.svg\nphoto.svg\n");
}

#[test]
fn every_command_has_examples_completions_and_a_place_in_the_manual() {
    let here = Scratch::default();
    let (completions, manual) = (here.ok("jigsvg completions bash"), here.ok("jigsvg man"));
    for command in [
        "cut", "render", "solve", "replay", "upgrade", "verify", "coverage", "diff", "review",
        "collide", "mask", "export",
    ] {
        assert!(
            here.ok(&format!("jigsvg {command} --help")).contains(&format!("  jigsvg {command} ")),
            "{command}"
        );
        assert!(
            completions.contains(command)
                && manual.contains(&format!("JIGSVG {}", command.to_uppercase()))
        );
    }
}
