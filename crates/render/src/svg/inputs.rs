//! The inputs of a drawing, in forms that are safe to store and to show to others.

use std::borrow::Cow;
use std::collections::BTreeSet;

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::options::OpenOptions;
use super::parsed::Svg;
use super::select;
use crate::{Error, Selector};

impl Svg {
    /// The SVG's source text, with the content of its hidden elements removed.
    ///
    /// # Errors
    ///
    /// As [`OpenOptions::redact`].
    pub fn redacted_text(&self) -> Result<Cow<'_, str>, Error> {
        self.options.redact(self.text())
    }

    /// A hash of all that went into drawing the SVG at `scale`, apart from its own text: the settings,
    /// the style sheets, the fonts and the linked files. It is stored, so its form must not change.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](crate::ErrorKind::InvalidValue) if `JIGSVG_FONTS` is invalid.
    pub fn inputs_digest(&self, scale: f64) -> Result<u64, Error> {
        let settings = self.options.settings()?;
        let mut lines = vec![format!("{} {} {scale}", settings.fonts, settings.scheme)];
        // Git may change the line ends of a style sheet.
        let sheets = settings.styles.iter().flat_map(|css| css.lines());
        lines.extend(sheets.map(|line| format!("style {line}")));
        lines.extend(settings.font_files.iter().map(|file| format!("font {:x}", xxh3_128(file))));
        lines.extend(settings.font_aliases.iter().map(|(name, family)| format!("{name}={family}")));
        let hidden: BTreeSet<_> = self.options.hidden.iter().map(Selector::to_string).collect();
        lines.extend(hidden.iter().map(|selector| format!("hide {selector}")));
        lines.extend(self.notes.linked.iter().map(|hash| format!("link {hash:x}")));
        Ok(xxh3_64(lines.join("\n").as_bytes()))
    }
}

impl OpenOptions {
    /// Removes from SVG `text` the content of the elements that these options hide.
    ///
    /// # Errors
    ///
    /// As [`Svg::parse`], if the options hide anything.
    pub fn redact<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, Error> {
        if self.hidden.is_empty() {
            return Ok(text.into());
        }
        jigsvg_style::with_document(text, &self.limits, |document| {
            let (hidden, _) = select::all_matching(document, &self.hidden, &self.limits)?;
            Ok(match hidden[..] {
                [] => text.into(),
                _ => jigsvg_style::redact(document, &hidden).into(),
            })
        })?
    }
}
