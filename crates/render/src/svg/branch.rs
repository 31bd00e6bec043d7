//! A part of usvg's tree, to be drawn without the rest.

use usvg::{Group, Node};

/// A node, and those of its descendants that are drawn.
pub(super) struct Branch<'a> {
    pub node: &'a Node,
    /// The children to draw, in their order. With none, the node is drawn whole.
    pub below: Vec<Branch<'a>>,
    /// What a group does to those children.
    pub effects: Effects,
}

/// Which of a group's effects apply. Its transform always does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    /// Its clip path.
    pub clip: bool,
    /// Its mask.
    pub mask: bool,
    /// Its opacity, filters and blend mode. Without them, only an opacity of 0 still hides it.
    pub look: bool,
}

impl Effects {
    /// All, as in the picture.
    pub const ALL: Self = Self { clip: true, mask: true, look: true };
    /// None.
    pub const NONE: Self = Self { clip: false, mask: false, look: false };

    /// Whether `group` must be drawn on a layer for these.
    pub(super) fn need_layer(self, group: &Group) -> bool {
        let is_cut =
            self.clip && group.clip_path().is_some() || self.mask && group.mask().is_some();
        is_cut || self.look && group.should_isolate()
    }
}

impl<'a> Branch<'a> {
    /// Adds the last node of `path`, which leads down from the parent of `branches`.
    ///
    /// Nodes must be added in the order of drawing. One inside a node that is there already adds nothing.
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
