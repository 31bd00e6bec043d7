use std::ops::RangeInclusive;

use jigsvg_render::{Colour, Error, Selector};

/// What to check of each chosen element.
///
/// With no check set, it finds text that overlaps other text, is cut off, or is covered.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Checks {
    /// The elements to judge. Without it, `inside` and `margin` judge all that is drawn. The other
    /// checks judge the text, or every shape if there is no text.
    pub select: Option<Selector>,
    /// Whether they must be clear of each other.
    pub clear: bool,
    /// Other elements that they must be clear of.
    pub clear_of: Option<Selector>,
    /// The least distance in pixels that counts as clear. Without `clear_of`, it implies `clear`.
    pub gap: Option<f64>,
    /// Whether they must lie inside the picture and their clips.
    pub inside: bool,
    /// The pixels along the picture's edges that they must stay out of. It implies `inside`.
    pub margin: Option<f64>,
    /// The least share of each that must show, from 0 to 1.
    pub visible: Option<f64>,
    /// The main colour that each must have, its opacity included.
    pub colour: Option<Colour>,
    /// The least WCAG contrast ratio between each and what lies behind it, from 1 to 21.
    pub contrast: Option<f64>,
}

impl Checks {
    /// Sets [`select`](#structfield.select). Text is taken as CSS.
    #[must_use]
    pub fn select(self, selector: impl Into<Selector>) -> Self {
        Self { select: Some(selector.into()), ..self }
    }

    /// Sets [`clear`](#structfield.clear).
    #[must_use]
    pub fn clear(self, clear: bool) -> Self {
        Self { clear, ..self }
    }

    /// Sets [`clear_of`](#structfield.clear_of). Text is taken as CSS.
    #[must_use]
    pub fn clear_of(self, selector: impl Into<Selector>) -> Self {
        Self { clear_of: Some(selector.into()), ..self }
    }

    /// Sets [`gap`](#structfield.gap).
    #[must_use]
    pub fn gap(self, pixels: f64) -> Self {
        Self { gap: Some(pixels), ..self }
    }

    /// Sets [`inside`](#structfield.inside).
    #[must_use]
    pub fn inside(self, inside: bool) -> Self {
        Self { inside, ..self }
    }

    /// Sets [`margin`](#structfield.margin).
    #[must_use]
    pub fn margin(self, pixels: f64) -> Self {
        Self { margin: Some(pixels), ..self }
    }

    /// Sets [`visible`](#structfield.visible).
    #[must_use]
    pub fn visible(self, share: f64) -> Self {
        Self { visible: Some(share), ..self }
    }

    /// Sets [`colour`](#structfield.colour).
    #[must_use]
    pub fn colour(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// Sets [`contrast`](#structfield.contrast).
    #[must_use]
    pub fn contrast(self, ratio: f64) -> Self {
        Self { contrast: Some(ratio), ..self }
    }

    /// Fails if a number is out of its range, where a check would pass or fail whatever it judged.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](jigsvg_render::ErrorKind::InvalidValue), which names the number.
    pub fn validate(&self) -> Result<(), Error> {
        let pixels = || (0.0..=1e6, "a number of pixels, 0 or more");
        let numbers: [(_, _, (RangeInclusive<f64>, _)); 4] = [
            ("gap", self.gap, pixels()),
            ("margin", self.margin, pixels()),
            ("visible share", self.visible, (0.0..=1.0, "a share from 0 to 1, such as 0.9")),
            ("contrast", self.contrast, (1.0..=21.0, "a ratio from 1 to 21, such as 4.5")),
        ];
        for (name, number, (range, wanted)) in numbers {
            if let Some(number) = number.filter(|number| !range.contains(number)) {
                return Err(Error::invalid(format!("the {name} is {number}; it must be {wanted}")));
            }
        }
        Ok(())
    }

    pub(crate) fn wants_each_other_clear(&self) -> bool {
        self.clear || self.gap.is_some() && self.clear_of.is_none()
    }

    pub(crate) fn wants_inside(&self) -> bool {
        self.inside || self.margin.is_some()
    }

    /// Whether a check other than `inside` is set.
    pub(crate) fn wants_more_than_inside(&self) -> bool {
        self.wants_each_other_clear()
            || self.clear_of.is_some()
            || self.visible.is_some()
            || self.colour.is_some()
            || self.contrast.is_some()
    }
}
