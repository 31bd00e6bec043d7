//! The first invariant: a region that a move places joins the neighbours that it then fits exactly.
//!
//! The player who makes a move cannot know of a neighbour that another player puts down at the same
//! moment, so these joins are found when the move is applied. Only the regions that the move itself
//! places look for neighbours. Joins do not spread further, so one move cannot finish a puzzle
//! whose pieces start in place.

use jigsvg_geometry::{Piece, set_of, sort_by_rank};

use crate::{Game, Move, MoveKind, Placement, Region};

impl Game {
    /// Adds to `played` a join for each neighbour that fits exactly, and returns whether there was
    /// any.
    pub(crate) fn add_exact_joins(&self, played: &mut Move) -> bool {
        let fits = self.exact_fits(played);
        for (placed, neighbours) in played.regions.iter_mut().zip(&fits) {
            // A line of an older log may list a join that the engine has since made by itself.
            placed.joins.retain(|&piece| self.key_of(piece) != self.key_of(placed.piece));
            placed.joins.extend(neighbours);
        }
        fits.iter().any(|neighbours| !neighbours.is_empty())
    }

    /// Returns, for each placement of `played`, one piece of each neighbour that the region would
    /// fit exactly and that the placement does not mention. Only a drop or an undo has any.
    pub(crate) fn exact_fits(&self, played: &Move) -> Vec<Vec<Piece>> {
        if !matches!(played.kind, MoveKind::Drop | MoveKind::Undo) {
            return Vec::new();
        }
        let is_drop = played.kind == MoveKind::Drop;
        let moved_by = |index: usize| {
            let placed = &played.regions[index];
            let is_active = self.disturbs(placed) || (is_drop && index == 0);
            if is_active { self.regions_moved_by(placed) } else { Vec::new() }
        };
        let moved: Vec<_> = (0..played.regions.len()).map(moved_by).collect();
        // The index of the placement that moves each region, sorted by the region's key.
        let mut movers = Vec::new();
        for (index, regions) in moved.iter().enumerate() {
            movers.extend(regions.iter().map(|region| (region.key(), index)));
        }
        sort_by_rank(&mut movers, |(key, _)| [key.into(), 0, 0]);
        let parted = set_of(played.regions.iter().flat_map(|placed| placed.parts.iter().copied()));

        let fits_of = |(index, placed): (usize, &Placement)| {
            let former_pose = self.region(placed.piece).pose;
            let fits = |other: &Region| match movers.binary_search_by_key(&other.key(), |one| one.0)
            {
                Err(_) => other.pose == placed.pose,
                // Of two regions that are both moved, the later joins the earlier. Regions that
                // lay together and are moved together stay as they were.
                Ok(found) => {
                    let earlier = &played.regions[..index].get(movers[found].1);
                    is_drop
                        && other.pose != former_pose
                        && earlier.is_some_and(|earlier| earlier.pose == placed.pose)
                }
            };
            let mut found = Vec::new();
            for region in moved[index].iter().filter(|_| is_drop || former_pose != placed.pose) {
                let is_split = !placed.parts.is_empty();
                let pieces = if is_split { &placed.parts } else { &region.members };
                for &piece in pieces.iter().filter(|piece| is_split || !parted.contains(piece)) {
                    let neighbours = self.cut.joinable(piece).into_iter();
                    found.extend(neighbours.filter(|&other| fits(self.region(other))));
                }
            }
            let mentioned = placed.joins.iter().chain(&placed.apart);
            self.one_of_each_region(found, set_of(mentioned.map(|&piece| self.key_of(piece))))
        };
        played.regions.iter().enumerate().map(fits_of).collect()
    }

    /// Returns the placed region, and the regions that it pulls to its pose as they join it.
    fn regions_moved_by(&self, placed: &Placement) -> Vec<&Region> {
        let joined = placed.joins.iter().map(|&piece| self.region(piece));
        let pulled = joined.filter(|region| region.pose != placed.pose);
        [self.region(placed.piece)].into_iter().chain(pulled).collect()
    }
}
