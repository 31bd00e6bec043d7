//! Tests that need the public test pictures are reported as ignored without them.

fn main() {
    println!("cargo::rerun-if-env-changed=JIGSVG_CORPUS");
    println!("cargo::rustc-check-cfg=cfg(corpus)");
    if std::env::var_os("JIGSVG_CORPUS").is_some_and(|folder| !folder.is_empty()) {
        println!("cargo::rustc-cfg=corpus");
    }
}
