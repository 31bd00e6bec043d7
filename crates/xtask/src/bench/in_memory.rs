//! Benchmarks collision and masking against pygame-ce and Pillow, and cutting against its lower
//! bound of one decode and one encode. Each library is timed in-process.

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::cmd;

use super::Bench;
use super::processes::print_row;
use super::table::{Samples, Target};

impl Bench {
    pub fn sprites(&self) -> Result<()> {
        let (shell, root, scratch) = (&self.shell, &self.root, self.shell.current_dir());
        let ours = cmd!(shell, "cargo bench --quiet --manifest-path {root}/Cargo.toml --package jigsvg --bench in_memory -- {scratch}").read()?;
        let ours: Value = serde_json::from_str(&ours)?;
        let theirs = cmd!(shell, "python/bin/python {root}/crates/xtask/src/bench/in_memory.py")
            .read()
            .unwrap_or_default();
        let theirs: Value =
            serde_json::from_str(theirs.lines().last().unwrap_or_default()).unwrap_or_default();
        ensure!(
            theirs.is_null() || ours["answers"] == theirs["answers"],
            "pygame-ce gave other answers"
        );
        let samples = |side: &Value, name: &str| {
            serde_json::from_value::<Vec<f64>>(side[name].clone()).ok().map(Samples::from)
        };
        let compare = |work: &str, name: &str, peer, least| {
            print_row(
                work,
                &samples(&ours, name),
                peer,
                &samples(&theirs, name),
                Target::AtLeast(least),
            )
        };
        for (side, least) in [(64, 1.0), (256, 4.0), (1024, 4.0)] {
            compare(
                &format!("Overlap, side {side}"),
                &format!("overlap {side}"),
                "pygame-ce",
                least,
            )?;
        }
        for (side, least) in [(64, 4.0), (256, 3.0), (1024, 3.0)] {
            compare(
                &format!("Turn and test, side {side}"),
                &format!("turn {side}"),
                "pygame-ce",
                least,
            )?;
        }
        compare("Mask 4096×4096 in memory", "mask", "Pillow", 3.0)?;

        let magick = "convert big.png mask.png -compose CopyOpacity -composite -strip theirs.png";
        let [process, peer] =
            self.time_interleaved(["jigsvg mask big.png mask.png -o ours.png", magick])?;
        let mut results = [("pillow.png", !theirs.is_null()), ("theirs.png", peer.is_some())]
            .into_iter()
            .filter(|(_, made)| *made);
        ensure!(
            results.all(|(file, _)| self
                .changed_pixels(&format!("ours.png {file} --tolerance 1"))
                .is_ok_and(|pixels| pixels == 0)),
            "a peer's masked picture differs from jigsvg's"
        );
        print_row(
            "Mask 4096×4096 as a process",
            &process,
            "ImageMagick",
            &peer,
            Target::AtLeast(5.0),
        )?;
        print_row(
            "The floor: decode, and encode once",
            &samples(&ours, "floor"),
            "cutting 1,000",
            &samples(&ours, "cut"),
            Target::AtMost(1.1),
        )
    }
}
