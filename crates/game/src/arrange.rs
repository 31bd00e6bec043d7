//! Scattering and tidying the loose (unjoined) pieces, and rearranging them when the screen
//! rotates. Each layout passes the pieces' bounding boxes to [`Packing`], and plays the result as
//! one move.

use jigsvg_geometry::{Piece, Random, set_of, sort_by_rank};
use kurbo::{Affine, Point, Rect, Shape, Vec2};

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
    /// Shuffles and rotates the unjoined pieces, and lays them out without overlaps around a free
    /// space for the picture. The table is resized for a window whose width over height is
    /// `aspect`.
    pub fn scatter(&mut self, seed: u64, aspect: f64) {
        // The cutter uses the same seed, so change the seed to get an independent random sequence.
        let mut random = Random::new(!seed);
        let mut loose = self.loose_among(self.regions(), |_| true);
        loose.iter_mut().for_each(|(_, turn)| *turn = random.below(self.rules.turns.into()) as u16);
        random.shuffle(&mut loose);
        self.arrange(&loose, Arrangement::Scatter(aspect, &mut random));
    }

    /// Lays the unjoined pieces out in rows, clear of the picture and of joined regions. Pieces
    /// that have snapped to their solved positions do not move. `order` is the result of
    /// [`Game::sorted_pieces`], or the subset of that result that should move.
    pub fn tidy(&mut self, order: &[Piece]) {
        let regions = order.iter().filter_map(|&piece| self.region_of(piece)).collect();
        let loose = self.loose_among(regions, |region| !self.is_placed(region));
        self.arrange(&loose, Arrangement::Tidy);
    }

    /// Lays the table out again during a game, for a window whose width over height is `aspect`.
    ///
    /// Unjoined pieces keep their reading order, and joined regions are moved on to the new table.
    /// Anything that lies in the space for the picture stays there.
    pub fn reshape(&mut self, aspect: f64) {
        let centre = |region: &Region| self.bounds_on_table(region).center();
        let mut regions = self.regions();
        sort_by_rank(&mut regions, |region| {
            [(centre(region).y / (1.5 * self.side)).round() as i64, centre(region).x as i64, 0]
        });
        let loose =
            self.loose_among(regions, |region| !self.cut.picture().contains(centre(region)));
        self.arrange(&loose, Arrangement::Reshape(aspect));
    }

    /// Moves each region that is not hidden into `area`, the part of the table that is visible
    /// after the screen has rotated.
    pub fn bring_into(&mut self, area: Rect) {
        let regions = self.regions().into_iter().filter(|region| !self.is_hidden(region));
        let regions: Vec<_> = regions.filter_map(|region| self.moved_into(region, area)).collect();
        let table = Some(Table::around(self.table.rect().union(area)));
        if !regions.is_empty() {
            self.play(Move::new(MoveKind::Tidy, table, regions)).ok();
        }
    }

    /// Returns the placement that moves the bounding box of `region` inside `area`, or `None` if
    /// the region is already inside or has snapped to its solved position.
    ///
    /// When a screen rotates, the free space moves from above and below the picture to its sides,
    /// or the reverse. So if the region's centre is outside `area`, its position is first mirrored
    /// in the picture's diagonal. Mirroring keeps the region off the picture, and near the regions
    /// that the player grouped it with.
    fn moved_into(&self, region: &Region, area: Rect) -> Option<Placement> {
        let (bounds, picture) = (self.bounds_on_table(region), self.cut.picture().size());
        let centre = bounds.center();
        let mirrored = Point::new(
            centre.y * picture.aspect_ratio_width(),
            centre.x / picture.aspect_ratio_width(),
        );
        let jump = if area.contains(centre) { Vec2::ZERO } else { mirrored - centre };
        let bounds = bounds + jump;
        let push = |low: f64, high: f64| low.max(0.0) + high.min(0.0);
        let across = push(area.x0 - bounds.x0, area.x1 - bounds.x1);
        let down = push(area.y0 - bounds.y0, area.y1 - bounds.y1);
        let pose = region.pose.shifted((jump.x + across, jump.y + down));
        let moves = pose != region.pose && !self.is_placed(region);
        moves.then(|| Placement::new(region.key(), pose))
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

    /// Lays out the `loose` pieces in order, each at its given rotation step, and plays the result
    /// as one move.
    fn arrange(&mut self, loose: &[(Piece, u16)], arrangement: Arrangement<'_>) {
        if loose.is_empty() {
            return;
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

        let (mut regions, mut obstacles) = (Vec::new(), Vec::new());
        let laid_out = set_of(loose.iter().map(|&(piece, _)| piece));
        for region in self.live_regions().filter(|region| !laid_out.contains(&region.key())) {
            let moved = self
                .moved_into(region, area)
                .filter(|_| matches!(arrangement, Arrangement::Reshape(_)));
            let pose = moved.as_ref().map_or(region.pose, |moved| moved.pose);
            obstacles.push(pose.matrix(self.rules.turns).bounds(region.bounds));
            regions.extend(moved);
        }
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
        // This move can fail only in a game that was loaded with a region already off the table.
        self.play(Move::new(kind, Some(table), regions)).ok();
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
