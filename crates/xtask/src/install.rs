//! Checking, outside the checkout, that what users install works.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::setup;

const PUBLISHED: [&str; 8] = [
    "jigsvg",
    "jigsvg-document",
    "jigsvg-game",
    "jigsvg-geometry",
    "jigsvg-input",
    "jigsvg-render",
    "jigsvg-report",
    "jigsvg-snapshot",
];

/// Undoes the workspace's own profile, so that both installs share their quickly built dependencies.
const PLAIN_PROFILE: &str = r#"[profile.dev]
opt-level = 0
package."*" = { opt-level = 0, debug-assertions = true, overflow-checks = true }"#;

/// Where the checks run, and the configuration that makes the packaged crates stand in for crates.io.
struct Outside {
    shell: Shell,
    root: PathBuf,
    folder: PathBuf,
}

pub fn check(shell: &Shell) -> Result<()> {
    let (root, target, folder) =
        (shell.current_dir(), setup::target(shell), shell.create_temp_dir()?);
    let packages = PUBLISHED.iter().flat_map(|name| ["--package", name]);
    cmd!(shell, "cargo package --quiet --no-verify --allow-dirty --exclude-lockfile {packages...}")
        .run()?;

    let outside = Outside { shell: Shell::new()?, root, folder: folder.path().to_owned() };
    let shell = &outside.shell;
    shell.change_dir(&outside.folder);
    shell.set_var("CARGO_TARGET_DIR", target.join("install-test"));
    shell.set_var("CARGO_PROFILE_DEV_DEBUG", "false");
    let mut patches = "[patch.crates-io]\n".to_owned();
    for name in PUBLISHED {
        let unpacked = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        cmd!(shell, "tar -xmzf {target}/package/{unpacked}.crate").quiet().run()?;
        patches += &format!("{name}.path = {:?}\n", outside.folder.join(unpacked));
    }
    shell.write_file("patched/.cargo/config.toml", patches)?;

    outside.command_line()?;
    outside.library()?;
    outside.snapshot_workflow()
}

impl Outside {
    fn command_line(&self) -> Result<()> {
        let Self { shell, root, folder } = self;
        shell.write_file("plain.toml", PLAIN_PROFILE)?;
        let packaged = format!("jigsvg-{}", env!("CARGO_PKG_VERSION"));
        cmd!(shell, "cargo install --quiet --debug --path {packaged} --root packaged --config patched/.cargo/config.toml").run()?;
        cmd!(
            shell,
            "cargo install --quiet --debug --locked --git file://{root} jigsvg --root cloned --config plain.toml"
        )
        .run()?;
        for install in ["packaged", "cloned"] {
            cmd!(shell, "{folder}/{install}/bin/jigsvg cut {root}/docs/examples/balloons.svg --max-size 300 --pieces 12 --verify").env("PATH", "").run()?;
            ensure!(
                shell.read_file("puzzle.svg")?.contains("WebAssembly"),
                "the {install} install writes no player"
            );
        }
        Ok(())
    }

    fn library(&self) -> Result<()> {
        let shell = &self.shell;
        let _inside =
            self.new_crate("library", "jigsvg = { version = \"*\", default-features = false }")?;
        shell.write_file("src/lib.rs", "pub use jigsvg::Puzzle;")?;
        cmd!(shell, "cargo build --quiet").run()?;
        let tree = cmd!(shell, "cargo tree --prefix none").read()?;
        ensure!(
            !tree.lines().any(|line| line.starts_with("clap") || line.starts_with("insta")),
            "the library needs clap or insta"
        );

        let _inside = self.new_crate(
            "sprites",
            "jigsvg-render = { version = \"*\", default-features = false }",
        )?;
        let tree = cmd!(shell, "cargo tree --prefix none").read()?;
        ensure!(
            !tree.contains("resvg") && !tree.contains("rayon"),
            "collision needs resvg or rayon"
        );
        Ok(())
    }

    /// Follows `docs/testing.md`, with the very test that it shows.
    fn snapshot_workflow(&self) -> Result<()> {
        let Self { shell, root, folder } = self;
        let cargo_insta = setup::cargo_tool(shell, "cargo-insta")?;
        let manual = shell.read_file(root.join("docs/testing.md"))?;
        let block = |fence: &str| {
            manual
                .split(fence)
                .nth(1)
                .and_then(|rest| rest.split("```").next())
                .unwrap_or_default()
                .to_owned()
        };
        let _inside = self.new_crate("charts", &block("```toml\n"))?;
        let write_test = |label: &str| {
            shell.write_file("tests/chart.rs", block("```rust,ignore\n").replace("Apples", label))
        };
        let passes = |ci: &str| {
            cmd!(shell, "cargo test --quiet --test chart")
                .env("CI", ci)
                .ignore_status()
                .output()
                .map(|output| output.status.success())
        };
        let review = |flags: &[&str]| {
            cmd!(shell, "{folder}/cloned/bin/jigsvg review -o review.html {flags...}")
                .ignore_status()
                .read()
        };
        let accept = || cmd!(shell, "{cargo_insta} insta accept").run();

        write_test("Apples")?;
        cmd!(shell, "cargo test --quiet --no-run").run()?;
        ensure!(
            !passes("true")? && shell.read_dir("tests/snapshots").unwrap_or_default().is_empty(),
            "CI wrote a snapshot, or passed without one"
        );
        ensure!(
            review(&[])?.contains("no earlier picture"),
            "review does not show the missing snapshot"
        );
        ensure!(!passes("false")?, "a missing snapshot passed");
        accept()?;
        ensure!(passes("true")?, "an accepted snapshot failed");
        for words in [
            "init --quiet",
            "add tests",
            "-c user.name=test -c user.email=test@example.com commit --quiet --message first",
        ] {
            shell.cmd("git").args(words.split(' ')).run()?;
        }

        write_test("Applet")?;
        ensure!(!passes("false")?, "a changed label passed");
        ensure!(
            review(&[])?.contains("pixels differ")
                && shell.read_file("review.html")?.contains("+Applet"),
            "review does not show the change"
        );
        let left = setup::target(shell).join("jigsvg/chart__fruit_chart");
        ensure!(
            ["expected", "actual", "difference"]
                .iter()
                .all(|name| left.join(name).with_extension("png").is_file()),
            "a picture is missing"
        );
        accept()?;
        ensure!(
            review(&[])?.starts_with("0 ") && passes("true")?,
            "accepting did not settle the change"
        );
        ensure!(
            review(&["--base", "HEAD"])?.contains("pixels differ"),
            "review does not show what the branch changed"
        );
        Ok(())
    }

    fn new_crate(&self, name: &str, dependencies: &str) -> Result<xshell::PushDir<'_>> {
        let inside =
            self.shell.push_dir(self.shell.create_dir(self.folder.join("patched").join(name))?);
        self.shell.write_file(
            "Cargo.toml",
            format!(
                "[package]\nname = {name:?}\nedition = \"2024\"\n[dependencies]\n{dependencies}"
            ),
        )?;
        self.shell.write_file("src/lib.rs", "")?;
        Ok(inside)
    }
}
