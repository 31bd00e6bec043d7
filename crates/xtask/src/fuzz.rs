//! Coverage-guided fuzzing of jigsvg's parsers ("readers"), with cargo-fuzz.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::setup;

const SECONDS: &str = "600";

/// Fuzzes the parsers named in `chosen`, or all of them if it is empty. Stops at the first failure.
pub fn run(shell: &Shell, chosen: &[&str]) -> Result<()> {
    let folders = shell.read_dir("tests/fuzz/inputs")?;
    let all: Vec<_> = folders.iter().filter_map(|folder| folder.file_name()?.to_str()).collect();
    ensure!(chosen.iter().all(|name| all.contains(name)), "the readers are: {}", all.join(", "));
    let cargo_fuzz = setup::cargo_tool(shell, "cargo-fuzz")?;
    let target = setup::target(shell).join("fuzz");
    for reader in all.into_iter().filter(|name| chosen.is_empty() || chosen.contains(name)) {
        let grown = shell.create_dir(target.join("grown").join(reader))?;
        // jigsvg is safe Rust, so it needs no sanitizer, and therefore no nightly compiler.
        cmd!(shell, "{cargo_fuzz} run --fuzz-dir tests/fuzz --target-dir {target} --sanitizer none --features libfuzzer --codegen-units 16
                     fuzz {grown} tests/fuzz/inputs/{reader} --
                     -max_total_time={SECONDS} -timeout=10 -rss_limit_mb=500 -max_len=8000 -dict=tests/fuzz/words.dict")
            .env("JIGSVG_READER", reader)
            .env("RAYON_NUM_THREADS", "1")
            .run()
            .with_context(|| format!("fix the bug, and save the failing input in tests/fuzz/inputs/{reader}"))?;
    }
    Ok(())
}
