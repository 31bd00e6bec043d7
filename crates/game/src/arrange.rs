//! The moves that scatter and tidy the loose (unjoined) pieces, and that rearrange them when the
//! screen rotates. Each layout passes the pieces' bounding boxes to [`Packing`].

use jigsvg_geometry::{Piece, Random, set_of, sort_by_rank};
use kurbo::{Affine, Rect, Shape};

use crate::packing::Packing;
use crate::{Game, Move, MoveKind, Placement, Pose, Region, Table};

/// The minimum gap between two laid-out pieces, as a fraction of a piece's side length.
const SPACING: f64 = 0.07;

/// The margin around the picture and inside the table's boundary, as a fraction of a piece's side
/// length.
const MARGIN: f64 = 0.15;

/// The way in which unjoined pieces are laid out on the table.
enum Arrangement<'a> {
    /// Lays the pieces out with random offsets, on a new table for a window with this aspect ratio.
    Scatter(f64, &'a mut Random),
    /// Lays the pieces out evenly, on a new table for a window with this aspect ratio.
    Reshape(f64),
    /// Lays the pieces out evenly on the current table, which is enlarged only if necessary.
    Tidy,
}

impl Game {
    /// Returns the move that [`Session::scatter`](crate::Session::scatter) makes.
    pub(crate) fn scattering(&self, seed: u64, aspect: f64) -> Option<Move> {
        // The cutter uses the same seed, so change the seed to get an independent random sequence.
        let mut random = Random::new(!seed);
        let mut loose = self.loose_among(self.regions(), |_| true);
        loose.iter_mut().for_each(|(_, turn)| *turn = random.below(self.rules.turns.into()) as u16);
        random.shuffle(&mut loose);
        self.arrange(&loose, Arrangement::Scatter(aspect, &mut random))
    }

    /// Returns the move that [`Session::tidy`](crate::Session::tidy) makes.
    pub(crate) fn tidying(&self, order: &[Piece]) -> Option<Move> {
        let regions = order.iter().filter_map(|&piece| self.region_of(piece)).collect();
        let loose = self.loose_among(regions, |region| !self.is_placed(region));
        self.arrange(&loose, Arrangement::Tidy)
    }

    /// Returns the move that [`Session::reshape`](crate::Session::reshape) makes.
    pub(crate) fn reshaping(&self, aspect: f64) -> Option<Move> {
        let centre = |region: &Region| self.bounds_on_table(region).center();
        let mut regions = self.regions();
        sort_by_rank(&mut regions, |region| {
            [(centre(region).y / (1.5 * self.side)).round() as i64, centre(region).x as i64, 0]
        });
        let loose =
            self.loose_among(regions, |region| !self.cut.picture().contains(centre(region)));
        self.arrange(&loose, Arrangement::Reshape(aspect))
    }

    /// Returns a move of this `kind` that reproduces the current table and the current pose of
    /// every region.
    pub(crate) fn layout(&self, kind: MoveKind) -> Move {
        let place = |region: &Region| Placement::new(region.key(), region.pose);
        Move::new(kind, Some(self.table), self.regions().into_iter().map(place).collect())
    }

    /// Returns the piece and rotation step of each single-piece region in `regions` for which
    /// `wanted` returns `true`.
    fn loose_among(
        &self,
        regions: Vec<&Region>,
        wanted: impl Fn(&Region) -> bool,
    ) -> Vec<(Piece, u16)> {
        let is_loose = |region: &&Region| region.piece_count() == 1 && !self.is_solved();
        let loose = regions.into_iter().filter(is_loose).filter(|region| wanted(region));
        loose.map(|region| (region.key(), region.pose.turn)).collect()
    }

    /// Returns the move that lays out the `loose` pieces in order, each at its given rotation step.
    /// Returns `None` if nothing would move.
    fn arrange(&self, loose: &[(Piece, u16)], arrangement: Arrangement<'_>) -> Option<Move> {
        if loose.is_empty() {
            return None;
        }
        let (spacing, margin) = (SPACING * self.side / 2.0, MARGIN * self.side);
        let boxes: Vec<_> =
            loose.iter().map(|&(piece, turn)| self.turned_bounds(piece, turn)).collect();
        let sizes = boxes.iter().map(|rect| rect.inflate(spacing, spacing).size()).collect();
        let hole = self.cut.shape().path().bounding_box().inflate(margin, margin);
        let mut packing = Packing::new(sizes, hole);
        let mut area = match arrangement {
            Arrangement::Scatter(aspect, _) | Arrangement::Reshape(aspect) => {
                packing.best_area(if aspect.is_finite() { aspect.clamp(0.2, 5.0) } else { 1.0 })
            }
            Arrangement::Tidy => self.table.rect().inflate(-margin, -margin),
        };

        let laid_out = set_of(loose.iter().map(|&(piece, _)| piece));
        let mut others = self.regions();
        others.retain(|region| !laid_out.contains(&region.key()));
        let (mut regions, obstacles) = match arrangement {
            Arrangement::Reshape(_) => {
                let parking = self.park(others, area);
                (parking.placements, parking.boxes)
            }
            _ => (Vec::new(), others.iter().map(|region| self.bounds_on_table(region)).collect()),
        };
        let keeps_table = matches!(arrangement, Arrangement::Tidy);
        if !keeps_table {
            area = obstacles.iter().fold(area, |area, rect| area.union(*rect));
        }
        packing.add_obstacles(obstacles);
        let (kind, (centres, area)) = match arrangement {
            Arrangement::Scatter(_, random) => {
                (MoveKind::Scatter, packing.pack(area, Some(random)))
            }
            _ => (MoveKind::Tidy, packing.pack(area, None)),
        };
        // Positions in whole pixels keep a piece sharp at 100% zoom. Use them if the spacing leaves
        // room for the rounding.
        let grain = if spacing > 0.5 { 1.0 } else { 1.0 / 16.0 };
        let place = |index: usize| {
            let (piece, turn) = loose[index];
            let shift = ((centres[index] - boxes[index].center()) / grain).round() * grain;
            Placement::new(piece, Pose { turn, x: 0, y: 0 }.shifted(shift.into()))
        };
        // The table is rounded outwards to whole pixels. Subtract a tiny amount, so that rounding
        // error does not add a pixel at each tidy.
        let rim = area.inflate(margin - 1e-6, margin - 1e-6);
        let table = Table::around(if keeps_table { rim.union(self.table.rect()) } else { rim });
        regions.extend((0..loose.len()).map(place));
        let moves = kind == MoveKind::Scatter || regions.iter().any(|placed| self.disturbs(placed));
        moves.then(|| Move::new(kind, Some(table), regions))
    }

    /// Returns the bounding box of `piece` after it is rotated by `turn` steps about the picture's
    /// top left corner.
    fn turned_bounds(&self, piece: Piece, turn: u16) -> Rect {
        let matrix = Pose { turn, x: 0, y: 0 }.matrix(self.rules.turns);
        // After a multiple of 90°, the rotated bounding box is still tight. Other angles need the
        // piece's outline.
        match (4 * turn).is_multiple_of(self.rules.turns) {
            true => matrix.bounds(self.cut.bounds(piece)),
            false => (Affine::from(matrix) * self.cut.piece_outline(piece).path()).bounding_box(),
        }
    }
}
