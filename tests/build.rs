//! Tests that cannot run here are reported as ignored.
//!
//! `cfg(corpus)` is set with the public test pictures. `cfg(without = "PROGRAM")` is set for each
//! program that `cargo xtask test` has found missing.

fn main() {
    println!("cargo::rerun-if-env-changed=JIGSVG_CORPUS");
    println!("cargo::rerun-if-env-changed=JIGSVG_WITHOUT");
    println!("cargo::rustc-check-cfg=cfg(corpus)");
    println!("cargo::rustc-check-cfg=cfg(without, values(any()))");
    if std::env::var_os("JIGSVG_CORPUS").is_some_and(|folder| !folder.is_empty()) {
        println!("cargo::rustc-cfg=corpus");
    }
    for program in std::env::var("JIGSVG_WITHOUT").unwrap_or_default().split_terminator(',') {
        println!("cargo::rustc-cfg=without={program:?}");
    }
}
