use std::fmt;

use jigsvg_render::{Area, Colour};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

/// A message shows this many characters of a text.
const LONGEST_TEXT: usize = 40;

/// An element, and what was measured of it. Filters and a text's halo are no part of its shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
#[schemars(rename = "InspectedElement")]
pub struct Element {
    /// Its tag.
    pub tag: String,
    /// Its `id`.
    pub id: Option<String>,
    /// Its `class`.
    pub class: Option<String>,
    /// The text in it, with white space collapsed.
    pub text: Option<String>,
    /// The line on which it starts.
    pub line: u32,
    /// The line of the `<use>` that it is drawn through.
    pub used_on: Option<u32>,
    /// The box around it in the picture's pixels, before any clip. It has none if it paints nothing.
    #[serde(rename = "box")]
    pub bounds: Option<Area>,
    /// The share of it that lies inside the picture and its clips, from 0 to 1.
    pub inside: f64,
    /// The share of it that shows: what is inside, less what masks and later elements hide.
    pub visible: f64,
    /// Its commonest colour.
    #[serde(serialize_with = "as_hex")]
    #[schemars(with = "Option<String>")]
    pub colour: Option<Colour>,
    /// Its WCAG contrast ratio with what lies behind it, from 1 to 21.
    pub contrast: Option<f64>,
    /// The number of bytes into its line at which it starts, counted from 1.
    #[serde(skip)]
    pub(crate) column: usize,
    /// Whether it is a group of outlines that stands for a text.
    #[serde(skip)]
    pub(crate) is_label: bool,
}

impl Element {
    /// Words that tell it from others, such as `the text "Apples" (line 13)`.
    pub fn name(&self) -> String {
        let kind = match &self.text {
            Some(_) if matches!(self.tag.as_str(), "g" | "svg") && !self.is_label => &self.tag,
            Some(_) => "text",
            None => return self.short_name(),
        };
        format!("the {kind} {}", self.short_name())
    }

    /// The same after another's name, such as `"Apples" (line 13)`.
    pub(crate) fn short_name(&self) -> String {
        let Self { tag, line, .. } = self;
        let mut place = format!("line {line}");
        place.extend(self.used_on.map(|line| format!(", used on line {line}")));
        if let Some(text) = &self.text {
            return format!("{} ({place})", quoted(text));
        }
        // Generated SVG is often one line, so what has no id of its own is also told by where it is.
        if let Some(Area { x, y, .. }) =
            self.bounds.filter(|_| self.id.is_none() || self.used_on.is_some())
        {
            place += &format!(", at {x}, {y}");
        }
        if self.bounds.is_none() && self.id.is_none() {
            place += &format!(", column {}", self.column);
        }
        let class = self.class.as_ref().and_then(|classes| classes.split_whitespace().next());
        match (&self.id, class) {
            (Some(id), _) => format!("the {tag} #{id} ({place})"),
            (None, Some(class)) => format!("the {tag} .{class} ({place})"),
            (None, None) => format!("the {tag} ({place})"),
        }
    }
}

impl fmt::Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds else {
            return write!(out, "{}: paints nothing", self.name());
        };
        let (inside, visible) = (percent(self.inside), percent(self.visible));
        write!(out, "{}: {bounds}, {inside} inside, {visible} visible", self.name())?;
        self.colour.iter().try_for_each(|colour| write!(out, ", {}", hex(*colour)))?;
        self.contrast.iter().try_for_each(|ratio| write!(out, ", contrast {ratio:.2}"))
    }
}

/// A text in quotation marks, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(LONGEST_TEXT).map_or(text.len(), |(end, _)| end);
    format!("\"{}{}\"", &text[..end], if end < text.len() { "…" } else { "" })
}

/// A share as a percentage, which says 0% or 100% only of exactly that.
pub(crate) fn percent(share: f64) -> String {
    match 100.0 * share {
        exact @ (0.0 | 100.0) => format!("{exact}%"),
        near @ (..1.0 | 99.0..) => format!("{:.1}%", near.clamp(0.1, 99.9)),
        other => format!("{other:.0}%"),
    }
}

/// `#rrggbb`, or `#rrggbbaa` if it is translucent.
pub(crate) fn hex(Colour(channels): Colour) -> String {
    let shown = if channels[3] == 255 { &channels[..3] } else { &channels };
    shown.iter().fold("#".to_owned(), |text, channel| text + &format!("{channel:02x}"))
}

fn as_hex<S: Serializer>(colour: &Option<Colour>, serializer: S) -> Result<S::Ok, S::Error> {
    colour.map(hex).serialize(serializer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_is_never_rounded_to_all_or_nothing() {
        let shares = [0.0, 0.0001, 0.374, 0.9999, 1.0];
        assert_eq!(shares.map(percent), ["0%", "0.1%", "37%", "99.9%", "100%"]);
    }
}
