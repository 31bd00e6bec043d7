//! Adds elements' content to the digests of undrawn features, to distinguish two elements that are
//! drawn identically here but may look different in a browser.
//!
//! An animation or an unsupported property can reveal any part of its element: transparent text, a
//! frame outside the picture, or the colour that a shadow takes. So the whole element is hashed
//! into the digest of the undrawn feature. Ids, classes and other names are left out, since tools
//! generate new ones on each run.
//!
//! The exception is a finite animation that ends with its whole element in view. The picture then
//! shows every change in the element, so the pixel comparison decides, within its tolerance.

use std::fmt::Write;

use jigsvg_input::LimitError;
use kurbo::{Affine, Rect};
use roxmltree::Node;

use super::{StyledNode, Writer};
use crate::budget::steps;
use crate::markup;
use crate::property::{ALL, Property, Style};
use crate::value::Value;

/// A saved position in the log of undrawn features and in the output markup. It is taken before an
/// element's style is computed, to identify what that element logs and writes.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    logged: usize,
    written: usize,
}

/// How far an element may extend past its viewport and still count as in view, as a fraction of the
/// viewport's size. Strokes and line boxes often overflow a little.
const MARGIN: f64 = 0.1;

/// The visible rectangle of the current viewport, for testing whether an element is in view.
#[derive(Clone, Copy, Default)]
pub struct VisibleArea {
    area: Rect,
    /// The transform from the current element's coordinates to those of the viewport's visible
    /// rectangle.
    matrix: Affine,
}

impl VisibleArea {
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
    /// Returns whether the whole element lies within its viewport. Returns `false` inside a `<use>`
    /// copy or a definition, where the position is unknown.
    pub(super) fn is_in_view(&mut self, styled: StyledNode<'a, '_>) -> Result<bool, LimitError> {
        let context = styled.context;
        if context.use_root.is_some() || context.to_screen.is_none() {
            return Ok(false);
        }
        let Some(boxes) = self.boxes(styled)? else { return Ok(false) };
        let matrix = boxes.matrix_in_parent(styled);
        Ok(self.view.transformed(matrix).shows(boxes.named("fill-box", context)))
    }

    /// Prevents any element's content from being hashed into the undrawn features logged since
    /// `checkpoint`.
    pub(super) fn release(&self, checkpoint: Checkpoint) {
        self.cascade.log.release(checkpoint.logged);
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { logged: self.cascade.log.unclaimed(), written: self.output.text.len() }
    }

    /// Hashes the output, source and style of the element `node` into the digest of each undrawn
    /// feature logged since `checkpoint`. Skips features that already include a descendant's
    /// content.
    pub(super) fn claim(
        &self,
        checkpoint: Checkpoint,
        node: Node<'_, '_>,
        style: &Style,
    ) -> Result<(), LimitError> {
        if self.cascade.log.unclaimed() == checkpoint.logged {
            return Ok(());
        }
        let mut details = without_generated_ids(&self.output.text[checkpoint.written..]);
        // Add the source markup too, since the output omits picture data and elements that are not
        // displayed.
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
        self.cascade.log.claim(checkpoint.logged, &details);
        self.cascade.budget.spend(details.len() as u64 * steps::BYTE)
    }

    /// Hashes the `<defs>` written since `checkpoint` into the digest of every undrawn feature
    /// whose element may refer to those definitions.
    pub(super) fn claim_definitions(&self, checkpoint: Checkpoint) {
        let details = || without_generated_ids(&self.output.text[checkpoint.written..]);
        self.cascade.log.add_to_claims(checkpoint.logged, details);
    }
}

/// Returns the plain SVG `text` with the source node indices removed from its generated ids and
/// links, since adding a comment or a line break to the source changes those indices.
fn without_generated_ids(text: &str) -> String {
    [" id=\"e", " id=\"r", "#r"].iter().fold(text.to_owned(), |text, opening| {
        text.split(opening).map(|rest| rest.trim_start_matches(char::is_numeric)).collect()
    })
}
