//! Telling apart two elements that are drawn alike, when a browser may show more of them.
//!
//! An animation or an undrawn property can bring any part of its element to light: a label that is
//! transparent, a frame outside the picture, or the colour that a shadow takes. So all of such an
//! element goes into the digest of what is undrawn. Names are left out, since tools make them anew
//! on each run.
//!
//! The exception is a finite animation that ends with its whole element in view. The picture then
//! shows every change in the element, so the pixels decide, within their tolerance.

use std::fmt::Write;

use jigsvg_input::LimitError;
use kurbo::{Affine, Rect};
use roxmltree::Node;

use super::{Place, Writer};
use crate::budget::steps;
use crate::markup;
use crate::property::{ALL, Property, Style};
use crate::value::Value;

/// How far the log and the output had come before an element's style was worked out.
#[derive(Clone, Copy)]
pub struct Mark {
    logged: usize,
    written: usize,
}

/// Strokes and line boxes reach a little past a viewport. This share of its size still counts as in view.
const MARGIN: f64 = 0.1;

/// The viewport that the walk is in.
#[derive(Clone, Copy, Default)]
pub struct View {
    area: Rect,
    /// The transform from the current element's coordinates to those of `area`.
    matrix: Affine,
}

impl View {
    pub fn new(area: Rect) -> Self {
        Self { area, matrix: Affine::IDENTITY }
    }

    pub fn transformed(self, matrix: Affine) -> Self {
        Self { matrix: self.matrix * matrix, ..self }
    }

    fn shows(self, bounds: Rect) -> bool {
        let margin = self.area.size() * MARGIN;
        let area = self.area.inflate(margin.width, margin.height);
        self.matrix.determinant() != 0.0
            && area.contains_rect(self.matrix.transform_rect_bbox(bounds))
    }
}

impl<'a> Writer<'a> {
    /// Whether all of an element lies in its viewport. In a copy or a definition, that is not known.
    pub(super) fn is_in_view(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<bool, LimitError> {
        if place.top.is_some() || place.to_screen.is_none() {
            return Ok(false);
        }
        let Some(boxes) = self.boxes(node, style, place)? else { return Ok(false) };
        let matrix = boxes.matrix(style, place) * Self::shift_of_copy(node, style, place);
        Ok(self.view.transformed(matrix).shows(boxes.named("fill-box", place)))
    }

    /// Keeps the element's details out of all that it has logged since `mark`.
    pub(super) fn release(&self, mark: Mark) {
        self.cascade.log.release(mark.logged);
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { logged: self.cascade.log.unclaimed(), written: self.output.text.len() }
    }

    /// Adds an element to the details of all that it has logged since `mark`.
    pub(super) fn claim(
        &self,
        mark: Mark,
        node: Node<'_, '_>,
        style: &Style,
    ) -> Result<(), LimitError> {
        if self.cascade.log.unclaimed() == mark.logged {
            return Ok(());
        }
        let mut details = without_labels(&self.output.text[mark.written..]);
        // The source has what is not written: pictures' data, and elements that are not displayed.
        details += &markup::canonical_form(node, self.cascade.log.hidden, |name, value| {
            !matches!(name, "id" | "class" | "style") && !value.contains("url(#")
        });
        for &property in ALL.iter().filter(|&&one| one != Property::AnimationName) {
            let value = style.get(property);
            let is_link = value.items().iter().any(|item| matches!(item, Value::Link(_)));
            if !is_link && value != property.initial() {
                write!(details, "{}:{value:?}", property.name()).ok();
            }
        }
        self.cascade.log.claim(mark.logged, &details);
        self.cascade.budget.spend(details.len() as u64 * steps::BYTE)
    }

    /// Adds the definitions, written since `mark`, to the details of all that may refer to them.
    pub(super) fn claim_definitions(&self, mark: Mark) {
        let details = || without_labels(&self.output.text[mark.written..]);
        self.cascade.log.add_to_claims(mark.logged, details);
    }
}

/// Plain SVG without the numbers of its elements, which a comment or a line break shifts.
fn without_labels(text: &str) -> String {
    [" id=\"e", " id=\"r", "#r"].iter().fold(text.to_owned(), |text, opening| {
        text.split(opening).map(|rest| rest.trim_start_matches(char::is_numeric)).collect()
    })
}
