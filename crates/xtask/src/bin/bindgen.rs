//! `bindgen MODULE FOLDER` writes the JavaScript bindings of a WebAssembly module.
//!
//! This is a separate binary so that only `cargo xtask player` has to compile the large
//! `wasm-bindgen-cli-support` dependency.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: bindgen MODULE FOLDER") };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("wasm")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .omit_default_module_path(true)
        .generate(folder)
}
