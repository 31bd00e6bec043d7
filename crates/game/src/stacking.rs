//! The second invariant: no piece is hidden under a larger region.
//!
//! A region that is dropped lies in front, as on a real table. Any smaller region that would then
//! be hidden is brought in front of it. A region that has snapped into place on the board counts as
//! larger than all others, and is never raised. Regions are checked from the largest to the
//! smallest, so that a raised region cannot hide one that was already checked.

use std::collections::BTreeSet;

use jigsvg_geometry::{Piece, set_of, sort_by_rank};
use kurbo::{Point, Rect, Vec2};

use crate::rollback::Rollback;
use crate::{Game, Region};

/// The points of a piece that must show, as offsets from its centre in units of a piece's side. The
/// centre alone could show through a socket or a narrow gap.
const PROBES: [(f64, f64); 5] =
    [(0.0, 0.0), (-PROBE_REACH, 0.0), (PROBE_REACH, 0.0), (0.0, -PROBE_REACH), (0.0, PROBE_REACH)];
const PROBE_REACH: f64 = 0.2;

/// A region that is large enough to hide others.
struct Cover {
    key: Piece,
    rank: i64,
    bounds: Rect,
}

impl Game {
    /// Raises every region that is hidden under a larger region, as one may be in a stored game.
    pub(crate) fn uncover_all(&mut self) {
        self.uncover(set_of(self.live_regions().map(Region::key)), &mut Rollback::new(self));
    }

    /// Raises the regions that are hidden now that the regions `changed` have moved or grown, and
    /// returns their keys in the order in which they were raised.
    pub(crate) fn uncover(
        &mut self,
        changed: BTreeSet<Piece>,
        rollback: &mut Rollback,
    ) -> Vec<Piece> {
        if changed.iter().all(|&key| self.rank(self.region(key)) == 1) {
            return Vec::new();
        }
        let mut keys: Vec<_> = self.live_regions().map(Region::key).collect();
        sort_by_rank(&mut keys, |key| {
            let region = self.region(key);
            [-self.rank(region), region.depth.into(), 0]
        });
        // The invariant held before, so two regions need checking only if either has changed.
        let (mut covers, mut changed_covers, mut raised) = (Vec::new(), Vec::new(), Vec::new());
        for key in keys {
            let region = self.region(key);
            let (rank, bounds) = (self.rank(region), self.bounds_on_table(region));
            let mut is_changed = changed.contains(&key);
            let candidates: &[Cover] = if is_changed { &covers } else { &changed_covers };
            let is_hidden = candidates.iter().take_while(|cover| cover.rank > rank).any(|cover| {
                cover.bounds.overlaps(bounds) && self.hides(self.region(cover.key), region)
            });
            if is_hidden && self.is_on_table(key) {
                self.put_in_front(key, region.pose, rollback);
                raised.push(key);
                is_changed = true;
            }
            if rank > 1 {
                covers.push(Cover { key, rank, bounds });
                changed_covers.extend(is_changed.then_some(Cover { key, rank, bounds }));
            }
        }
        raised
    }

    /// Returns whether `region` covers the point `at` of the table.
    pub(crate) fn covers(&self, region: &Region, at: Point) -> bool {
        let inverse = self.matrix(region).invert().unwrap_or_default();
        self.covers_any(region, inverse * at, &PROBES[..1])
    }

    /// Returns the size by which regions are compared.
    fn rank(&self, region: &Region) -> i64 {
        if self.is_placed(region) { i64::MAX } else { region.piece_count() as i64 }
    }

    /// Returns whether `cover` lies in front of the middle of any piece of `region`.
    fn hides(&self, cover: &Region, region: &Region) -> bool {
        if cover.depth < region.depth {
            return false;
        }
        // Transforming the points to the cover's coordinates is cheaper than transforming outlines.
        let transform = self.matrix(cover).invert().unwrap_or_default() * self.matrix(region);
        let mut centres = region.members.iter().map(|&piece| self.cut.bounds(piece).center());
        centres.any(|centre| self.covers_any(cover, transform * centre, &PROBES))
    }

    /// Returns whether `region` covers any of `probes` around `centre`, in picture coordinates.
    fn covers_any(&self, region: &Region, centre: Point, probes: &[(f64, f64)]) -> bool {
        let reach = PROBE_REACH * self.side;
        let around = Rect::from_points(centre, centre).inflate(reach, reach);
        let holds_probe = |&piece: &Piece| {
            self.cut.bounds(piece).overlaps(around) && {
                let outline = self.cut.piece_outline(piece);
                probes.iter().any(|&probe| outline.contains(centre + Vec2::from(probe) * self.side))
            }
        };
        region.bounds.overlaps(around) && region.members.iter().any(holds_probe)
    }
}
