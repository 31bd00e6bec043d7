//! Which groups are beyond our own painter.

use usvg::{BlendMode, Group, Node};

use super::plain::is_plain;

/// Whether the group uses something that only resvg draws, and must be handed to it whole.
pub(super) fn needs_resvg(group: &Group) -> bool {
    // resvg cannot be asked for one path whose box is flat.
    let flat_and_shaded = |child: &Node| matches!(child, Node::Path(path) if !is_plain(path) && child.abs_layer_bounding_box().is_none());
    has_effects(group) || group.children().iter().any(flat_and_shaded)
}

pub(super) fn has_effects(group: &Group) -> bool {
    let linear =
        |mask: &usvg::Mask| mask.color_interpolation() == usvg::ColorInterpolation::LinearRGB;
    !group.filters().is_empty()
        || group.blend_mode() != BlendMode::Normal
        || std::iter::successors(group.mask(), |mask| mask.mask()).any(linear)
}
