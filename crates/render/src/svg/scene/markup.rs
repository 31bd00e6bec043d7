//! Facts about the source elements of a [`Scene`] that its drawing does not show.

use jigsvg_input::xml;
use jigsvg_style::Defect;
use roxmltree::{Node, NodeId};

use super::Scene;
use crate::svg::select;
use crate::{Error, Selector};

impl Scene<'_> {
    /// Returns the elements that `selector` matches, whether or not they are drawn. The list may be
    /// empty.
    ///
    /// # Errors
    ///
    /// [`NoElement`](crate::ErrorKind::NoElement) if the selector is invalid.
    pub fn matching(&self, selector: &Selector) -> Result<Vec<NodeId>, Error> {
        let elements = select::matching(&self.document, selector, &self.options().limits)?;
        Ok(elements.iter().map(Node::id).collect())
    }

    /// Returns the mistakes in the markup of displayed elements. An element that is drawn several
    /// times may be listed several times.
    pub fn defects(&self) -> &[Defect] {
        &self.drawn.svg.notes.defects
    }

    /// Returns whether `element` is a `<text>` or a `<foreignObject>` of which some style or
    /// content is not drawn. The SVG then has a warning.
    pub fn is_incomplete(&self, element: NodeId) -> bool {
        self.drawn.svg.notes.incomplete.contains(&element)
    }

    /// Returns whether `element` links to a picture that could not be found.
    pub fn is_missing_picture(&self, element: NodeId) -> bool {
        let missing = &self.drawn.svg.notes.missing_pictures;
        !missing.is_empty()
            && xml::href(self.source(element)).is_some_and(|href| missing.contains(href))
    }
}
