//! Describes a subset of usvg's tree that is to be drawn without the other nodes.

use usvg::{Group, Node};

/// A node of usvg's tree, and the subset of its descendants to draw.
pub(super) struct Branch<'a> {
    pub node: &'a Node,
    /// The node's children to draw, in drawing order. If empty, the node is drawn with all its
    /// descendants.
    pub below: Vec<Branch<'a>>,
    /// The group effects (clip, mask, opacity and so on) to apply when the node is a group.
    pub effects: Effects,
}

/// Which of an SVG group's effects to apply when drawing it. The group's transform always applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    /// Whether to apply the group's clip path.
    pub clip: bool,
    /// Whether to apply the group's mask.
    pub mask: bool,
    /// Whether to apply the group's opacity, filters and blend mode. If false, an opacity of 0
    /// still hides the group.
    pub look: bool,
}

impl Effects {
    /// Applies every effect of a group, as in normal rendering.
    pub const ALL: Self = Self { clip: true, mask: true, look: true };
    /// Applies none of a group's effects, only its transform.
    pub const NONE: Self = Self { clip: false, mask: false, look: false };

    /// Returns whether `group` must be drawn on an offscreen layer to apply the enabled effects.
    pub(super) fn need_layer(self, group: &Group) -> bool {
        let is_cut =
            self.clip && group.clip_path().is_some() || self.mask && group.mask().is_some();
        is_cut || self.look && group.should_isolate()
    }
}

impl<'a> Branch<'a> {
    /// Adds the last node of `path` to the nodes that `branches` draws. `path` lists the node's
    /// ancestors first, starting at the level of `branches`.
    ///
    /// Nodes must be added in drawing order. Adding a descendant of a node that was already added
    /// has no effect.
    pub fn add(branches: &mut Vec<Self>, path: &[(&'a Node, Effects)]) {
        let Some((&(node, effects), rest)) = path.split_first() else { return };
        match branches.last_mut().filter(|last| std::ptr::eq(last.node, node)) {
            Some(whole) if whole.below.is_empty() => {}
            Some(last) => Self::add(&mut last.below, rest),
            None => {
                let mut below = Vec::new();
                Self::add(&mut below, rest);
                branches.push(Self { node, below, effects });
            }
        }
    }
}
