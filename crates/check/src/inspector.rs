//! [`Inspector`], the entry point for measuring and checking an SVG's elements.

use std::fmt;

use jigsvg_render::{Error, Picture, Selector, Svg};

use crate::checks::Checks;
use crate::element::Element;
use crate::index::ElementIndex;
use crate::measure::Measurer;
use crate::verdict::Verdict;
use crate::{findings, labels, marks, rules};

/// An SVG with its elements indexed, ready for any number of measurements and checks.
pub struct Inspector<'a>(ElementIndex<'a>);

impl<'a> Inspector<'a> {
    /// Indexes the elements of `svg`.
    ///
    /// # Errors
    ///
    /// [`Limit`](jigsvg_render::ErrorKind::Limit) if the SVG exceeds a limit once each `<use>` is
    /// expanded.
    pub fn new(svg: &'a Svg) -> Result<Self, Error> {
        ElementIndex::new(svg).map(Self)
    }

    /// Measures each element that `selector` matches, and returns the results in document order.
    /// Without a selector, measures every text, shape and picture.
    ///
    /// # Errors
    ///
    /// [`NoElement`](jigsvg_render::ErrorKind::NoElement) if the selector is invalid or matches
    /// nothing that is drawn, and [`Limit`](jigsvg_render::ErrorKind::Limit) if measuring exceeds
    /// the work limit.
    pub fn inspect(&self, selector: Option<&Selector>) -> Result<Vec<Element>, Error> {
        let items = selector
            .map_or_else(|| Ok(labels::with_shapes(&self.0)), |selector| self.0.select(selector))?;
        Measurer::new(&self.0).elements(&Vec::from_iter(&items))
    }

    /// Runs `checks` on each selected element individually, and returns the problems that they
    /// find.
    ///
    /// # Errors
    ///
    /// The same errors as [`Inspector::inspect`] and [`Checks::validate`]. Also
    /// [`NoElement`](jigsvg_render::ErrorKind::NoElement) if a check has no element to apply to.
    pub fn check(&self, checks: &Checks) -> Result<Verdict, Error> {
        checks.validate()?;
        let measurer = Measurer::new(&self.0);
        let (faults, checked) = rules::apply(&measurer, checks)?;
        Ok(Verdict {
            ok: faults.is_empty(),
            checked,
            known: None,
            findings: findings::describe(&measurer, faults)?,
        })
    }

    /// Returns a description of the element that `selector` matches, for use in messages. If
    /// several elements match, the description gives their number.
    ///
    /// # Errors
    ///
    /// The same errors as [`Inspector::inspect`].
    pub fn name_of(&self, selector: &Selector) -> Result<String, Error> {
        Ok(match &self.0.scene.select(selector)?[..] {
            [only] => Measurer::new(&self.0).identify(&self.0.item(only.clone())).name(),
            several => format!("the {} elements of {selector}", several.len()),
        })
    }

    /// Renders the SVG over the page's background colour, with a frame around each element in the
    /// findings of `verdict`.
    ///
    /// # Errors
    ///
    /// The same errors as [`Svg::render`].
    pub fn marked(&self, verdict: &Verdict) -> Result<Picture, Error> {
        Ok(marks::mark(Measurer::new(&self.0).on_page(self.0.svg.render(1.0)?), verdict))
    }
}

impl fmt::Debug for Inspector<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Inspector({:?})", self.0.svg)
    }
}
