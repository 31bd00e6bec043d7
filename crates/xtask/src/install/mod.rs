//! Checking, outside the checkout, that what users install works.

mod snapshots;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::setup;

const PUBLISHED: [&str; 12] = [
    "jigsvg",
    "jigsvg-check",
    "jigsvg-document",
    "jigsvg-game",
    "jigsvg-geometry",
    "jigsvg-input",
    "jigsvg-maker",
    "jigsvg-relay",
    "jigsvg-render",
    "jigsvg-report",
    "jigsvg-snapshot",
    "jigsvg-style",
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
        ensure!(
            shell.path_exists(format!("{unpacked}/LICENSE-MIT")),
            "{name} is packaged without its licence"
        );
        patches += &format!("{name}.path = {:?}\n", outside.folder.join(unpacked));
    }
    shell.write_file("patched/.cargo/config.toml", patches)?;

    outside.command_line()?;
    outside.library()?;
    outside.wheel_from_git()?;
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

    fn wheel_from_git(&self) -> Result<()> {
        let Self { shell, root, folder } = self;
        cmd!(shell, "python3 -m venv python").run()?;
        let address = format!("git+file://{}#subdirectory=crates/python", root.display());
        cmd!(shell, "python/bin/pip install --quiet --disable-pip-version-check {address}")
            .env(
                "MATURIN_PEP517_ARGS",
                format!("--profile dev --config {}/plain.toml", folder.display()),
            )
            .run()?;
        let version = cmd!(shell, "python/bin/jigsvg --version").env("PATH", "").read()?;
        ensure!(version.ends_with(env!("CARGO_PKG_VERSION")), "the wheel from git has no command");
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
            !tree
                .lines()
                .any(|line| ["clap", "insta", "tokio"].iter().any(|name| line.starts_with(name))),
            "the library needs clap, insta or tokio"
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
