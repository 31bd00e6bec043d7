//! Access tokens for tables, and players' ids and display names.

use std::io;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::limits::NAME_LENGTH;

/// The secret part of a table's link: 128 random bits in hexadecimal.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

impl Token {
    pub fn random() -> io::Result<Self> {
        let mut bits = [0; 16];
        getrandom::fill(&mut bits).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self(hexadecimal(&bits)))
    }

    /// Returns whether `offered` equals this token. The comparison takes constant time, so that
    /// timing does not reveal how close a guess was.
    pub fn matches(&self, offered: &str) -> bool {
        self.0.as_bytes().ct_eq(offered.as_bytes()).into()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_token = text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_token { Ok(Self(text)) } else { Err("a token must be 32 hexadecimal digits") }
    }
}

/// Derives a player's public id from their secret `key`. Returns `None` unless the key is 16 to 64
/// URL-safe characters.
///
/// The id is a hash of the key, so it survives a restart of the relay without being stored, and one
/// player cannot impersonate another.
pub fn player_id(key: &str) -> Option<String> {
    let is_key = (16..=64).contains(&key.len()) && is_url_safe(key);
    is_key.then(|| hexadecimal(&Sha256::digest(key)[..8]))
}

/// Returns whether `text` can be used without escaping in a URL, an HTML page or a file name.
pub fn is_url_safe(text: &str) -> bool {
    let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte);
    text.bytes().all(is_safe)
}

/// Sanitises a player's display name: trims it, limits its length, and removes the characters that
/// could break the line or reverse the direction of the surrounding text.
pub fn clean_name(name: &str) -> String {
    // Unicode's line and paragraph separators, and its bidirectional embeddings, overrides and
    // isolates.
    let affects_layout = |c: char| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let plain = name.replace(|c: char| c.is_control() || affects_layout(c), "");
    plain.trim_start().chars().take(NAME_LENGTH).collect::<String>().trim_end().to_owned()
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
