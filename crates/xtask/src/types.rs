//! Generating the TypeScript and Python types from the Rust ones.
//!
//! The example `schemas` writes JSON schemas of the Rust types. json-schema-to-typescript and
//! datamodel-code-generator turn those into source files, which are committed.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::setup;

const NOTICE: &str = "Generated from the Rust types by `cargo xtask types`.";

/// For each generated file: its path under `crates`, the file from the `schemas` example that it is
/// generated from, and the imports that it needs.
const FILES: [(&str, &str, &str); 8] = [
    ("node/js/generated/functions.ts", "functions.ts", ""),
    (
        "node/js/generated/options.ts",
        "node-options.json",
        r#"import type { AreaLike, Input, JsonInput, Pairs, Path, Some, Words } from "../values.js";"#,
    ),
    ("node/js/generated/results.ts", "results.json", ""),
    ("python/python/jigsvg/generated/functions.py", "functions.py", ""),
    ("python/python/jigsvg/options.py", "python-options.json", ""),
    ("python/python/jigsvg/results.py", "results.json", ""),
    (
        "player/web/element/table/generated/messages.ts",
        "messages.json",
        "import type { Move } from \"../../../game/api.ts\";\nimport type { Matrix } from \"../../../game/geometry.ts\";",
    ),
    ("review/web/generated/data.ts", "report.json", ""),
];

pub fn write(shell: &Shell) -> Result<()> {
    generate(shell)?.iter().try_for_each(|(path, text)| Ok(shell.write_file(path, text)?))
}

/// Fails if any committed generated file differs from what `cargo xtask types` would write now.
pub fn check(shell: &Shell) -> Result<()> {
    for (path, text) in generate(shell)? {
        ensure!(
            shell.read_file(&path)? == text,
            "{path} is stale; run `cargo xtask types`, and commit what it writes"
        );
    }
    Ok(())
}

/// Returns the path and the text of each generated file.
fn generate(shell: &Shell) -> Result<Vec<(String, String)>> {
    setup::node_modules(shell)?;
    let folder = shell.create_dir(setup::target(shell).join("schemas"))?;
    cmd!(shell, "cargo run --quiet --example schemas -- {folder}").run()?;
    let file = |(path, source, imports): (&str, &str, &str)| {
        let (source, is_python) = (folder.join(source), path.ends_with(".py"));
        let text = match source.extension().is_some_and(|ending| ending == "json") {
            true if is_python => python(shell, &source)?,
            true => typescript(shell, &source, imports)?,
            false => shell.read_file(source)?,
        };
        let notice = if is_python { format!("# {NOTICE}") } else { format!("/* {NOTICE} */") };
        Ok((format!("crates/{path}"), format!("{notice}\n\n{}\n", text.trim())))
    };
    FILES.into_iter().map(file).collect()
}

fn typescript(shell: &Shell, schema: &Path, imports: &str) -> Result<String> {
    let script = shell.current_dir().join("tests/schemas/typescript.mjs");
    Ok(format!("{imports}\n\n{}", cmd!(shell, "node {script} {schema}").quiet().read()?))
}

fn python(shell: &Shell, schema: &Path) -> Result<String> {
    let generator = setup::python_tool(shell, "datamodel-codegen")?;
    let flags = "--input-file-type jsonschema --output-model-type typing.TypedDict --target-python-version 3.10 \
                 --enum-field-as-literal all --use-standard-collections --use-union-operator --skip-root-model \
                 --use-field-description --use-schema-description --formatters builtin --disable-timestamp";
    let flags = flags.split_whitespace();
    // An option takes any sequence, and a result has lists.
    let sequences = (!schema.ends_with("results.json")).then_some("--use-generic-container-types");
    let text =
        cmd!(shell, "{generator} --input {schema} {flags...} {sequences...}").quiet().read()?;
    // The package has no dependencies, and only type checkers need this import.
    let import = "from typing_extensions import NotRequired";
    let guarded = format!("from typing import TYPE_CHECKING\n\nif TYPE_CHECKING:\n    {import}");
    Ok(text.replace(import, &guarded))
}
