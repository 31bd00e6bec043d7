//! The size at which Chromium lays out an SVG that an `<image>` refers to.
//!
//! Unlike a raster picture, such an SVG is not drawn at its own size and then fitted. The SVG is
//! laid out in the `<image>`'s box, as if the box were a browser's window, and is clipped to it.

use kurbo::Size;
use roxmltree::Node;
use svgtypes::{Align, AspectRatio};

use crate::markup::DEFAULT_SIZE;
use crate::property::{Property, Style};

/// The box of an `<image>` element.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImageBox {
    /// The width and height in user units. A side is `None` if it is left to the picture.
    sides: [Option<f64>; 2],
    /// Whether the element has `preserveAspectRatio="none"`.
    is_stretched: bool,
}

impl ImageBox {
    pub(super) fn of(node: Node<'_, '_>, style: &Style, viewport: Size) -> Self {
        let side = |property, whole| style.get(property).length().map(|length| length.of(whole));
        let fit = node.attribute("preserveAspectRatio").and_then(|text| text.parse().ok());
        Self {
            sides: [side(Property::Width, viewport.width), side(Property::Height, viewport.height)],
            is_stretched: fit.is_some_and(|fit: AspectRatio| fit.align == Align::None),
        }
    }

    /// Returns a value that is equal for equal boxes, for use as a key.
    pub fn key(&self) -> [u64; 3] {
        let [width, height] = self.sides.map(|side| side.map_or(u64::MAX, f64::to_bits));
        [width, height, self.is_stretched.into()]
    }

    /// Returns the size of the window for an SVG with these absolute `sides` and this view box.
    pub(super) fn window(&self, sides: [Option<f64>; 2], view: Option<Size>) -> Size {
        let shape =
            sides[0].zip(sides[1]).map(Size::from).filter(|size| size.area() > 0.0).or(view);
        let own = |default| complete(sides, shape, default);
        let frame = complete(self.sides, shape, own(DEFAULT_SIZE));
        // An `<image>` of no area is not drawn, but usvg refuses a tree of no area.
        if self.is_stretched { own(frame) } else { frame }.max((1e-3, 1e-3).into())
    }
}

/// Fills in the missing `sides` of a size from the proportions of `shape`, or else from `default`.
/// This is the default sizing algorithm of CSS Images.
fn complete(sides: [Option<f64>; 2], shape: Option<Size>, default: Size) -> Size {
    match (sides, shape) {
        ([Some(width), None], Some(shape)) => shape * (width / shape.width),
        ([None, Some(height)], Some(shape)) => shape * (height / shape.height),
        ([None, None], Some(shape)) => {
            shape * (default.width / shape.width).min(default.height / shape.height)
        }
        ([width, height], _) => {
            Size::new(width.unwrap_or(default.width), height.unwrap_or(default.height))
        }
    }
}
