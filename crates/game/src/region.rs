use jigsvg_geometry::{Cut, Piece, Random, sort_pieces};
use kurbo::Rect;

use crate::Pose;

/// A group of one or more joined pieces, which move as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// The region's pieces, in the order in which they joined, so that a join is undone by
    /// truncating the list. The first piece is the key that identifies the region.
    pub(crate) members: Vec<Piece>,
    pub(crate) pose: Pose,
    pub(crate) depth: u32,
    pub(crate) bounds: Rect,
    /// The wrapping sum of a hash of each piece, which does not depend on the pieces' order.
    pub(crate) hash: u32,
}

impl Region {
    /// Creates a region from `members`, which are pieces of `cut` and must not be empty.
    pub(crate) fn new(cut: &Cut, members: Vec<Piece>, pose: Pose, depth: u32) -> Self {
        let boxes = members.iter().map(|&piece| cut.bounds(piece));
        let bounds = boxes.fold(cut.bounds(members[0]), |all, one| all.union(one));
        let hashes = members.iter().map(|&piece| Random::new(piece.into()).bits() as u32);
        Self { hash: hashes.fold(0, u32::wrapping_add), members, pose, depth, bounds }
    }

    /// Returns the region's key: the piece that identifies the region until it joins a larger
    /// region.
    pub fn key(&self) -> Piece {
        self.members[0]
    }

    /// Returns the region's pieces, in ascending order.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces = self.members.clone();
        sort_pieces(&mut pieces);
        pieces
    }

    /// Returns the number of pieces in the region.
    pub fn piece_count(&self) -> usize {
        self.members.len()
    }

    /// Returns the region's rotation and translation on the table.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Returns the region's stacking order. A region with a greater depth lies in front.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Returns the region's bounding box in picture coordinates, before its pose is applied.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }
}
