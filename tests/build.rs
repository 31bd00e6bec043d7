//! Marks the tests that cannot run on this machine, so that they are reported as ignored.
//!
//! `cfg(corpus)` is set when the public test pictures are available. `cfg(without = "PROGRAM")` is
//! set for each missing program, except with `CI` set, where the test runs and fails.

mod programs;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

fn main() {
    for variable in ["CI", "JIGSVG_CORPUS", "PATH"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    println!("cargo::rustc-check-cfg=cfg(corpus)");
    if env::var_os("JIGSVG_CORPUS").is_some_and(|folder| !folder.is_empty()) {
        println!("cargo::rustc-cfg=corpus");
    }
    for (name, _) in programs::FOR_RUST_TESTS {
        record(name, programs::find(name, env::var_os("PATH")));
    }
    let (python, module) = find_ezdxf().unzip();
    println!("cargo::rustc-env=EZDXF_PYTHON={}", python.unwrap_or("python3".into()).display());
    record("ezdxf", module);
}

/// Sets `cfg(without = name)` if `location` is `None` outside CI, and tells Cargo to rerun this
/// script when the file at `location` changes.
fn record(name: &str, location: Option<PathBuf>) {
    println!("cargo::rustc-check-cfg=cfg(without, values({name:?}))");
    if location.is_none() && !programs::is_ci() {
        println!("cargo::rustc-cfg=without={name:?}");
    }
    // A path that does not exist makes Cargo run this script on every build, so a newly installed
    // program is noticed.
    println!("cargo::rerun-if-changed={}", location.unwrap_or(name.into()).display());
}

/// Returns the path of a Python interpreter that can import ezdxf, and the path of that module.
fn find_ezdxf() -> Option<(PathBuf, PathBuf)> {
    let root = Path::new(&env::var_os("CARGO_MANIFEST_DIR")?).join("..");
    let target = root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let candidates = [target.join(programs::PYTHON_TOOLS).join("bin/python3"), "python3".into()];
    candidates.into_iter().find_map(|python| {
        let script = "import ezdxf; print(ezdxf.__file__, end='')";
        let output = Command::new(&python).args(["-c", script]).output().ok()?;
        let module = String::from_utf8(output.stdout).ok()?;
        output.status.success().then(|| (python, module.into()))
    })
}
