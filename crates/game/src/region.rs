use jigsvg_geometry::{Cut, Piece, sort_pieces};
use kurbo::Rect;

use crate::Pose;

/// Joined pieces, which move as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// In the order of joining, so that a join is undone by truncating. The first is the key.
    pub(crate) members: Vec<Piece>,
    pub(crate) pose: Pose,
    pub(crate) depth: u32,
    pub(crate) bounds: Rect,
}

impl Region {
    /// A region of these pieces of `cut`, of which there is at least one.
    pub(crate) fn new(cut: &Cut, members: Vec<Piece>, pose: Pose, depth: u32) -> Self {
        let boxes = members.iter().map(|&piece| cut.bounds(piece));
        let bounds = boxes.fold(cut.bounds(members[0]), |all, one| all.union(one));
        Self { members, pose, depth, bounds }
    }

    /// One of its pieces, which names the region until it joins a larger one.
    pub fn key(&self) -> Piece {
        self.members[0]
    }

    /// Its pieces, in ascending order.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces = self.members.clone();
        sort_pieces(&mut pieces);
        pieces
    }

    /// How many pieces it holds.
    pub fn piece_count(&self) -> usize {
        self.members.len()
    }

    /// Its rotation and translation on the table.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Regions of greater depth lie in front.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The box around it, in the picture.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }
}
