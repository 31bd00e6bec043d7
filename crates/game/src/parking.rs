//! Moving the regions that a player has parked around the picture, when the screen rotates.
//!
//! The free space moves from above and below the picture to its sides, or the reverse. So a region
//! that is no longer in view has its position mirrored in the picture's diagonal, which keeps it
//! near the regions that the player grouped it with. The region then takes the nearest position
//! that covers neither the picture nor another region. If there is none, the area grows.

use jigsvg_geometry::sort_by_rank;
use kurbo::{Point, Rect, Size};

use crate::packing::{shelves, sort_from_left};
use crate::{Game, Placement, Region};

/// The number of heights at which a free position is sought.
const SEARCH_ROWS: u32 = 64;

/// The fraction of its width and height by which a full area grows on each side.
const GROWTH: f64 = 0.02;

/// The margin that a moved region keeps free around itself, so that it does not look joined to the
/// next, as a fraction of a piece's side length.
const MARGIN: f64 = 0.04;

/// The new positions of parked regions.
pub(crate) struct Parking {
    /// The placements of the regions that move.
    pub placements: Vec<Placement>,
    /// The bounding boxes of the picture and of all the regions, sorted from left to right.
    pub boxes: Vec<Rect>,
    /// The area, enlarged as far as was necessary.
    pub area: Rect,
}

impl Game {
    /// Finds positions inside `area` for `regions`. A region stays where it is if it is already
    /// inside, or lies on the picture.
    pub(crate) fn park(&self, mut regions: Vec<&Region>, area: Rect) -> Parking {
        let picture = self.cut.picture();
        let (mut boxes, mut placements, mut area) =
            (vec![picture], Vec::new(), area.union(picture));
        regions.retain(|region| {
            let bounds = self.bounds_on_table(region);
            let stays = area.contains_rect(bounds) || picture.contains(bounds.center());
            boxes.extend(stays.then_some(bounds));
            !stays
        });
        sort_from_left(&mut boxes);
        sort_by_rank(&mut regions, |region| [-(region.piece_count() as i64), 0, 0]);
        let (visible, aspect) = (area, picture.size().aspect_ratio_width());
        for region in regions {
            let bounds =
                self.bounds_on_table(region).inflate(MARGIN * self.side, MARGIN * self.side);
            let centre = bounds.center();
            let mirrored = Point::new(centre.y * aspect, centre.x / aspect);
            let target = if visible.contains(centre) { centre } else { mirrored };
            let free = loop {
                match nearest_free(area, bounds.size(), target, &boxes) {
                    Some(free) => break free,
                    None => area = area.inflate(GROWTH * area.width(), GROWTH * area.height()),
                }
            };
            boxes.insert(boxes.partition_point(|rect| rect.x0 < free.x0), free);
            let pose = region.pose.shifted((free.center() - centre).into());
            placements.extend((pose != region.pose).then(|| Placement::new(region.key(), pose)));
        }
        Parking { placements, boxes, area }
    }
}

/// Returns the rectangle of this `size` inside `area` that overlaps none of `obstacles`, and whose
/// centre is nearest to `target`.
fn nearest_free(area: Rect, size: Size, target: Point, obstacles: &[Rect]) -> Option<Rect> {
    let (slack, wanted) = (area.height() - size.height, Rect::from_center_size(target, size));
    let mut nearest: Option<Rect> = None;
    for row in (0..=SEARCH_ROWS).filter(|_| slack >= 0.0) {
        let top = area.y0 + slack * f64::from(row) / f64::from(SEARCH_ROWS);
        for shelf in shelves(area, &[(top, top + size.height)], obstacles) {
            let left = wanted.x0.min(shelf.x1 - size.width).max(shelf.x0);
            let free = Rect::from_origin_size((left, top), size);
            let distance = |rect: Rect| (rect.center() - target).hypot2();
            let is_nearer = nearest.is_none_or(|nearest| distance(free) < distance(nearest));
            if shelf.width() >= size.width && is_nearer {
                nearest = Some(free);
            }
        }
    }
    nearest
}
