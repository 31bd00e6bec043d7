//! Expands the XML entities that a DOCTYPE declares.
//!
//! The XML parser puts no bound on entity expansion, so it is never given a DOCTYPE and is set to
//! reject one. Only this module reads declarations, so the entities that are measured are exactly
//! those that are expanded.
//!
//! Expansion takes two passes. The first only adds up sizes, caching the size of each entity, so a
//! "billion laughs" file is rejected in time linear in its length. The second writes the text.

use std::borrow::Cow;
use std::collections::BTreeMap;

use xmlparser::{EntityDefinition, StrSpan, Token, Tokenizer};

use super::Error;
use crate::{Limit, Limits};

/// The maximum nesting depth of XML entities that refer to other entities. Exceeding it usually
/// means a cycle.
const MAX_DEPTH: u32 = 10;

/// Returns the XML `text` without its DOCTYPE, and with each reference to a declared entity
/// expanded.
pub(super) fn expand<'a>(text: &'a str, limits: &Limits) -> Result<Cow<'a, str>, Error> {
    let mut entities = Entities::default();
    let mut doctype = 0..0;
    // Each text node or attribute value that may contain an entity reference, with `true` for an
    // attribute value.
    let mut values: Vec<(StrSpan<'a>, bool)> = Vec::new();
    for token in Tokenizer::from(text) {
        match token {
            Ok(Token::EmptyDtd { span, .. } | Token::DtdStart { span, .. }) => {
                doctype = span.range();
            }
            Ok(Token::DtdEnd { span }) => doctype.end = span.end(),
            Ok(Token::EntityDeclaration { name, definition, span }) => {
                let is_parameter = text[span.start()..name.start()].contains('%');
                // In XML, the first declaration of an entity's name takes precedence over later
                // ones.
                if let (EntityDefinition::EntityValue(value), false) = (definition, is_parameter) {
                    entities.values.entry(name.as_str()).or_insert(value.as_str());
                }
            }
            Ok(Token::ElementStart { .. }) if entities.values.is_empty() => break,
            Ok(Token::Text { text }) if text.contains('&') => values.push((text, false)),
            Ok(Token::Attribute { value, .. }) if value.contains('&') => values.push((value, true)),
            Ok(_) => {}
            Err(error) => return Err(Error::Syntax(error.to_string())),
        }
    }
    if doctype.is_empty() {
        return Ok(text.into());
    }

    let mut growth = 0u64;
    for (value, _) in &values {
        growth = growth.saturating_add(entities.expanded_size(value.as_str(), 0)?.bytes);
        limits.check(Limit::InflatedBytes, growth)?;
    }
    let mut expanded = text[..doctype.start].to_owned();
    // Keep the DOCTYPE's line breaks, so that line numbers in errors still match the file.
    expanded.extend(text[doctype.clone()].matches('\n'));
    let mut copied = doctype.end;
    for (value, quoted) in values {
        expanded.push_str(&text[copied..value.start()]);
        entities.write(value.as_str(), quoted, &mut expanded);
        copied = value.end();
    }
    Ok((expanded + &text[copied..]).into())
}

#[derive(Default)]
struct Entities<'a> {
    values: BTreeMap<&'a str, &'a str>,
    /// A cache of each entity's expanded size, by entity name.
    sizes: BTreeMap<&'a str, Size>,
}

#[derive(Clone, Copy, Default)]
struct Size {
    bytes: u64,
    /// The nesting depth of the expansion, in levels of entities inside entities.
    levels: u32,
}

impl<'a> Entities<'a> {
    /// Returns the total expanded size of the entity references in `text`, which is itself nested
    /// inside `depth` entities. Fails if entities nest too deeply or form a cycle.
    fn expanded_size(&mut self, text: &'a str, depth: u32) -> Result<Size, Error> {
        let mut growth = Size::default();
        for after_ampersand in text.split('&').skip(1) {
            let Some((name, value)) = self.entity_at(after_ampersand) else { continue };
            let known = self.sizes.get(name).copied();
            if depth + known.map_or(1, |size| size.levels) > MAX_DEPTH {
                return Err(Error::Syntax(format!("the entity {name:?} nests too deep, or loops")));
            }
            if known.is_none() {
                let inner = self.expanded_size(value, depth + 1)?;
                let bytes = inner.bytes.saturating_add(value.len() as u64);
                self.sizes.insert(name, Size { bytes, levels: inner.levels + 1 });
            }
            growth.bytes = growth.bytes.saturating_add(self.sizes[name].bytes);
            growth.levels = growth.levels.max(self.sizes[name].levels);
        }
        Ok(growth)
    }

    /// Appends `text` to `out` with its declared entities expanded. Built-in references such as
    /// `&amp;` are left for the parser. `quoted` means that `text` is inside an attribute value.
    fn write(&self, text: &'a str, quoted: bool, out: &mut String) {
        // Escape quotes from an entity, so that they do not end the enclosing attribute value.
        let push = |plain: &str, out: &mut String| match quoted && plain.contains(['"', '\'']) {
            true => out.push_str(&plain.replace('"', "&quot;").replace('\'', "&apos;")),
            false => out.push_str(plain),
        };
        let mut parts = text.split('&');
        push(parts.next().unwrap_or_default(), out);
        for after_ampersand in parts {
            if let Some((name, value)) = self.entity_at(after_ampersand) {
                self.write(value, quoted, out);
                push(&after_ampersand[name.len() + 1..], out);
            } else {
                out.push('&');
                push(after_ampersand, out);
            }
        }
    }

    /// Returns the name and value of the declared entity if `text`, which follows an `&`, starts
    /// with `name;`. Returns `None` for a built-in or undeclared entity.
    fn entity_at(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let (name, _) = text.split_once(';')?;
        let is_built_in = matches!(name, "amp" | "lt" | "gt" | "quot" | "apos");
        Some((name, *self.values.get(name).filter(|_| !is_built_in)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(declarations: &str, body: &str) -> Result<String, Error> {
        let limits = Limits::default().with(Limit::InflatedBytes, 1000);
        expand(&format!("<!DOCTYPE a [{declarations}]>{body}"), &limits).map(Cow::into_owned)
    }

    #[test]
    fn entities_hold_text_markup_and_other_entities() {
        let declarations = "<!ENTITY q '\"1\"'>\n<!ENTITY b '<b>&q;</b>'><!ENTITY q 'second'>";
        assert_eq!(
            expanded(declarations, r#"<a x="&q;">&b;&amp;<![CDATA[&q;]]><!--&q;--></a>"#).unwrap(),
            "\n<a x=\"&quot;1&quot;\"><b>\"1\"</b>&amp;<![CDATA[&q;]]><!--&q;--></a>"
        );
    }

    #[test]
    fn a_decoy_declaration_does_not_lift_the_limit() {
        let real = format!("<!ENTITY e '{}'>", "x".repeat(600));
        for decoy in [
            "<!-- <!ENTITY e ''> -->",
            "<?note <!ENTITY e ''> ?>",
            "<!ENTITY % e ''>",
            "<!ENTITY other \"<!ENTITY e ''>\">",
        ] {
            let declarations = format!("{decoy}{real}");
            assert_eq!(expanded(&declarations, "<a>&e;</a>").unwrap().len(), 607);
            assert!(matches!(expanded(&declarations, "<a x='&e;'>&e;</a>"), Err(Error::Limit(_))));
        }
    }

    #[test]
    fn a_loop_is_an_error() {
        let error = expanded("<!ENTITY a '&b;'><!ENTITY b '&a;'>", "<a>&a;</a>").unwrap_err();
        assert!(error.to_string().contains("loops"), "{error}");
    }
}
