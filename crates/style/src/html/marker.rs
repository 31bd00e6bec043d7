//! List markers: the bullets and numbers of HTML list items.

use jigsvg_input::LimitError;
use kurbo::Rect;
use roxmltree::Node;
use unicode_bidi::Level;

use crate::cascade::Cascade;
use crate::fonts::Cluster;
use crate::property::{Property, Style};
use crate::text::TextContext;
use crate::undrawn::SourceLocation;

const ROMAN: [(i64, &str); 13] = [
    (1000, "m"),
    (900, "cm"),
    (500, "d"),
    (400, "cd"),
    (100, "c"),
    (90, "xc"),
    (50, "l"),
    (40, "xl"),
    (10, "x"),
    (9, "ix"),
    (5, "v"),
    (4, "iv"),
    (1, "i"),
];

/// A list item's bullet or number, positioned relative to the left end of the item's first
/// baseline.
pub enum ListMarker {
    /// A bullet's shape (`disc`, `circle` or `square`) and its bounding box.
    Bullet(&'static str, Rect),
    /// The shaped text of a list item's number. The text is placed just left of the item, on the
    /// item's first baseline.
    Text(Vec<Cluster>),
}

impl ListMarker {
    pub fn new(
        ordinal: i64,
        node: Node<'_, '_>,
        style: &Style,
        text_context: TextContext<'_>,
        cascade: &Cascade<'_>,
    ) -> Result<Option<Self>, LimitError> {
        let kind = style.word(Property::ListStyleType);
        let text = match kind {
            "none" => return Ok(None),
            "disc" | "circle" | "square" => {
                return Ok(Some(Self::Bullet(
                    kind,
                    bullet(cascade.fonts.primary(style).extent(Some(1.0)).ascent),
                )));
            }
            _ if kind.ends_with("roman") && (1..4000).contains(&ordinal) => roman(ordinal),
            _ if (kind.ends_with("alpha") || kind.ends_with("latin")) && ordinal > 0 => {
                alphabetic(ordinal)
            }
            _ => ordinal.to_string(),
        };
        let text = if kind.starts_with("upper") { text.to_uppercase() } else { text } + ". ";
        let shaping = text_context.shaping(style, Level::ltr(), SourceLocation::of(node));
        Ok(Some(Self::Text(cascade.fonts.shape(&text, shaping)?)))
    }
}

/// Returns a list bullet's bounding box for a font with this `ascent`, relative to the left end of
/// the baseline. The dimensions are Chromium's, in whole pixels.
fn bullet(ascent: f64) -> Rect {
    let two_thirds = (ascent * 2.0 / 3.0).floor();
    let side = ((two_thirds + 1.0) / 2.0).floor();
    Rect::from_origin_size(
        (-two_thirds - 7.0, (1.5 * (ascent - two_thirds)).floor() - ascent),
        (side, side),
    )
}

fn roman(mut number: i64) -> String {
    let mut text = String::new();
    for (value, letters) in ROMAN {
        text += &letters.repeat((number / value) as usize);
        number %= value;
    }
    text
}

/// Formats a list number from 1 upwards as letters: `a` to `z`, then `aa`, `ab` and so on.
fn alphabetic(number: i64) -> String {
    let last = char::from(b'a' + ((number - 1) % 26) as u8);
    if number > 26 { format!("{}{last}", alphabetic((number - 1) / 26)) } else { last.into() }
}
