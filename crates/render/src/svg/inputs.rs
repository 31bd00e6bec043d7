//! Describes the inputs of a rendering in forms that are safe to store and share: the source text
//! without hidden content, and a hash of the other inputs.

use std::borrow::Cow;
use std::collections::BTreeSet;

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::options::OpenOptions;
use super::parsed::Svg;
use super::select;
use crate::{Error, Selector};

impl Svg {
    /// Returns the SVG's source text, with the content of the elements that the options hide
    /// removed.
    ///
    /// # Errors
    ///
    /// The same errors as [`OpenOptions::redact`].
    pub fn redacted_text(&self) -> Result<Cow<'_, str>, Error> {
        self.options.redact(self.text())
    }

    /// Returns a hash of every input to rendering the SVG at `scale`, except the SVG's own text:
    /// the settings, style sheets, fonts and linked files. The hash is stored, so the way it is
    /// computed must not change.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](crate::ErrorKind::InvalidValue) if the environment variable `JIGSVG_FONTS`
    /// is invalid.
    pub fn inputs_digest(&self, scale: f64) -> Result<u64, Error> {
        let settings = self.options.settings()?;
        let mut lines = vec![format!("{} {} {scale}", settings.fonts, settings.scheme)];
        // Hash style sheets line by line, because Git may change their line endings.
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
    /// Returns the SVG `text` with the content of the elements that these options hide removed.
    ///
    /// # Errors
    ///
    /// The same errors as [`Svg::parse`], but only if the options hide anything.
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
