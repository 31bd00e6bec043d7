//! Checking, outside the checkout, that what users install works.
//!
//! Every build here has the workspace's lock file, dev profile and folder of intermediate files, so
//! it reuses the dependencies that were compiled for the tests. Only jigsvg's own crates are compiled
//! again, without optimisation.

mod snapshots;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{setup, workspace};

/// The temporary folder in which the checks run.
struct Outside {
    shell: Shell,
    /// The checkout.
    root: PathBuf,
    folder: PathBuf,
    /// A Cargo configuration file that turns off optimisation for jigsvg's own crates.
    unoptimised: PathBuf,
}

pub fn check(shell: &Shell) -> Result<()> {
    let cargo_insta = setup::cargo_tool(shell, "cargo-insta")?;
    let folder = shell.create_temp_dir()?;
    let outside = Outside::prepare(shell, folder.path().to_owned())?;
    outside.packaged_command()?;
    outside.command_from_git()?;
    outside.wheel_from_git()?;
    outside.library()?;
    outside.snapshot_workflow(&cargo_insta)
}

impl Outside {
    /// Packages the crates and unpacks them into `folder`. Below its subfolder `patched`, they stand
    /// in for crates.io.
    fn prepare(checkout: &Shell, folder: PathBuf) -> Result<Self> {
        let (root, target) = (checkout.current_dir(), setup::target(checkout));
        let members = workspace::members(checkout)?.into_iter();
        let published: Vec<_> =
            members.filter(|member| member.is_published).map(|member| member.name).collect();
        let packages = published.iter().flat_map(|name| ["--package", name]);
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
        // Cargo merges these, and the inner folder's file wins.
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

    /// Runs the command that was installed into the folder `install`, with no other program on the path.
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

    /// Gives the crate in the current folder the workspace's versions of its dependencies.
    fn lock(&self) -> Result<()> {
        self.shell.copy_file(self.root.join("Cargo.lock"), "Cargo.lock")?;
        Ok(cmd!(self.shell, "cargo update --quiet --workspace").run()?)
    }

    /// Checks what the libraries depend on without their default features. The lint compiles those
    /// configurations.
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
