//! The option types of the Node and Python packages follow the command line's flags.

use std::{env, fs};

use jigsvg::cli::hosted::{Form, OptionType, Spelling, describe};
use jigsvg_tests::root;

const NOTE: &str =
    "Generated from the command line's flags, by `JIGSVG_REGENERATE=1 cargo test bindings`.";

fn type_name(function: &str) -> String {
    let name = Spelling::CamelCase.of(function);
    format!("{}{}Options", name[..1].to_uppercase(), &name[1..])
}

/// The type of one value, in TypeScript and in Python.
fn types(option: &OptionType) -> [&'static str; 2] {
    match option.form {
        Form::Switch => ["boolean", "bool"],
        Form::Number => ["number", "float"],
        Form::Text => ["string", "str"],
        Form::NumberOrText => ["number | string", "float | str"],
        Form::File if option.flag == "strings" => {
            ["Input | Record<string, string>", "Input | Mapping[str, str]"]
        }
        Form::File => ["Input", "Input"],
        Form::Path if option.flag == "pieces" => ["Path | number", "Path | int"],
        Form::Path => ["Path", "Path"],
        Form::Area => ["AreaLike", "AreaLike"],
        Form::List => ["string | readonly string[]", "str | Sequence[str]"],
        Form::Pairs => ["Record<string, string | number>", "Mapping[str, str | int]"],
    }
}

fn typescript() -> String {
    let mut text = format!(
        "/* {NOTE} */\n\nimport type {{ AreaLike, Input, Path, Some }} from \"../values.js\";\n"
    );
    for (function, options) in describe() {
        let base = if function == "drawing" { "" } else { " extends DrawingOptions" };
        text += &format!("\nexport interface {}{base} {{\n", type_name(function));
        for option in options {
            let (name, [one, _]) = (Spelling::CamelCase.of(&option.flag), types(&option));
            let all = if option.is_repeated { format!("Some<{one}>") } else { one.to_owned() };
            text += &format!(
                "  /** {}. */\n  {name}?: {all} | undefined;\n",
                Spelling::CamelCase.in_message(&option.help)
            );
        }
        text += "}\n";
    }
    text
}

fn python() -> String {
    let imports = "from collections.abc import Mapping, Sequence\nfrom typing import TypedDict";
    let mut text =
        format!("\"\"\"{NOTE}\"\"\"\n\n{imports}\n\nfrom ..values import AreaLike, Input, Path\n");
    for (function, options) in describe() {
        let base = if function == "drawing" { "TypedDict" } else { "DrawingOptions" };
        text += &format!("\n\nclass {}({base}, total=False):\n", type_name(function));
        for option in options {
            let (name, [_, one]) = (Spelling::SnakeCase.of(&option.flag), types(&option));
            let all = if option.is_repeated {
                format!("{one} | Sequence[{one}]")
            } else {
                one.to_owned()
            };
            text += &format!(
                "    {name}: {all}\n    \"\"\"{}.\"\"\"\n",
                Spelling::SnakeCase.in_message(&option.help)
            );
        }
    }
    text
}

#[test]
fn the_generated_types_are_fresh() {
    for (path, text) in [
        ("crates/node/js/generated/options.ts", typescript()),
        ("crates/python/python/jigsvg/generated/options.py", python()),
    ] {
        if env::var_os("JIGSVG_REGENERATE").is_some() {
            fs::write(root().join(path), &text).unwrap();
        }
        assert!(fs::read_to_string(root().join(path)).unwrap() == text, "{path} is stale. {NOTE}");
    }
}
