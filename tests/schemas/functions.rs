//! The functions of the Node and Python packages that only pass their arguments on.

use jigsvg::bindings::{FUNCTIONS, Function};
use schemars::Schema;

/// The functions that the packages write by hand, since they give or take more than the request does.
const HAND_WRITTEN: [&str; 5] = ["Cut", "Render", "Mask", "Export", "Diff"];

/// The parts of one function's declaration.
struct Signature {
    name: String,
    about: String,
    arguments: Vec<Argument>,
    options: String,
    result: String,
}

struct Argument {
    name: &'static str,
    /// Whether the argument is a list of words and not an input.
    is_list: bool,
    is_optional: bool,
}

/// `responses` holds a reference to the response's schema for each of [`FUNCTIONS`].
fn signatures(responses: &[Schema]) -> impl Iterator<Item = Signature> {
    let is_generated = |(function, _): &(&Function, _)| {
        !function.is_helper && !HAND_WRITTEN.contains(&function.name)
    };
    FUNCTIONS.iter().zip(responses).filter(is_generated).map(|(function, response)| {
        let request = (function.request)().to_value();
        let argument = |&name: &&'static str| {
            let types = &request["properties"][name]["type"];
            let has = |kind: &str| types == kind || types[0] == kind || types[1] == kind;
            Argument { name, is_list: has("array"), is_optional: has("null") }
        };
        let reference = response.as_value()["$ref"].as_str().unwrap_or_default();
        Signature {
            name: function.name.to_lowercase(),
            about: request["description"].as_str().unwrap_or_default().to_owned(),
            arguments: function.arguments.iter().map(argument).collect(),
            options: format!("{}Options", function.name),
            result: reference.rsplit('/').next().unwrap_or_default().to_owned(),
        }
    })
}

impl Signature {
    /// Returns the arguments as parameters, and as a list of values. `input` is the language's type
    /// for an input, and `null` its word for no value.
    fn parameters(&self, input: &str, null: &str) -> (String, String) {
        let declare = |&Argument { name, is_list, is_optional }| {
            let default = if is_optional { format!(" | {null} = {null}") } else { String::new() };
            format!("{name}: {}{default}, ", if is_list { "Words" } else { input })
        };
        let names: Vec<_> = self.arguments.iter().map(|argument| argument.name).collect();
        (self.arguments.iter().map(declare).collect(), names.join(", "))
    }
}

pub fn typescript(responses: &[Schema]) -> String {
    let function = |signature: Signature| {
        let (parameters, values) = signature.parameters("Input", "null");
        let Signature { name, about, options, result, .. } = signature;
        format!(
            "\n/** {about}. */\n\
             export function {name}({parameters}options: Options.{options} = {{}}): Promise<Results.{result}> {{\n  \
             return run(\"{name}\", [{values}], options);\n}}\n"
        )
    };
    let imports = "import { run } from \"../native.js\";\n\
                   import type { Input, Words } from \"../values.js\";\n\
                   import type * as Options from \"./options.js\";\n\
                   import type * as Results from \"./results.js\";\n";
    imports.to_owned() + &String::from_iter(signatures(responses).map(function))
}

pub fn python(responses: &[Schema]) -> String {
    let function = |signature: Signature| {
        let (parameters, values) = signature.parameters("Subject", "None");
        let slash = if parameters.is_empty() { "" } else { "/, " };
        let Signature { name, about, options, result, .. } = signature;
        format!(
            "\n\ndef {name}({parameters}{slash}**options: Unpack[_options.{options}]) -> results.{result}:\n    \
             \"\"\"{about}.\"\"\"\n    \
             result: results.{result} = call(\"{name}\", [{values}], options)[0]\n    return result\n"
        )
    };
    let names: Vec<_> = signatures(responses).map(|signature| signature.name).collect();
    let imports = "from __future__ import annotations\n\nfrom typing import TYPE_CHECKING\n\n\
                   from .._call import call\nfrom ..values import Subject, Words\n\n\
                   if TYPE_CHECKING:\n    from typing_extensions import Unpack\n\n    \
                   from .. import options as _options\n    from .. import results\n";
    format!(
        "{imports}\n__all__ = {names:?}\n{}",
        String::from_iter(signatures(responses).map(function))
    )
}
