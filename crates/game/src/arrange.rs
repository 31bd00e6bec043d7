//! Scattering, tidying, and making room on a screen that has turned. Each hands the loose pieces'
//! boxes to [`Packing`], and plays the result as one move.

use jigsvg_geometry::{Piece, Random, set_of, sort_by_rank};
use kurbo::{Affine, Point, Rect, Shape, Vec2};

use crate::packing::Packing;
use crate::{Game, Move, MoveKind, Placement, Pose, Region, Table};

/// The least space between two pieces, as a fraction of a side.
const SPACING: f64 = 0.07;

/// The space around the picture and along the table's rim, as a fraction of a side.
const MARGIN: f64 = 0.15;

/// Why pieces are laid out.
enum Purpose<'a> {
    /// Loosely, on a new table for a window of this aspect.
    Scatter(f64, &'a mut Random),
    /// Evenly, on a new table for a window of this aspect.
    Reshape(f64),
    /// Evenly, on the same table, which is only enlarged if it must be.
    Tidy,
}

impl Game {
    /// Shuffles and turns the loose pieces, and lays them around a free space for the picture, none
    /// covering another, on a table made for a window whose width over height is `aspect`.
    pub fn scatter(&mut self, seed: u64, aspect: f64) {
        // The cut draws from the same seed, so this takes another stream.
        let mut random = Random::new(!seed);
        let mut loose = self.loose_among(self.regions(), |_| true);
        loose.iter_mut().for_each(|(_, turn)| *turn = random.below(self.rules.turns.into()) as u16);
        random.shuffle(&mut loose);
        self.arrange(&loose, Purpose::Scatter(aspect, &mut random));
    }

    /// Puts the loose pieces in rows, clear of the picture and of joined regions. Pieces on the board
    /// stay. `order` is what [`Game::sorted_pieces`] gave, or the part of it that is to move.
    pub fn tidy(&mut self, order: &[Piece]) {
        let regions = order.iter().filter_map(|&piece| self.region_of(piece)).collect();
        let loose = self.loose_among(regions, |region| !self.is_placed(region));
        self.arrange(&loose, Purpose::Tidy);
    }

    /// Lays the table out for a window of another `aspect`, in mid-game.
    ///
    /// Loose pieces keep their reading order, and joined regions come on to the new table.
    /// What lies on the picture's space stays.
    pub fn reshape(&mut self, aspect: f64) {
        let centre = |region: &Region| self.bounds_on_table(region).center();
        let mut regions = self.regions();
        sort_by_rank(&mut regions, |region| {
            [(centre(region).y / (1.5 * self.side)).round() as i64, centre(region).x as i64, 0]
        });
        let loose =
            self.loose_among(regions, |region| !self.cut.picture().contains(centre(region)));
        self.arrange(&loose, Purpose::Reshape(aspect));
    }

    /// Moves each region that can be seen into `area`, which a screen shows now that it has turned.
    pub fn bring_into(&mut self, area: Rect) {
        let regions = self.regions().into_iter().filter(|region| !self.is_hidden(region));
        let regions: Vec<_> = regions.filter_map(|region| self.moved_into(region, area)).collect();
        let table = Some(Table::around(self.table.rect().union(area)));
        if !regions.is_empty() {
            self.play(Move::new(MoveKind::Tidy, table, regions)).ok();
        }
    }

    /// The move that puts the box of `region` within `area`, if it needs one and may move.
    ///
    /// A screen that turns loses the room above and below the picture and gains room beside it, or
    /// the reverse. So a region that is left outside is first mirrored in the picture's diagonal.
    /// That keeps it off the picture, and near the regions that it was sorted with.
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

    /// Each of `regions` that is one piece and is `wanted`, with its turn.
    fn loose_among(
        &self,
        regions: Vec<&Region>,
        wanted: impl Fn(&Region) -> bool,
    ) -> Vec<(Piece, u16)> {
        let is_loose = |region: &&Region| region.piece_count() == 1 && !self.is_solved();
        let loose = regions.into_iter().filter(is_loose).filter(|region| wanted(region));
        loose.map(|region| (region.key(), region.pose.turn)).collect()
    }

    /// Lays out `loose` in order.
    fn arrange(&mut self, loose: &[(Piece, u16)], purpose: Purpose<'_>) {
        if loose.is_empty() {
            return;
        }
        let (spacing, margin) = (SPACING * self.side / 2.0, MARGIN * self.side);
        let boxes: Vec<_> =
            loose.iter().map(|&(piece, turn)| self.turned_bounds(piece, turn)).collect();
        let sizes = boxes.iter().map(|rect| rect.inflate(spacing, spacing).size()).collect();
        let hole = self.cut.shape().path().bounding_box().inflate(margin, margin);
        let mut packing = Packing::new(sizes, hole);
        let mut area = match purpose {
            Purpose::Scatter(aspect, _) | Purpose::Reshape(aspect) => {
                packing.best_area(if aspect.is_finite() { aspect.clamp(0.2, 5.0) } else { 1.0 })
            }
            Purpose::Tidy => self.table.rect().inflate(-margin, -margin),
        };

        let (mut regions, mut obstacles) = (Vec::new(), Vec::new());
        let laid_out = set_of(loose.iter().map(|&(piece, _)| piece));
        for region in self.live_regions().filter(|region| !laid_out.contains(&region.key())) {
            let moved =
                self.moved_into(region, area).filter(|_| matches!(purpose, Purpose::Reshape(_)));
            let pose = moved.as_ref().map_or(region.pose, |moved| moved.pose);
            obstacles.push(pose.matrix(self.rules.turns).bounds(region.bounds));
            regions.extend(moved);
        }
        let keeps_table = matches!(purpose, Purpose::Tidy);
        if !keeps_table {
            area = obstacles.iter().fold(area, |area, rect| area.union(*rect));
        }
        packing.keep_off(obstacles);
        let (kind, (centres, area)) = match purpose {
            Purpose::Scatter(_, random) => (MoveKind::Scatter, packing.pack(area, Some(random))),
            _ => (MoveKind::Tidy, packing.pack(area, None)),
        };
        // Whole pixels keep a piece sharp at the picture's own size, where the spacing allows them.
        let grain = if spacing > 0.5 { 1.0 } else { 1.0 / 16.0 };
        let place = |index: usize| {
            let (piece, turn) = loose[index];
            let shift = ((centres[index] - boxes[index].center()) / grain).round() * grain;
            Placement::new(piece, Pose { turn, x: 0, y: 0 }.shifted(shift.into()))
        };
        // The table is rounded outwards, so a rounding error must not add a pixel at each tidy.
        let rim = area.inflate(margin - 1e-6, margin - 1e-6);
        let table = Table::around(if keeps_table { rim.union(self.table.rect()) } else { rim });
        regions.extend((0..loose.len()).map(place));
        // Only a game that was read with a region already off its table can refuse this move.
        self.play(Move::new(kind, Some(table), regions)).ok();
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
