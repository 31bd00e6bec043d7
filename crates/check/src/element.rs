//! [`Element`], the measurements of one SVG element, and their formatting in messages.

use std::fmt;

use jigsvg_render::{Area, Colour};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

/// The maximum number of characters of an element's text that a message quotes.
const LONGEST_TEXT: usize = 40;

/// An SVG element and its measurements. The measured shape excludes filter effects and any halo (a
/// contrasting outline) around text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
#[schemars(rename = "InspectedElement")]
pub struct Element {
    /// The element's tag name, such as `rect`.
    pub tag: String,
    /// The element's `id` attribute, if it has one.
    pub id: Option<String>,
    /// The element's `class` attribute, if it has one.
    pub class: Option<String>,
    /// The element's text content with white space collapsed, if it has any.
    pub text: Option<String>,
    /// The line of the SVG source on which the element starts, counted from 1.
    pub line: u32,
    /// The source line of the `<use>` that draws this copy of the element, if the element is drawn
    /// through a `<use>`.
    pub used_on: Option<u32>,
    /// The element's bounding box in the picture's pixels, before clipping. An element that paints
    /// nothing has no box.
    #[serde(rename = "box")]
    pub bounds: Option<Area>,
    /// The fraction of the element that lies inside the picture and the element's clip paths, from
    /// 0 to 1.
    pub inside: f64,
    /// The fraction of the element that is visible, from 0 to 1: the part inside the picture and
    /// its clip paths, minus what masks and later elements hide.
    pub visible: f64,
    /// The element's most common colour, if the element paints anything inside the picture.
    #[serde(serialize_with = "as_hex")]
    #[schemars(with = "Option<String>")]
    pub colour: Option<Colour>,
    /// The WCAG contrast ratio between the element and its background, from 1 to 21.
    pub contrast: Option<f64>,
    /// The column at which the element starts in its source line, in bytes counted from 1.
    #[serde(skip)]
    pub(crate) column: usize,
    /// Whether the element is a group of glyph outlines that represents text, as matplotlib writes.
    #[serde(skip)]
    pub(crate) is_label: bool,
    /// A hash of the glyphs' shapes, if the element starts a label whose words are unknown because
    /// the label is drawn as reused outlines.
    #[serde(skip)]
    pub(crate) glyphs: Option<u64>,
}

impl Element {
    /// Returns a description that identifies the element in messages, such as
    /// `the text "Apples" (line 13)`.
    pub fn name(&self) -> String {
        let kind = match &self.text {
            Some(_) if matches!(self.tag.as_str(), "g" | "svg") && !self.is_label => &self.tag,
            Some(_) => "text",
            None => return self.short_name(),
        };
        format!("the {kind} {}", self.short_name())
    }

    /// Returns a shorter description of the element, for a message that has already named another
    /// element. For text it omits the leading "the text", as in `"Apples" (line 13)`.
    pub(crate) fn short_name(&self) -> String {
        let Self { tag, line, .. } = self;
        let mut place = format!("line {line}");
        place.extend(self.used_on.map(|line| format!(", used on line {line}")));
        if let Some(text) = &self.text {
            return format!("{} ({place})", quoted(text));
        }
        // Generated SVG is often a single line, so an element without a unique id is also
        // identified by its position.
        if let Some(Area { x, y, .. }) =
            self.bounds.filter(|_| self.id.is_none() || self.used_on.is_some())
        {
            place += &format!(", at {x}, {y}");
        }
        if self.bounds.is_none() && self.id.is_none() {
            place += &format!(", column {}", self.column);
        }
        if self.glyphs.is_some() {
            return format!("the outlined text ({place})");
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

impl Element {
    /// Returns a description of the element that stays the same when the element moves, in the
    /// picture or in the file. Digits are left out of ids and classes, since generators number
    /// them.
    pub(crate) fn identity(&self) -> String {
        if let Some(hash) = self.glyphs {
            return format!("outlined text {:08x}", hash as u32);
        }
        if let Some(text) = &self.text {
            return format!("\"{text}\"");
        }
        let class = self.class.as_deref().and_then(|classes| classes.split_whitespace().next());
        // An id with a digit may be a hash, whose letters change too.
        let id = self.id.as_deref().filter(|id| !id.contains(|one: char| one.is_ascii_digit()));
        let name = id.map(|id| format!("#{id}")).or(class.map(|class| format!(".{class}")));
        self.tag.clone() + &name.unwrap_or_default().replace(|one: char| one.is_ascii_digit(), "")
    }
}

/// Returns `text` in quotation marks, truncated with an ellipsis if it is long.
pub(crate) fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(LONGEST_TEXT).map_or(text.len(), |(end, _)| end);
    format!("\"{}{}\"", &text[..end], if end < text.len() { "…" } else { "" })
}

/// Formats a fraction as a percentage. Only exactly 0 and exactly 1 become 0% and 100%.
pub(crate) fn percent(share: f64) -> String {
    match 100.0 * share {
        exact @ (0.0 | 100.0) => format!("{exact}%"),
        near @ (..1.0 | 99.0..) => format!("{:.1}%", near.clamp(0.1, 99.9)),
        other => format!("{other:.0}%"),
    }
}

/// Formats a colour as `#rrggbb`, or as `#rrggbbaa` if the colour is translucent.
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
