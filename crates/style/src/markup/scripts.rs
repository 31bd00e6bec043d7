//! Logs scripts and event handlers as undrawn content. They are never run, so two files that differ
//! only in a script are drawn identically.

use std::collections::HashMap;

use roxmltree::{Attribute, Document, Node};

use super::own_text;
use crate::undrawn::{SourceLocation, UndrawnKind, UndrawnLog};

/// Logs every script and event handler as undrawn, except those inside hidden elements.
pub fn log_scripts(document: &Document<'_>, log: &UndrawnLog<'_>) {
    let mut counts = HashMap::<&str, u64>::new();
    for node in document.descendants().filter(|&node| node.is_element() && !log.is_hidden(node)) {
        let tag = node.tag_name().name();
        let count = counts.entry(tag).or_default();
        *count += 1;
        if tag == "script" {
            log.add_unrelated(
                UndrawnKind::Script,
                "a script",
                &script_of(node),
                SourceLocation::of(node),
            );
        }
        let mut handlers: Vec<_> = node.attributes().filter(is_handler).collect();
        handlers.sort_by_key(Attribute::name);
        for handler in handlers {
            let what = format!("the event handler {}", handler.name());
            let details = format!("{tag} {count} {}", without_indentation(handler.value()));
            log.add_unrelated(UndrawnKind::Script, &what, &details, SourceLocation::of(node));
        }
    }
}

fn is_handler(attribute: &Attribute<'_, '_>) -> bool {
    match attribute.name() {
        "href" => attribute.value().trim_start().to_ascii_lowercase().starts_with("javascript:"),
        name => attribute.namespace().is_none() && name.starts_with("on"),
    }
}

/// Returns the URL of a `<script>` element's external code, or else its inline code without
/// indentation.
fn script_of(node: Node<'_, '_>) -> String {
    let link = node.attributes().find(|attribute| matches!(attribute.name(), "href" | "src"));
    link.map_or_else(|| without_indentation(&own_text(node)), |link| link.value().to_owned())
}

fn without_indentation(code: &str) -> String {
    code.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
