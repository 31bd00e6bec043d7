use std::ops::RangeInclusive;

use jigsvg_render::{Colour, Error, Selector};

use crate::check::Skip;

/// The checks to run on an SVG, and the elements to run them on.
///
/// The default rules find what a reader would see is wrong: labels that overlap, are cut off, are
/// covered, are too faint, spill out of their shapes or are crossed by lines, and broken values
/// such as `NaN`. A check that is set adds to the default rules, unless `select` is also set.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Checks {
    /// The selector of the elements to check. If it is `None`, `inside` and `margin` apply to every
    /// drawn element, and the other checks apply to the text, or to every shape if there is no
    /// text.
    pub select: Option<Selector>,
    /// Whether to require that the selected elements do not overlap each other.
    pub clear: bool,
    /// A selector of other elements, which the selected elements must not overlap.
    pub clear_of: Option<Selector>,
    /// The minimum distance between elements, in pixels. Setting a gap without `clear_of` implies
    /// `clear`.
    pub gap: Option<f64>,
    /// Whether to require that the selected elements lie inside the picture and their clip paths.
    pub inside: bool,
    /// The width, in pixels, of a margin along the picture's edges that the selected elements must
    /// stay out of. Setting a margin implies `inside`.
    pub margin: Option<f64>,
    /// The minimum fraction of each selected element that must be visible, from 0 to 1.
    pub visible: Option<f64>,
    /// The colour, including opacity, that must be the most common colour of each selected element.
    pub colour: Option<Colour>,
    /// The minimum WCAG contrast ratio between each selected element and its background, from 1 to
    /// 21.
    pub contrast: Option<f64>,
    /// Whether to leave out the default rules, and run only the checks that are set.
    pub no_defaults: bool,
    /// The rules that are turned off, for all elements or for some.
    pub skip: Vec<Skip>,
}

impl Checks {
    /// Sets [`select`](#structfield.select), the elements to check. A string is read as a CSS
    /// selector.
    #[must_use]
    pub fn select(self, selector: impl Into<Selector>) -> Self {
        Self { select: Some(selector.into()), ..self }
    }

    /// Sets [`clear`](#structfield.clear): whether the selected elements must not overlap each
    /// other.
    #[must_use]
    pub fn clear(self, clear: bool) -> Self {
        Self { clear, ..self }
    }

    /// Sets [`clear_of`](#structfield.clear_of), the elements that the selected elements must not
    /// overlap. A string is read as a CSS selector.
    #[must_use]
    pub fn clear_of(self, selector: impl Into<Selector>) -> Self {
        Self { clear_of: Some(selector.into()), ..self }
    }

    /// Sets [`gap`](#structfield.gap), the minimum distance between elements.
    #[must_use]
    pub fn gap(self, pixels: f64) -> Self {
        Self { gap: Some(pixels), ..self }
    }

    /// Sets [`inside`](#structfield.inside): whether elements must lie inside the picture and their
    /// clip paths.
    #[must_use]
    pub fn inside(self, inside: bool) -> Self {
        Self { inside, ..self }
    }

    /// Sets [`margin`](#structfield.margin), the width of the border that elements must stay out
    /// of.
    #[must_use]
    pub fn margin(self, pixels: f64) -> Self {
        Self { margin: Some(pixels), ..self }
    }

    /// Sets [`visible`](#structfield.visible), the minimum visible fraction of each element.
    #[must_use]
    pub fn visible(self, share: f64) -> Self {
        Self { visible: Some(share), ..self }
    }

    /// Sets [`colour`](#structfield.colour), the main colour that each element must have.
    #[must_use]
    pub fn colour(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// Sets [`contrast`](#structfield.contrast), the minimum WCAG contrast ratio of each element.
    #[must_use]
    pub fn contrast(self, ratio: f64) -> Self {
        Self { contrast: Some(ratio), ..self }
    }

    /// Sets [`no_defaults`](#structfield.no_defaults): whether to run only the checks that are set.
    #[must_use]
    pub fn no_defaults(self, no_defaults: bool) -> Self {
        Self { no_defaults, ..self }
    }

    /// Adds a rule to [`skip`](#structfield.skip). A [`Check`](crate::Check) turns that rule off,
    /// and a pair of a `Check` and a selector turns it off for the selected elements.
    #[must_use]
    pub fn skip(mut self, rule: impl Into<Skip>) -> Self {
        self.skip.push(rule.into());
        self
    }

    /// Checks that `gap`, `margin`, `visible` and `contrast` are in range. With a value out of
    /// range, a check would always pass or always fail.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](jigsvg_render::ErrorKind::InvalidValue), with a message that names the
    /// invalid value, or if `no_defaults` leaves nothing to check.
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
        if self.no_defaults && !self.names_a_check() {
            return Err(Error::invalid(
                "without the default rules nothing is checked; name a check",
            ));
        }
        Ok(())
    }

    pub(crate) fn wants_defaults(&self) -> bool {
        !self.no_defaults && (self.select.is_none() || !self.names_a_check())
    }

    fn names_a_check(&self) -> bool {
        self.wants_inside() || self.wants_more_than_inside()
    }

    pub(crate) fn wants_each_other_clear(&self) -> bool {
        self.clear || self.gap.is_some() && self.clear_of.is_none()
    }

    pub(crate) fn wants_inside(&self) -> bool {
        self.inside || self.margin.is_some()
    }

    /// Returns whether any check other than `inside` and `margin` is set.
    pub(crate) fn wants_more_than_inside(&self) -> bool {
        self.wants_each_other_clear()
            || self.clear_of.is_some()
            || self.visible.is_some()
            || self.colour.is_some()
            || self.contrast.is_some()
    }
}
