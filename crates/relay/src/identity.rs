//! Who may come in, and who they are.

use std::io;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::limits::NAME_LENGTH;

/// The secret part of a link: 128 random bits in hexadecimal.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

impl Token {
    pub fn random() -> io::Result<Self> {
        let mut bits = [0; 16];
        getrandom::fill(&mut bits).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self(hexadecimal(&bits)))
    }

    /// Compares in constant time, so that timing tells nothing of how near a guess was.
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

/// The public id of the player who has this secret `key`, if that is 16 to 64 URL-safe characters.
///
/// It is a hash, so it outlasts a restart with nothing stored, and nobody can play as another.
pub fn player_id(key: &str) -> Option<String> {
    let is_key = (16..=64).contains(&key.len()) && is_url_safe(key);
    is_key.then(|| hexadecimal(&Sha256::digest(key)[..8]))
}

/// Whether `text` needs no escaping in a URL, a page or a file's name.
pub fn is_url_safe(text: &str) -> bool {
    let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte);
    text.bytes().all(is_safe)
}

/// A name that fits on one line, and cannot reverse the text around it.
pub fn clean_name(name: &str) -> String {
    // The two separators of lines, and the bidirectional embeddings, overrides and isolates.
    let is_steering = |c: char| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let plain = name.replace(|c: char| c.is_control() || is_steering(c), "");
    plain.trim_start().chars().take(NAME_LENGTH).collect::<String>().trim_end().to_owned()
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
