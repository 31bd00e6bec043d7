//! [`Inspector`], the entry point for questions about an SVG's elements.

use std::fmt;

use jigsvg_render::{Error, Picture, Selector, Svg};
use rayon::prelude::*;

use crate::checks::Checks;
use crate::element::Element;
use crate::index::ElementIndex;
use crate::measure::Meter;
use crate::verdict::Verdict;
use crate::{findings, labels, marks, rules};

/// An SVG with its elements indexed, ready for any number of measurements and checks.
pub struct Inspector<'a>(ElementIndex<'a>);

impl<'a> Inspector<'a> {
    /// Indexes the elements of `svg`.
    ///
    /// # Errors
    ///
    /// [`Limit`](jigsvg_render::ErrorKind::Limit) if it is past a limit once each `<use>` is written out.
    pub fn new(svg: &'a Svg) -> Result<Self, Error> {
        ElementIndex::new(svg).map(Self)
    }

    /// Measures each chosen element, in the document's order. Without a selector, those are every
    /// text, shape and picture.
    ///
    /// # Errors
    ///
    /// [`NoElement`](jigsvg_render::ErrorKind::NoElement) if the selector is not understood or chooses nothing that is drawn, and
    /// [`Limit`](jigsvg_render::ErrorKind::Limit) if measuring is too much work.
    pub fn inspect(&self, selector: Option<&Selector>) -> Result<Vec<Element>, Error> {
        let items = selector
            .map_or_else(|| Ok(labels::with_shapes(&self.0)), |selector| self.0.select(selector))?;
        let meter = Meter::new(&self.0);
        items.par_iter().map(|item| meter.element(item)).collect()
    }

    /// Judges each chosen element by itself.
    ///
    /// # Errors
    ///
    /// As [`Inspector::inspect`], and as [`Checks::validate`]. A check that would have nothing to
    /// judge gives [`NoElement`](jigsvg_render::ErrorKind::NoElement) too.
    pub fn check(&self, checks: &Checks) -> Result<Verdict, Error> {
        checks.validate()?;
        let meter = Meter::new(&self.0);
        let (faults, checked) = rules::apply(&meter, checks)?;
        Ok(Verdict {
            ok: faults.is_empty(),
            checked,
            findings: findings::describe(&meter, faults)?,
        })
    }

    /// Names the element that `selector` matches, or counts the elements if it matches several.
    ///
    /// # Errors
    ///
    /// As [`Inspector::inspect`].
    pub fn name_of(&self, selector: &Selector) -> Result<String, Error> {
        Ok(match &self.0.scene.select(selector)?[..] {
            [only] => Meter::new(&self.0).identify(&self.0.item(only.clone())).name(),
            several => format!("the {} elements of {selector}", several.len()),
        })
    }

    /// Draws the SVG over the page's colour, with a frame around each element that `verdict` names.
    ///
    /// # Errors
    ///
    /// As [`Svg::render`].
    pub fn marked(&self, verdict: &Verdict) -> Result<Picture, Error> {
        Ok(marks::mark(Meter::new(&self.0).on_page(self.0.svg.render(1.0)?), verdict))
    }
}

impl fmt::Debug for Inspector<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Inspector({:?})", self.0.svg)
    }
}
