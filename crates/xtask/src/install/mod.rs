//! Checks that the packages that users install work outside the repository.
//!
//! Every build here uses the workspace's lock file, dev profile and build directory, so it reuses
//! the dependencies that were compiled for the tests. Only jigsvg's own crates are recompiled,
//! without optimisation.

mod snapshots;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{setup, workspace};

/// A temporary folder outside the repository, in which jigsvg is installed and tested.
struct InstallTest {
    shell: Shell,
    /// The root folder of the jigsvg repository.
    root: PathBuf,
    folder: PathBuf,
    /// A Cargo configuration file that turns off optimisation for jigsvg's own crates.
    unoptimised: PathBuf,
}

pub fn check(shell: &Shell) -> Result<()> {
    let cargo_insta = setup::cargo_tool(shell, "cargo-insta")?;
    let folder = shell.create_temp_dir()?;
    let test = InstallTest::prepare(shell, folder.path().to_owned())?;
    test.packaged_command()?;
    test.command_from_git()?;
    test.wheel_from_git()?;
    test.library()?;
    test.snapshot_workflow(&cargo_insta)
}

impl InstallTest {
    /// Packages the published crates and unpacks them into `folder/patched`. Builds below that
    /// folder use the unpacked crates in place of those on crates.io.
    fn prepare(checkout: &Shell, folder: PathBuf) -> Result<Self> {
        let (root, target) = (checkout.current_dir(), setup::target(checkout));
        let members = workspace::members(checkout)?.into_iter();
        let published: Vec<_> =
            members.filter(|member| member.is_published).map(|member| member.name).collect();
        let packages = &Vec::from_iter(published.iter().flat_map(|name| ["--package", name]));
        // `cargo install --git` would reuse what it compiled here from an earlier commit.
        cmd!(checkout, "cargo clean --quiet {packages...}").run()?;
        cmd!(
            checkout,
            "cargo package --quiet --no-verify --allow-dirty --exclude-lockfile {packages...}"
        )
        .run()?;

        let shell = Shell::new()?;
        shell.change_dir(&folder);
        shell.set_var("CARGO_BUILD_BUILD_DIR", &target);
        shell.set_var("CARGO_TARGET_DIR", folder.join("target"));
        shell.set_var("CARGO_INCREMENTAL", "0");
        shell.create_dir("patched")?;
        let (mut patches, mut levels) = (String::new(), String::new());
        for name in &published {
            let archive = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
            cmd!(shell, "tar -xmzf {target}/package/{archive}.crate -C patched").quiet().run()?;
            let unpacked = folder.join("patched").join(archive);
            ensure!(
                unpacked.join("LICENSE-MIT").exists(),
                "{name} is packaged without its licence"
            );
            patches += &format!("patch.crates-io.{name}.path = {unpacked:?}\n");
            levels += &format!("profile.dev.package.{name}.opt-level = 0\n");
        }
        // Cargo merges these two configuration files, and the one in the inner folder takes
        // precedence.
        shell.write_file(".cargo/config.toml", workspace::profiles_from(checkout, "dev")?)?;
        shell.write_file("patched/.cargo/config.toml", patches + &levels)?;
        let unoptimised = folder.join("unoptimised.toml");
        shell.write_file(&unoptimised, levels)?;
        Ok(Self { shell, root, folder, unoptimised })
    }

    fn packaged_command(&self) -> Result<()> {
        let Self { shell, folder, .. } = self;
        let _inside = shell.push_dir(format!("patched/jigsvg-{}", env!("CARGO_PKG_VERSION")));
        self.lock()?;
        cmd!(shell, "cargo install --quiet --debug --locked --path . --root {folder}/packaged")
            .run()?;
        self.cut_and_verify("packaged")
    }

    fn command_from_git(&self) -> Result<()> {
        let Self { shell, root, unoptimised, .. } = self;
        cmd!(shell, "cargo install --quiet --debug --locked --git file://{root} jigsvg --root cloned --config {unoptimised}").run()?;
        self.cut_and_verify("cloned")
    }

    fn wheel_from_git(&self) -> Result<()> {
        let Self { shell, root, unoptimised, .. } = self;
        cmd!(shell, "python3 -m venv python").run()?;
        let address = format!("git+file://{}#subdirectory=crates/python", root.display());
        cmd!(shell, "python/bin/pip install --quiet --disable-pip-version-check {address}")
            .env("MATURIN_PEP517_ARGS", format!("--profile dev --config {}", unoptimised.display()))
            .run()?;
        self.cut_and_verify("python")
    }

    /// Checks that the `jigsvg` binary installed in the folder `install` can cut and verify a
    /// puzzle with an empty `PATH`.
    fn cut_and_verify(&self, install: &str) -> Result<()> {
        let Self { shell, root, folder, .. } = self;
        let _inside = shell.push_dir(folder.join(install));
        let jigsvg = shell.current_dir().join("bin/jigsvg");
        cmd!(
            shell,
            "{jigsvg} cut {root}/docs/examples/balloons.svg --max-size 300 --pieces 12 --verify"
        )
        .env("PATH", "")
        .run()?;
        ensure!(
            shell.read_file("puzzle.svg")?.contains("WebAssembly"),
            "the {install} install writes no player"
        );
        Ok(())
    }

    /// Copies the workspace's `Cargo.lock` to the crate in the current folder, so that both use the
    /// same dependency versions.
    fn lock(&self) -> Result<()> {
        self.shell.copy_file(self.root.join("Cargo.lock"), "Cargo.lock")?;
        Ok(cmd!(self.shell, "cargo update --quiet --workspace").run()?)
    }

    /// Checks that `jigsvg` and `jigsvg-render` do not pull in their optional dependencies when
    /// default features are off. `cargo xtask lint` checks that those configurations compile.
    fn library(&self) -> Result<()> {
        let shell = &self.shell;
        let _inside =
            self.new_crate("library", "jigsvg = { version = \"*\", default-features = false }")?;
        let tree = cmd!(shell, "cargo tree --quiet --prefix none").read()?;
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
        let tree = cmd!(shell, "cargo tree --quiet --prefix none").read()?;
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
        self.lock()?;
        Ok(inside)
    }
}
