//! Rolling a move back.
//!
//! Applying a move records each value that the move overwrites. A rollback restores those values in
//! reverse order, so it costs no more than the move did.

use std::collections::BTreeSet;

use jigsvg_geometry::{Piece, set_of};
use kurbo::Rect;

use crate::{Game, Pose, Region, Table};

/// The parts of a game's state that one move overwrote.
#[derive(Clone, Debug)]
pub(crate) struct Rollback {
    table: Table,
    front: u32,
    move_count: u64,
    pub steps: Vec<RollbackStep>,
}

/// One change to the regions, with the values that it overwrote.
#[derive(Clone, Debug)]
pub(crate) enum RollbackStep {
    /// The previous pose and depth of the region `key`.
    Put { key: Piece, pose: Pose, depth: u32 },
    /// The keys of two regions that were joined, and the previous bounding box of the larger
    /// region.
    Join { small: Piece, large: Piece, bounds: Rect },
    /// A region as it was before it was split, and the entries of `Game::regions` that its parts
    /// overwrote.
    Divide { whole: Box<Region>, overwritten: Vec<Region> },
}

impl Rollback {
    /// Starts the record for a move that is about to be applied to `game`.
    pub fn new(game: &Game) -> Self {
        let &Game { table, front, move_count, .. } = game;
        Self { table, front, move_count, steps: Vec::new() }
    }

    /// Returns the keys of the regions whose pose or depth the move has set.
    pub fn placed_keys(&self) -> BTreeSet<Piece> {
        set_of(self.steps.iter().filter_map(|step| match *step {
            RollbackStep::Put { key, .. } => Some(key),
            _ => None,
        }))
    }
}

impl Game {
    pub(crate) fn roll_back(&mut self, rollback: &Rollback) {
        for step in rollback.steps.iter().rev() {
            match *step {
                RollbackStep::Put { key, pose, depth } => {
                    let region = &mut self.regions[key as usize];
                    (region.pose, region.depth) = (pose, depth);
                    self.mark_changed(key);
                }
                RollbackStep::Join { small, large, bounds } => {
                    // The smaller region's entry was left unchanged by the join, and its pieces are
                    // at the end of the larger region's list.
                    let smaller = &self.regions[small as usize];
                    let (count, hash) = (smaller.piece_count(), smaller.hash);
                    let larger = &mut self.regions[large as usize];
                    (larger.bounds, larger.hash) = (bounds, larger.hash.wrapping_sub(hash));
                    for piece in larger.members.drain(larger.members.len() - count..) {
                        self.keys[piece as usize] = small;
                    }
                    self.mark_changed(small);
                }
                RollbackStep::Divide { ref whole, ref overwritten } => {
                    for region in overwritten {
                        self.regions[region.key() as usize] = region.clone();
                        self.mark_changed(region.key());
                    }
                    self.install(Region::clone(whole));
                }
            }
        }
        (self.table, self.front, self.move_count) =
            (rollback.table, rollback.front, rollback.move_count);
    }
}
