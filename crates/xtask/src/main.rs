//! Development commands, run as `cargo xtask COMMAND`.

mod bench;
mod fingerprint;
mod fuzz;
mod gallery;
mod install;
mod lint;
mod package;
mod player;
#[path = "../../../tests/programs.rs"]
mod programs;
mod setup;
mod sweep;
mod test;
mod types;
mod workspace;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use xshell::Shell;

const USAGE: &str = "usage: cargo xtask COMMAND

  test            install what is missing, then lint and run every test
  test FILTER     run one crate's tests, the TypeScript tests (`web`), the Node and Python
                  package tests (`packages`), or the tests whose names contain FILTER
  lint            rustfmt, clippy, oxfmt, oxlint, tsc, ruff and mypy
  package         build the two npm packages and the wheel, into target/dist
  install-test    check that the packaged crates, and the wheel from git, install and work
  player [--if-stale | --check]
                  rebuild the committed browser code, or fail if it is stale
  types [--check] regenerate the TypeScript and Python types, or fail if they are stale
  gallery         rebuild the pictures in the docs
  sweep PICTURE   cut a picture in 500 ways, and verify each; add `figures`, `steering` or `wood` for about 200 such cuts
  fuzz [READER]...
                  fuzz each reader for ten minutes
  bench PICTURE [GROUP]...
                  benchmark jigsvg against similar programs";

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let shell = Shell::new()?;
    let started_in = shell.current_dir();
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?);
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["test"] => test::all(&shell),
        ["test", filter] => test::filtered(&shell, filter),
        ["lint"] => lint::run(&shell),
        ["package"] => package::build(&shell, package::Profile::Release)
            .map(|folder| println!("the packages are in {}", folder.display())),
        ["install-test"] => install::check(&shell),
        ["player"] => player::build(&shell),
        ["player", "--if-stale"] => player::build_if_stale(&shell),
        ["player", "--check"] => player::check(&shell),
        ["types"] => types::write(&shell),
        ["types", "--check"] => types::check(&shell),
        ["gallery"] => gallery::build(&shell),
        ["sweep", picture] => sweep::plain(&shell, &started_in.join(picture)),
        ["sweep", picture, "figures"] => sweep::figures(&shell, &started_in.join(picture)),
        ["sweep", picture, "wood"] => sweep::wood(&shell, &started_in.join(picture)),
        ["sweep", picture, "steering"] => sweep::steering(&shell, &started_in.join(picture)),
        ["fuzz", ref readers @ ..] => fuzz::run(&shell, readers),
        ["bench", picture, ref groups @ ..] => {
            bench::run(&shell, &started_in.join(picture), groups)
        }
        _ => bail!(USAGE),
    }
}
