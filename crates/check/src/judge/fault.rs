//! What can be wrong with an element, and the words for it.

use jigsvg_render::Colour;

use crate::element::{hex, percent};
use crate::item::Item;
use crate::measure::Extent;
use crate::{Check, Element};

pub struct Fault {
    pub item: Item,
    pub cause: Cause,
}

pub enum Cause {
    Overlaps {
        other: Item,
        pixels: usize,
    },
    TooNear {
        other: Item,
        distance: f64,
        gap: f64,
    },
    CutOff {
        extent: Extent,
        margin: f64,
    },
    /// With the least share that was to show, if one was asked for.
    Hidden {
        by: Option<Item>,
        least: Option<f64>,
    },
    /// With the colour that it was to have.
    Colour(Colour),
    /// With the least contrast that it was to have.
    Contrast(f64),
}

impl Fault {
    /// The element at fault, and any other that has a part in it.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        let other = match &self.cause {
            Cause::Overlaps { other, .. } | Cause::TooNear { other, .. } => Some(other),
            Cause::Hidden { by, .. } => by.as_ref(),
            _ => None,
        };
        [&self.item].into_iter().chain(other)
    }
}

impl Cause {
    pub fn check(&self) -> Check {
        match self {
            Self::Overlaps { .. } | Self::TooNear { .. } => Check::Clear,
            Self::CutOff { .. } => Check::Inside,
            Self::Hidden { .. } => Check::Visible,
            Self::Colour(_) => Check::Colour,
            Self::Contrast(_) => Check::Contrast,
        }
    }

    /// Whether a narrower font might cure it.
    pub fn depends_on_size(&self) -> bool {
        !matches!(self, Self::Colour(_) | Self::Contrast(_))
    }

    /// A sentence about `elements`, which are those of [`Fault::items`].
    pub fn words(&self, elements: &[Element]) -> String {
        let (own, other) = (&elements[0], elements.get(1).map(Element::short_name));
        let predicate = match (self, other) {
            (Self::Overlaps { pixels, .. }, Some(other)) => {
                format!("overlaps {other} on {pixels} px")
            }
            (Self::TooNear { distance, gap, .. }, Some(other)) => {
                format!("is {} px from {other}, less than {gap}", (distance * 10.0).floor() / 10.0)
            }
            (Self::CutOff { extent, margin }, _) => cut_off(extent, *margin),
            (Self::Hidden { least, .. }, by) => hidden(own, by, *least),
            (Self::Colour(wanted), _) => match own.colour {
                Some(colour) => format!("is {}, not {}", hex(colour), hex(*wanted)),
                None => format!("has no colour, so it is not {}", hex(*wanted)),
            },
            (Self::Contrast(least), _) => match own.contrast {
                Some(1.0) => format!(
                    "cannot be told from what lies behind it: its contrast is 1, less than {least}"
                ),
                Some(ratio) => {
                    format!("has a contrast of {ratio} with what lies behind it, less than {least}")
                }
                None => "paints nothing in the picture, so it has no contrast".to_owned(),
            },
            (_, None) => "is not clear".to_owned(),
        };
        format!("{} {predicate}", own.name())
    }
}

fn cut_off(extent: &Extent, margin: f64) -> String {
    let lost = percent(((1.0 - extent.inside()) * 1e6).round() / 1e6);
    match extent.clipped > extent.outside {
        true => format!("is cut off by its clip: {lost} of it is lost"),
        false if margin > 0.0 => {
            format!("reaches into the margin of {margin} px: {lost} of it is not inside that")
        }
        false => format!("is cut off by the picture's edge: {lost} of it is lost"),
    }
}

fn hidden(own: &Element, by: Option<String>, least: Option<f64>) -> String {
    if own.bounds.is_none() {
        return "does not show: it paints nothing".to_owned();
    }
    let cause = match by {
        _ if 1.0 - own.inside > own.inside - own.visible => "is cut off".to_owned(),
        Some(other) => format!("is covered by {other}"),
        None => "is hidden by its mask".to_owned(),
    };
    let wanted =
        least.filter(|least| *least > 0.0).map(|least| format!(", less than {}", percent(least)));
    format!("{cause}: {} of it shows{}", percent(own.visible), wanted.unwrap_or_default())
}
