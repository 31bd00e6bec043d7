//! `cargo xtask test`: runs all the tests, or those that match a filter.

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::package::{self, Profile};
use crate::setup::{self, node_tool};
use crate::{lint, programs, types};

pub fn all(shell: &Shell) -> Result<()> {
    let missing = timed("set-up and build", || prepare_while_building(shell))?;
    timed("lint", || lint::run(shell))?;
    timed("Rust tests", || Ok(cmd!(shell, "cargo test --no-fail-fast").run()?))?;
    timed("generated types", || types::check(shell))?;
    timed("TypeScript tests", || typescript(shell))?;
    timed("browser tests", || Ok(playwright(shell).run()?))?;
    timed("package tests", || packages(shell))?;
    report(&missing);
    Ok(())
}

fn timed<T>(stage: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let start = Instant::now();
    let result = work()?;
    println!("{stage} took {} s", start.elapsed().as_secs());
    Ok(result)
}

/// Runs the tests that `filter` selects. A crate's name selects that crate's tests, `web` the
/// TypeScript unit tests, and `packages` the tests of the Node and Python packages. Any other text
/// selects the Rust and browser tests whose names contain it.
pub fn filtered(shell: &Shell, filter: &str) -> Result<()> {
    if filter == "web" {
        return typescript(shell);
    }
    if ["packages", "node", "python"].contains(&filter) {
        return prepare(shell).and_then(|_| packages(shell));
    }
    let manifest = format!("crates/{filter}/Cargo.toml");
    if shell.path_exists(&manifest) {
        return Ok(cmd!(shell, "cargo test --all-features --manifest-path {manifest}").run()?);
    }
    let missing = prepare(shell)?;
    cmd!(shell, "cargo test --tests --no-run").run()?;
    let rust = cmd!(shell, "cargo test --tests --no-fail-fast -- {filter}");
    let rust = rust.ignore_status().output()?;
    let printed = String::from_utf8_lossy(&rust.stdout);
    // Most test binaries have no matching test, so hide their empty summaries.
    let is_result = |line: &&str| {
        !line.is_empty()
            && *line != "running 0 tests"
            && !line.contains(" 0 passed; 0 failed; 0 ignored")
    };
    let results: Vec<_> = printed.lines().filter(is_result).collect();
    results.iter().for_each(|line| println!("{line}"));
    ensure!(rust.status.success(), "a Rust test failed");

    // Escape the filter, because Playwright's `--grep` takes a regular expression.
    let escape = |c: char| if c.is_ascii_punctuation() { format!("\\{c}") } else { c.into() };
    let pattern: String = filter.chars().map(escape).collect();
    let browser = || playwright(shell).args(["--grep", &pattern, "--pass-with-no-tests"]);
    if browser().arg("--list").read()?.contains(".spec.ts") {
        browser().run()?;
    } else {
        ensure!(
            !results.is_empty(),
            "no crate is named {filter:?}, and no test's name contains that text"
        );
    }
    report(&missing);
    Ok(())
}

/// Installs the test dependencies while compiling `jigsvg` in parallel, since installing mostly
/// waits for downloads. Returns the programs that are still missing.
fn prepare_while_building(shell: &Shell) -> Result<Vec<&'static str>> {
    // Build quietly, so that Cargo's progress output does not hide a password prompt from sudo.
    let mut build = Command::from(cmd!(shell, "cargo build --quiet --bin jigsvg")).spawn()?;
    let missing = prepare(shell).inspect_err(|_| drop(build.kill()))?;
    println!("compiling jigsvg, which takes several minutes the first time");
    ensure!(build.wait()?.success(), "jigsvg does not compile");
    Ok(missing)
}

/// Installs the test dependencies where possible. Returns the programs that are still missing, and
/// lists them in `JIGSVG_WITHOUT` so that the browser tests that need them are skipped.
fn prepare(shell: &Shell) -> Result<Vec<&'static str>> {
    let wanted = setup::test_programs();
    match setup::programs(shell, &wanted) {
        Err(error) if programs::is_ci() => {
            return Err(error.context("with CI set, every test must run"));
        }
        Err(error) => eprintln!("{error}"),
        Ok(()) => {}
    }
    setup::node_modules(shell)?;
    setup::python_tool(shell, "ezdxf")?;
    let names = wanted.into_iter().map(|(program, _)| program);
    let missing: Vec<_> = names.filter(|program| !setup::has_program(shell, program)).collect();
    if !missing.is_empty() {
        shell.set_var("JIGSVG_WITHOUT", missing.join(","));
    }
    Ok(missing)
}

fn report(missing: &[&str]) {
    if !missing.is_empty() {
        println!("passed, but left out any tests that need: {}", missing.join(", "));
    }
}

/// Runs the TypeScript unit tests. They are bundled first, because Node 20 cannot run TypeScript.
fn typescript(shell: &Shell) -> Result<()> {
    setup::node_modules(shell)?;
    let (esbuild, folder) = (node_tool(shell, "esbuild"), setup::target(shell).join("web/tests"));
    shell.remove_path(&folder)?;
    let sources = ["crates/player/web/**/*.test.ts", "crates/review/web/**/*.test.ts"];
    cmd!(shell, "{esbuild} {sources...} --bundle --platform=node --entry-names=[name] --out-extension:.js=.cjs --outdir={folder} --log-level=warning").quiet().run()?;
    let bundles = shell.read_dir(&folder)?;
    Ok(cmd!(shell, "node --test --test-reporter=spec {bundles...}").quiet().run()?)
}

/// Builds the Node and Python packages and runs their tests, which install each package into new
/// projects and follow its documentation.
fn packages(shell: &Shell) -> Result<()> {
    let (dist, playwright) = (package::build(shell, Profile::Dev)?, node_tool(shell, "playwright"));
    Ok(cmd!(shell, "{playwright} test --config tests/packages/playwright.config.ts")
        .env("JIGSVG_DIST", dist)
        .run()?)
}

fn playwright(shell: &Shell) -> xshell::Cmd<'_> {
    let playwright = node_tool(shell, "playwright");
    cmd!(shell, "{playwright} test --config tests/playwright.config.ts")
}
