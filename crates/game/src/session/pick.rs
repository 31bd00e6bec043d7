//! Hit testing, which finds regions by position, and hints. A browser's own hit test takes a whole
//! frame at 5,000 pieces.

use jigsvg_geometry::{Matrix, Piece, sort_by_rank};
use kurbo::{Point, Rect};

use super::Session;
use crate::Region;

impl Session {
    /// Returns the frontmost region at the point `(x, y)` of the table, or else within about
    /// `reach` of that point. Hidden and locked regions are ignored. Returns `None` if no region is
    /// hit.
    ///
    /// Bounding boxes narrow the search first. The outlines are then tested at the point itself,
    /// and at eight points on each of two rings around it, the inner ring first.
    pub fn pick(&self, x: f64, y: f64, reach: f64) -> Option<&Region> {
        let around = Rect::new(x, y, x, y).inflate(reach, reach);
        let near: Vec<_> = self
            .game
            .live_regions()
            .filter(|region| {
                self.game.bounds_on_table(region).overlaps(around) && self.is_pickable(region)
            })
            .collect();
        let ring = |radius: f64| {
            (0..8).map(move |step| Matrix::rotate(f64::from(step) * 45.0).apply(radius, 0.0))
        };
        let mut probes = [(0.0, 0.0)].into_iter().chain(ring(reach / 2.0)).chain(ring(reach));
        probes.find_map(|(dx, dy)| {
            let at = Point::new(x + dx, y + dy);
            let hits = near.iter().filter(|region| self.game.covers(region, at));
            hits.max_by_key(|region| region.depth).copied()
        })
    }

    /// Returns the keys of the regions that have the centre of a piece inside the selection
    /// rectangle `band`. Hidden and locked regions are ignored.
    pub fn pick_within(&self, band: Rect) -> Vec<Piece> {
        let inside = |region: &&Region| {
            self.game.offset_into(region.members.iter().copied(), region.pose, band) == (0.0, 0.0)
                && self.is_pickable(region)
        };
        self.game.live_regions().filter(inside).map(Region::key).collect()
    }

    /// Returns two neighbouring pieces that are not yet joined, and that the edges-only filter does
    /// not hide. Returns `None` if there is no such pair.
    ///
    /// The pair's first piece comes from the region containing `piece` if possible, and otherwise
    /// from the largest region possible. Among regions of equal size, those that have snapped to
    /// their solved positions are preferred, and hidden regions come last.
    pub fn hint(&self, piece: Option<Piece>) -> Option<(Piece, Piece)> {
        let qualify = |region: &Region| !self.is_filtered_out(region);
        let mut regions: Vec<_> = self.game.live_regions().collect();
        sort_by_rank(&mut regions, |region| {
            [
                -(region.piece_count() as i64),
                (!self.game.is_placed(region)).into(),
                self.is_hidden(region).into(),
            ]
        });
        let asked = piece.and_then(|piece| self.game.region_of(piece));
        let pair = |region: &Region| {
            region.members.iter().find_map(|&ours| {
                let fits = |&theirs: &Piece| {
                    self.game.key_of(theirs) != region.key() && qualify(self.game.region(theirs))
                };
                Some((ours, self.game.cut.joinable(ours).into_iter().find(fits)?))
            })
        };
        asked.into_iter().chain(regions).filter(|region| qualify(region)).find_map(pair)
    }

    fn is_pickable(&self, region: &Region) -> bool {
        !self.is_hidden(region) && !self.game.is_locked(region)
    }
}
