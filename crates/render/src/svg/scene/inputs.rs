//! What an SVG was drawn from, in forms that may be stored and shown to others.

use std::borrow::Cow;
use std::collections::BTreeSet;

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use crate::svg::{select, with_xml};
use crate::{Error, OpenOptions, Selector, Svg};

/// The text of `svg` without what its hidden elements say.
///
/// # Errors
///
/// As [`redacted`].
pub fn redacted_text(svg: &Svg) -> Result<Cow<'_, str>, Error> {
    redacted(svg.text(), &svg.options)
}

/// SVG text without what the elements that `options` hide say.
///
/// # Errors
///
/// As [`Svg::parse`], if `options` hide anything.
pub fn redacted<'a>(text: &'a str, options: &OpenOptions) -> Result<Cow<'a, str>, Error> {
    if options.hidden.is_empty() {
        return Ok(text.into());
    }
    with_xml(text, options, |document| {
        let (hidden, _) = select::all_matching(document, &options.hidden, &options.limits)?;
        Ok(match hidden[..] {
            [] => text.into(),
            _ => jigsvg_style::redact(document, &hidden).into(),
        })
    })
}

/// A hash of all that went into drawing `svg` at `scale`, apart from its own text: the settings,
/// the style sheets, the fonts and the linked files. It is stored, so its form must not change.
///
/// # Errors
///
/// [`InvalidValue`](crate::ErrorKind::InvalidValue) if `JIGSVG_FONTS` is invalid.
pub fn inputs_digest(svg: &Svg, scale: f64) -> Result<u64, Error> {
    let settings = svg.options.settings()?;
    let mut lines = vec![format!("{} {} {scale}", settings.fonts, settings.scheme)];
    // Git may change the line ends of a style sheet.
    let sheets = settings.styles.iter().flat_map(|css| css.lines());
    lines.extend(sheets.map(|line| format!("style {line}")));
    lines.extend(settings.font_files.iter().map(|file| format!("font {:x}", xxh3_128(file))));
    lines.extend(settings.font_aliases.iter().map(|(name, family)| format!("{name}={family}")));
    let hidden: BTreeSet<_> = svg.options.hidden.iter().map(Selector::to_string).collect();
    lines.extend(hidden.iter().map(|selector| format!("hide {selector}")));
    lines.extend(svg.notes.linked.iter().map(|hash| format!("link {hash:x}")));
    Ok(xxh3_64(lines.join("\n").as_bytes()))
}
