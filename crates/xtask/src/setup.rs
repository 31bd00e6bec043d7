//! Installs any missing tools and packages that the other xtask commands need.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::programs::{self, FOR_RUST_TESTS, PYTHON_TOOLS};

/// The programs and files that the browser tests and package tests need, each with the Debian
/// package that provides it.
const FOR_OTHER_TESTS: [(&str, &str); 11] = [
    ("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "fonts-dejavu-core"),
    ("/usr/share/fonts/truetype/liberation2/LiberationSans-Regular.ttf", "fonts-liberation2"),
    ("/usr/share/color/icc/ghostscript/default_cmyk.icc", "libgs-common"),
    ("chromium", "chromium"),
    ("chromium-headless-shell", "chromium-headless-shell"),
    ("firefox-esr", "firefox-esr"),
    ("WebKitWebDriver", "webkit2gtk-driver"),
    ("Xvfb", "xvfb"),
    ("xauth", "xauth"),
    ("npm", "npm"),
    ("python3", "python3"),
];

/// Returns every program or file that any test needs, each with the Debian package that provides
/// it.
pub fn test_programs() -> Vec<(&'static str, &'static str)> {
    [&FOR_RUST_TESTS[..], &FOR_OTHER_TESTS].concat()
}

/// Returns Cargo's target folder.
pub fn target(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub fn node_tool(shell: &Shell, name: &str) -> PathBuf {
    shell.current_dir().join("tests/node_modules/.bin").join(node_script(name))
}

pub fn node_script(name: &str) -> String {
    if cfg!(windows) { format!("{name}.cmd") } else { name.to_owned() }
}

/// Returns the path of the binary of the crate `name`, after installing it into the target folder
/// if it is missing.
pub fn cargo_tool(shell: &Shell, name: &str) -> Result<PathBuf> {
    let tools = target(shell).join("tools");
    let program = tools.join("bin").join(name);
    if !shell.path_exists(&program) {
        cmd!(shell, "cargo install --quiet --debug --locked {name} --root {tools}")
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .run()?;
    }
    Ok(program)
}

/// Returns the path of the Python tool `name` from `tests/requirements.txt`. The virtual
/// environment in the target folder is first rebuilt if that file has changed.
pub fn python_tool(shell: &Shell, name: &str) -> Result<PathBuf> {
    let (python, scripts) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let folder = target(shell).join(PYTHON_TOOLS);
    let (programs, installed) = (folder.join(scripts), folder.join("requirements.txt"));
    let wanted = shell.read_file("tests/requirements.txt")?;
    if shell.read_file(&installed).ok().as_ref() != Some(&wanted) {
        // Debian ships `ensurepip`, which `venv` needs, in a separate package.
        if cmd!(shell, "{python} -c 'import ensurepip'").quiet().ignore_stderr().run().is_err() {
            debian_packages(shell, &["python3-venv"]).context("Python 3.10 or later is needed")?;
        }
        cmd!(shell, "{python} -m venv --clear {folder}").run()?;
        cmd!(shell, "{programs}/python -m pip install --quiet --disable-pip-version-check --requirement tests/requirements.txt").run()?;
        shell.write_file(installed, wanted)?;
    }
    Ok(programs.join(name))
}

/// Returns whether `name` is a program on the `PATH`, or the absolute path of an existing file.
pub fn has_program(shell: &Shell, name: &str) -> bool {
    programs::find(name, shell.var_os("PATH")).is_some()
}

/// Takes pairs of a program and its Debian package, and installs the package of each missing
/// program.
pub fn programs(shell: &Shell, programs: &[(&str, &str)]) -> Result<()> {
    let missing: Vec<_> = programs
        .iter()
        .filter(|(program, _)| !has_program(shell, program))
        .map(|(_, package)| *package)
        .collect();
    if missing.is_empty() { Ok(()) } else { debian_packages(shell, &missing) }
}

fn debian_packages(shell: &Shell, missing: &[&str]) -> Result<()> {
    ensure!(
        has_program(shell, "apt-get"),
        "the equivalents of these Debian packages are missing: {}",
        missing.join(" ")
    );
    let sudo = if cmd!(shell, "id -u").read()? == "0" { "env" } else { "sudo" };
    cmd!(shell, "{sudo} apt-get update -qq").run()?;
    Ok(cmd!(shell, "{sudo} DEBIAN_FRONTEND=noninteractive apt-get install -y -qq {missing...}")
        .run()?)
}

pub fn node_modules(shell: &Shell) -> Result<()> {
    let changed = |path: &str| {
        shell.current_dir().join(path).metadata().and_then(|metadata| metadata.modified()).ok()
    };
    if changed("tests/node_modules/.package-lock.json") < changed("tests/package-lock.json") {
        let npm = node_script("npm");
        cmd!(shell, "{npm} ci --prefix tests --no-audit --no-fund")
            .run()
            .context("Node 20.19 or later is needed")?;
    }
    Ok(())
}

pub fn wasm_target(shell: &Shell) -> Result<()> {
    let libraries =
        cmd!(shell, "rustc --print target-libdir --target wasm32-unknown-unknown").read()?;
    if !shell.path_exists(libraries) {
        cmd!(shell, "rustup target add wasm32-unknown-unknown").run()?;
    }
    Ok(())
}
