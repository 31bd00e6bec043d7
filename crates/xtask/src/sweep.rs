//! Cutting one picture in 500 ways, each of which must verify.
//!
//! Rounding shows only at full size and on rare pixels, so small tests miss `verify`'s false alarms.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::setup;

const CUTS: usize = 500;

// The lengths share no factor, or are stepped through in turn, so every combination comes up.
const CELLS: [&str; 3] = ["grid", "hex", "voronoi"];
const TABS: [&str; 3] = ["organic", "classic", "none"];
const PIECES: [&str; 5] = ["24", "54", "150", "400", "1000"];
const ROTATIONS: [&str; 4] = ["none", "90", "none", "15"];
const MASKS: [Option<&str>; 11] = [
    None,
    Some("docs/examples/heart.svg"),
    None,
    Some("tests/masks/card.svg"),
    None,
    Some("tests/masks/cross.svg"),
    None,
    Some("tests/masks/frame.svg"),
    None,
    Some("tests/masks/ring.svg"),
    Some("tests/masks/star.svg"),
];

pub fn run(shell: &Shell, picture: &Path) -> Result<()> {
    cmd!(shell, "cargo build --release --bin jigsvg").run()?;
    let (jigsvg, output) =
        (setup::target(shell).join("release/jigsvg"), setup::target(shell).join("sweep.svg"));
    let mut failures = 0;
    for seed in 0..CUTS {
        let flags = flags(seed);
        let cut = cmd!(shell, "{jigsvg} cut {picture} {flags...} --static --verify -o {output}");
        let ended = cut.quiet().ignore_status().output()?;
        if !ended.status.success() {
            failures += 1;
            let said = String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()).into_owned();
            println!("{}\n{said}", self::flags(seed).join(" "));
        }
    }
    println!("{} of {CUTS} cuts verify", CUTS - failures);
    ensure!(failures == 0, "{failures} cuts do not verify");
    Ok(())
}

fn flags(seed: usize) -> Vec<String> {
    let mut flags = vec![
        format!("--seed={seed}"),
        format!("--cells={}", CELLS[seed % CELLS.len()]),
        format!("--tabs={}", TABS[seed / CELLS.len() % TABS.len()]),
        format!("--pieces={}", PIECES[seed % PIECES.len()]),
        format!("--rotation={}", ROTATIONS[seed % ROTATIONS.len()]),
    ];
    flags.extend(MASKS[seed % MASKS.len()].map(|mask| format!("--mask={mask}")));
    flags
}
