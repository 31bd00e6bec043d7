//! Taking regions apart, as a shared undo and a restart do.
//!
//! A player who is alone undoes a join by rolling it back. At a shared table other moves have come
//! since, so the move names the pieces that leave.

use jigsvg_geometry::Piece;

use crate::history::Step;
use crate::{Game, MoveError, MoveKind, Placement, Region};

impl Game {
    /// Makes a region of the placement's `parts`, if it has any.
    pub(crate) fn part(
        &mut self,
        placement: &Placement,
        kind: MoveKind,
        steps: &mut Vec<Step>,
    ) -> Result<(), MoveError> {
        let Placement { piece, parts, .. } = placement;
        if parts.is_empty() {
            return Ok(());
        }
        let whole = self.region(*piece);
        let (leaving, staying): (Vec<_>, Vec<_>) =
            whole.members.iter().partition(|member| parts.binary_search(member).is_ok());
        let is_proper =
            leaving.len() == parts.len() && leaving.contains(piece) && !staying.is_empty();
        if kind != MoveKind::Undo || !is_proper {
            return Err(MoveError::Split(*piece));
        }
        self.divide(whole.key(), vec![staying, leaving], steps);
        Ok(())
    }

    /// Makes a region of each piece.
    pub(crate) fn take_apart(&mut self, steps: &mut Vec<Step>) {
        for key in 0..self.cut.piece_count() {
            let members = &self.region(key).members;
            if members.len() > 1 {
                let alone = members.iter().map(|&piece| vec![piece]).collect();
                self.divide(members[0], alone, steps);
            }
        }
    }

    /// Refuses a region that `steps` have left disconnected, or off the table.
    pub(crate) fn check_parts(&self, steps: &[Step]) -> Result<(), MoveError> {
        for step in steps {
            let Step::Divide { overwritten, .. } = step else { continue };
            for key in overwritten.iter().map(Region::key) {
                if !self.cut.is_connected(&self.region(key).pieces()) || !self.is_on_table(key) {
                    return Err(MoveError::Split(key));
                }
            }
        }
        Ok(())
    }

    /// Replaces a region by one for each of `groups`, which lie where it did.
    fn divide(&mut self, key: Piece, groups: Vec<Vec<Piece>>, steps: &mut Vec<Step>) {
        let whole = self.regions[key as usize].clone();
        let mut overwritten = Vec::new();
        for members in groups {
            overwritten.push(self.regions[members[0] as usize].clone());
            self.front += 1;
            self.install(Region::new(&self.cut, members, whole.pose, self.front));
        }
        steps.push(Step::Divide { whole, overwritten });
    }

    /// Makes `region` the one that holds its pieces.
    pub(crate) fn install(&mut self, region: Region) {
        let key = region.key();
        region.members.iter().for_each(|&piece| self.keys[piece as usize] = key);
        self.regions[key as usize] = region;
        self.changed.insert(key);
    }
}
