//! Benchmarks jigsvg against its peers, the other programs that do the same jobs. Both get the same
//! input, and their runs are interleaved in one session.

mod checks;
mod in_memory;
mod peers;
mod processes;
mod table;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use self::table::Row;
use crate::package::{self, Profile};
use crate::setup;

const GROUPS: [&str; 17] = [
    "cut",
    "heic",
    "render",
    "style",
    "fidelity",
    "diff",
    "icons",
    "check",
    "snapshots",
    "scaling",
    "figures",
    "steering",
    "wood",
    "sprites",
    "relay",
    "maker",
    "browser",
];

/// The benchmark groups that measure only jigsvg, and so need no other program installed.
const GROUPS_WITHOUT_PEERS: [&str; 6] =
    ["scaling", "figures", "steering", "wood", "relay", "maker"];

/// The environment in which benchmarks run: a shell in a scratch folder that holds the input
/// picture as `photo.jpg`. The programs to compare are on the shell's `PATH`.
struct Bench {
    shell: Shell,
    root: PathBuf,
}

pub fn run(shell: &Shell, picture: &Path, chosen: &[&str]) -> Result<()> {
    ensure!(
        chosen.iter().all(|group| GROUPS.contains(group)),
        "the groups are: {}",
        GROUPS.join(", ")
    );
    cmd!(shell, "cargo build --release --package jigsvg").run()?;
    let (target, bench) =
        (setup::target(shell), Bench { shell: Shell::new()?, root: shell.current_dir() });
    let scratch = shell.create_dir(target.join("bench"))?;
    bench.shell.change_dir(&scratch);
    bench.shell.write_file("photo.jpg", shell.read_binary_file(picture)?)?;
    let first = [target.join("release"), scratch.join("python/bin"), scratch.join("bin")];
    bench.shell.set_var(
        "PATH",
        std::env::join_paths(first.into_iter().chain(std::env::split_paths(&shell.var("PATH")?)))?,
    );
    if chosen.is_empty() || chosen.iter().any(|group| !GROUPS_WITHOUT_PEERS.contains(group)) {
        peers::install(&bench.shell);
    }

    println!("{}", Row::HEADING);
    for group in GROUPS.into_iter().filter(|group| chosen.is_empty() || chosen.contains(group)) {
        match group {
            "cut" => bench.cutting(),
            "heic" => bench.cutting_heic(),
            "render" => bench.rendering(),
            "style" => bench.styling().and_then(|()| bench.searching_siblings()),
            "fidelity" => bench.in_browser(&target, &["fidelity"]),
            "maker" => bench.in_browser(&target, &["maker"]),
            "diff" => bench.diffing(),
            "icons" => bench.in_browser(&target, &["icons"]),
            "snapshots" => package::build(shell, Profile::Release)
                .and_then(|_| bench.in_browser(&target, &["snapshots"])),
            "check" => bench.checking(),
            "scaling" => bench.scaling(),
            "figures" => bench.figures(),
            "steering" => bench.steering(),
            "wood" => bench.wood(),
            "sprites" => bench.sprites(),
            "relay" => cmd!(shell, "cargo build --quiet --example relay-load")
                .quiet()
                .run()
                .and_then(|()| {
                    cmd!(bench.shell, "{target}/debug/examples/relay-load").quiet().run()
                })
                .map_err(Into::into),
            _ => bench.in_browser(&target, &["opening", "playing"]),
        }?;
    }
    Ok(())
}

impl Bench {
    /// Runs the Playwright benchmarks in `tests/bench` that match `files`. They print their own
    /// rows of the results table.
    fn in_browser(&self, target: &Path, files: &[&str]) -> Result<()> {
        let (shell, scratch) = (&self.shell, self.shell.current_dir());
        let _in_root = shell.push_dir(&self.root);
        setup::programs(shell, &setup::test_programs())?;
        setup::node_modules(shell)?;
        let playwright = setup::node_tool(shell, "playwright");
        let run =
            cmd!(shell, "{playwright} test --config tests/bench/playwright.config.ts {files...}")
                .quiet();
        Ok(run
            .env("JIGSVG_BINARY", target.join("release/jigsvg"))
            .env("JIGSVG_BENCH", scratch)
            .env("JIGSVG_DIST", target.join("dist"))
            .run()?)
    }
}
