//! The colours and font that an author chooses for the player.

use jigsvg_input::option::{ParseOptionError, invalid};
use serde::{Deserialize, Serialize};

/// The table's default colour: a middle tone, against which both dark and light pieces stand out.
const TABLE_COLOUR: &str = "#44545a";

/// The player's theme: the colours of the table, the toolbar, the text and the accent, and the
/// font. Each may be left unset.
///
/// ```
/// # use jigsvg_document::Theme;
/// let theme = Theme::default().with("table", "#f6efe0")?.with("font", "Georgia, serif")?;
/// assert!(theme.with("accent", "burgundy").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Theme {
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bar: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    accent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    font: Option<String>,
}

impl Theme {
    /// Returns this theme with the property `name` set to `value`. `table`, `bar`, `text` and
    /// `accent` take an opaque CSS colour, and `font` takes a list of font families.
    ///
    /// # Errors
    ///
    /// Fails if the name is not one of these, or if the value is not valid for that property.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self, ParseOptionError> {
        match name {
            "table" => self.table = Some(hex(value)?),
            "bar" => self.bar = Some(hex(value)?),
            "text" => self.text = Some(hex(value)?),
            "accent" => self.accent = Some(hex(value)?),
            "font" if svgtypes::parse_font_families(value).is_ok_and(|list| !list.is_empty()) => {
                self.font = Some(value.to_owned());
            }
            "font" => return Err(invalid(value, "a list of fonts like Georgia, serif")),
            _ => return Err(invalid(name, "one of: table, bar, text, accent, font")),
        }
        Ok(self)
    }

    /// Returns this theme with each of the semicolon-separated `NAME=VALUE` pairs in `text`
    /// applied.
    #[doc(hidden)]
    pub fn with_pairs(self, text: &str) -> Result<Self, ParseOptionError> {
        let mut pairs = text.split(';').filter(|pair| !pair.trim().is_empty());
        pairs.try_fold(self, |theme, pair| {
            let (name, value) =
                pair.split_once('=').ok_or_else(|| invalid(pair, "a pair like table=#f6efe0"))?;
            theme.with(name.trim(), value.trim())
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Returns this theme, with each unset property taken from `fallback`.
    pub(crate) fn with_fallback(self, fallback: Self) -> Self {
        Self {
            table: self.table.or(fallback.table),
            bar: self.bar.or(fallback.bar),
            text: self.text.or(fallback.text),
            accent: self.accent.or(fallback.accent),
            font: self.font.or(fallback.font),
        }
    }

    /// Returns the theme's table colour, or the default colour unless the stored value has the form
    /// `#rrggbb`. The value may come from a file and is written into style sheets, so no other form
    /// is trusted.
    #[doc(hidden)]
    pub fn table_colour(&self) -> &str {
        let is_hex = |colour: &&str| {
            let digits = colour.strip_prefix('#').unwrap_or_default();
            digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        };
        self.table.as_deref().filter(is_hex).unwrap_or(TABLE_COLOUR)
    }
}

fn hex(colour: &str) -> Result<String, ParseOptionError> {
    match colour.parse() {
        Ok(svgtypes::Color { red, green, blue, alpha: 255 }) => {
            Ok(format!("#{red:02x}{green:02x}{blue:02x}"))
        }
        _ => Err(invalid(colour, "an opaque colour like ivory or #7a1f2b")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_checked_and_colours_written_as_hex() {
        let theme = Theme::default().with_pairs("table = ivory; font='A B', serif;").unwrap();
        assert_eq!(
            (theme.table_colour(), theme.font.as_deref()),
            ("#fffff0", Some("'A B', serif"))
        );
        for bad in ["table", "cloth=red", "bar=#0008", "text=url(a)", "font="] {
            assert!(Theme::default().with_pairs(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_files_table_colour_cannot_carry_markup() {
        let theme: Theme = serde_json::from_str(r#"{"table":"red}</style>"}"#).unwrap();
        assert_eq!(theme.table_colour(), TABLE_COLOUR);
    }
}
