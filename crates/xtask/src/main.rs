//! Development commands, run as `cargo xtask COMMAND`.

mod bench;
mod check;
mod fuzz;
mod gallery;
mod install;
mod player;
mod setup;
mod sweep;

use std::path::Path;

use anyhow::{Result, bail};
use xshell::Shell;

const USAGE: &str = "usage: cargo xtask COMMAND

  test            install what is missing, then lint and run every test
  lint            rustfmt, clippy, oxfmt, oxlint and tsc
  install-test    check that the packaged crates and the npm package install and work
  player          rebuild the committed browser code
  gallery         rebuild the pictures in the docs
  sweep PICTURE   cut a picture in 500 ways, and verify each
  fuzz [READER]...
                  fuzz each reader for ten minutes
  bench PICTURE [cut|render|diff|sprites|scaling|browser]...
                  measure jigsvg beside its peers";

fn main() -> Result<()> {
    let shell = Shell::new()?;
    let started_in = shell.current_dir();
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?);
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["test"] => check::test(&shell),
        ["lint"] => check::lint(&shell),
        ["install-test"] => install::check(&shell),
        ["player"] => player::build(&shell),
        ["gallery"] => gallery::build(&shell),
        ["sweep", picture] => sweep::run(&shell, &started_in.join(picture)),
        ["fuzz", ref readers @ ..] => fuzz::run(&shell, readers),
        ["bench", picture, ref groups @ ..] => {
            bench::run(&shell, &started_in.join(picture), groups)
        }
        _ => bail!(USAGE),
    }
}
