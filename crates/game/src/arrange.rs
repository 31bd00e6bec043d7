//! Scattering and tidying. Both hand the loose pieces' boxes to [`Packing`], and play the result
//! as one move.

use jigsvg_geometry::{Piece, Random};
use kurbo::{Affine, Rect, Shape};

use crate::packing::Packing;
use crate::{Game, Move, MoveKind, Placement, Pose, Table};

/// The least space between two pieces, as a fraction of a side.
const SPACING: f64 = 0.07;

/// The space around the picture and along the table's rim, as a fraction of a side.
const MARGIN: f64 = 0.15;

impl Game {
    /// Shuffles and turns the loose pieces, and lays them around a free space for the picture, none
    /// covering another, on a table made for a window whose width over height is `aspect`.
    pub fn scatter(&mut self, seed: u64, aspect: f64) {
        // The cut draws from the same seed, so this takes another stream.
        let mut random = Random::new(!seed);
        let mut loose = self.loose_pieces();
        loose.iter_mut().for_each(|(_, turn)| *turn = random.below(self.rules.turns.into()) as u16);
        random.shuffle(&mut loose);
        let aspect = if aspect.is_finite() { aspect.clamp(0.2, 5.0) } else { 1.0 };
        self.arrange(&loose, Some((aspect, &mut random)));
    }

    /// Puts the loose pieces in rows, border pieces first, clear of the picture and of joined regions.
    pub fn tidy(&mut self) {
        let mut loose = self.loose_pieces();
        loose.sort_by_key(|&(piece, _)| !self.cut.is_on_border(piece));
        self.arrange(&loose, None);
    }

    /// Each piece that is joined to no other, with its turn, from back to front.
    fn loose_pieces(&self) -> Vec<(Piece, u16)> {
        let loose = self
            .regions()
            .into_iter()
            .filter(|region| region.piece_count() == 1 && !self.is_solved());
        loose.map(|region| (region.key(), region.pose.turn)).collect()
    }

    /// Lays out `loose` in order. A scatter brings the window's aspect and makes a new table; a
    /// tidy keeps the table, and only enlarges it if it must.
    fn arrange(&mut self, loose: &[(Piece, u16)], scatter: Option<(f64, &mut Random)>) {
        if loose.is_empty() {
            return;
        }
        let (spacing, margin) = (SPACING * self.side / 2.0, MARGIN * self.side);
        let boxes: Vec<_> =
            loose.iter().map(|&(piece, turn)| self.turned_bounds(piece, turn)).collect();
        let sizes = boxes.iter().map(|rect| rect.inflate(spacing, spacing).size()).collect();
        let joined = self.live_regions().filter(|region| region.piece_count() > 1);
        let joined: Vec<_> = joined.map(|region| self.bounds_on_table(region)).collect();
        let hole = self.cut.shape().path().bounding_box().inflate(margin, margin);
        let packing = Packing::new(sizes, hole, joined.clone());

        let (kind, (centres, area)) = match scatter {
            Some((aspect, random)) => {
                let area =
                    joined.iter().fold(packing.best_area(aspect), |area, rect| area.union(*rect));
                (MoveKind::Scatter, packing.pack(area, Some(random)))
            }
            None => {
                (MoveKind::Tidy, packing.pack(self.table.rect().inflate(-margin, -margin), None))
            }
        };
        // Whole pixels keep a piece sharp at the picture's own size, where the spacing allows them.
        let grain = if spacing > 0.5 { 1.0 } else { 1.0 / 16.0 };
        let place = |index: usize| {
            let (piece, turn) = loose[index];
            let shift = ((centres[index] - boxes[index].center()) / grain).round() * grain;
            Placement {
                piece,
                pose: Pose { turn, x: 0, y: 0 }.shifted(shift.into()),
                joins: Vec::new(),
            }
        };
        // The table is rounded outwards, so a rounding error must not add a pixel at each tidy.
        let rim = area.inflate(margin - 1e-6, margin - 1e-6);
        let table =
            Table::around(if kind == MoveKind::Tidy { rim.union(self.table.rect()) } else { rim });
        let arrangement =
            Move { kind, table: Some(table), regions: (0..loose.len()).map(place).collect() };
        // Only a game that was read with a region already off its table can refuse this move.
        self.play(arrangement).ok();
    }

    /// The box around a piece after it is turned about the picture's corner.
    fn turned_bounds(&self, piece: Piece, turn: u16) -> Rect {
        let matrix = Pose { turn, x: 0, y: 0 }.matrix(self.rules.turns);
        // After quarter turns, the turned box is still tight. Other angles need the outline.
        match (4 * turn).is_multiple_of(self.rules.turns) {
            true => matrix.bounds(self.cut.bounds(piece)),
            false => (Affine::from(matrix) * self.cut.piece_outline(piece).path()).bounding_box(),
        }
    }
}
