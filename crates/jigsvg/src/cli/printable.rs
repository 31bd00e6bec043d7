//! Removing control characters, so that a file's name or content cannot steer the terminal.

use std::fmt::Display;

/// Replaces each control character, including line breaks, with the replacement character U+FFFD.
pub fn printable(line: impl Display) -> String {
    line.to_string().replace(char::is_control, "\u{fffd}")
}

/// Escapes the control characters from U+007F to U+009F, which JSON allows in strings.
pub fn printable_json(json: &str) -> String {
    let mut text = String::new();
    for character in json.chars() {
        match character.is_control() {
            true => text += &format!("\\u{:04x}", u32::from(character)),
            false => text.push(character),
        }
    }
    text
}
