//! Finding regions by place. A browser's own hit test takes a whole frame at 5,000 pieces.

use jigsvg_geometry::{Matrix, Piece};
use kurbo::{Point, Rect};

use crate::{Game, Pose, Region};

impl Game {
    /// The frontmost `shown` region at a point of the table, or failing that within about `reach` of it.
    ///
    /// Bounding boxes narrow the search first. The outlines are then tested at the point itself,
    /// and at eight points on each of two rings around it, the inner ring first.
    pub fn pick(
        &self,
        x: f64,
        y: f64,
        reach: f64,
        shown: impl Fn(&Region) -> bool,
    ) -> Option<&Region> {
        let around = Rect::new(x, y, x, y).inflate(reach, reach);
        let near: Vec<_> = self
            .live_regions()
            .filter(|region| self.bounds_on_table(region).overlaps(around) && shown(region))
            .collect();
        let ring = |radius: f64| {
            (0..8).map(move |step| Matrix::rotate(f64::from(step) * 45.0).apply(radius, 0.0))
        };
        let mut probes = [(0.0, 0.0)].into_iter().chain(ring(reach / 2.0)).chain(ring(reach));
        probes.find_map(|(dx, dy)| {
            let at = Point::new(x + dx, y + dy);
            let hits = near.iter().filter(|region| self.covers(region, region.pose, at));
            hits.max_by_key(|region| region.depth).copied()
        })
    }

    /// The keys of the regions that have the centre of a piece inside `band`.
    pub fn pick_within(&self, band: Rect) -> Vec<Piece> {
        let inside = |region: &&Region| {
            self.offset_into(region.members.iter().copied(), region.pose, band) == (0.0, 0.0)
        };
        self.live_regions().filter(inside).map(Region::key).collect()
    }

    /// Two neighbouring pieces that are not yet joined. The first is in the region of `piece`, or
    /// in the largest region if no piece is given.
    pub fn hint(&self, piece: Option<Piece>) -> Option<(Piece, Piece)> {
        let largest =
            || self.live_regions().min_by_key(|region| std::cmp::Reverse(region.piece_count()));
        let region = piece.and_then(|piece| self.region_of(piece)).or_else(largest)?;
        region.members.iter().find_map(|&ours| {
            let outside = |theirs: &Piece| self.keys[*theirs as usize] != region.key();
            Some((ours, self.cut.neighbours(ours).into_iter().find(outside)?))
        })
    }

    /// Whether `region`, if it lay at `pose`, would cover a point of the table.
    pub(crate) fn covers(&self, region: &Region, pose: Pose, at: Point) -> bool {
        // Taking the point back into the picture is cheaper than transforming the outlines.
        let Some(at) = pose.matrix(self.rules.turns).invert().map(|inverse| inverse * at) else {
            return false;
        };
        let holds = |&piece: &Piece| {
            self.cut.bounds(piece).contains(at) && self.cut.piece_outline(piece).contains(at)
        };
        region.bounds.contains(at) && region.members.iter().any(holds)
    }
}
