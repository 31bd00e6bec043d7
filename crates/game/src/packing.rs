//! Packing boxes in rows around the free space for the picture.

use jigsvg_geometry::Random;
use kurbo::{Point, Rect, Size};

/// A stored table can be of any size, and more rows than this would only take memory.
const MOST_ROWS: f64 = 20_000.0;

/// Widening by 0.3% this many times is enough for any table that has room for a row.
const MOST_WIDENINGS: u32 = 3000;

/// Boxes to lay out in order, row by row.
pub(crate) struct Packing {
    sizes: Vec<Size>,
    row_height: f64,
    /// The free space.
    hole: Rect,
    /// What rows must keep off, from left to right. The hole is among them.
    obstacles: Vec<Rect>,
}

impl Packing {
    pub fn new(sizes: Vec<Size>, hole: Rect, mut obstacles: Vec<Rect>) -> Self {
        obstacles.push(hole);
        obstacles.sort_by(|a, b| a.x0.total_cmp(&b.x0));
        Self {
            row_height: sizes.iter().fold(1.0, |tallest, size| size.height.max(tallest)),
            sizes,
            hole,
            obstacles,
        }
    }

    /// The area around the hole in which the boxes appear largest in a window of this `aspect`.
    pub fn best_area(&self, aspect: f64) -> Rect {
        let (hole, length) = (self.hole, self.length());
        let typical = length / self.sizes.len() as f64;
        let beside = self.rows_beside();
        let area = |outer: u32| {
            let (above, below, outer) =
                (f64::from(outer / 2), f64::from(outer.div_ceil(2)), f64::from(outer));
            let flank = ((length - outer * hole.width()) / (outer + beside) / 2.0).max(0.0);
            // A flank holds whole pieces, so a narrow one is no use.
            let flank = if flank > 0.0 && beside > 0.0 {
                (flank / typical).ceil() * typical
            } else {
                flank
            };
            hole + kurbo::Insets::new(
                flank,
                above * self.row_height,
                flank,
                below * self.row_height,
            )
        };
        let needed_height = |area: &Rect| area.height().max(area.width() / aspect);
        let areas = (u32::from(beside == 0.0)..=self.sizes.len() as u32).map(area);
        areas.min_by(|a, b| needed_height(a).total_cmp(&needed_height(b))).unwrap_or(hole)
    }

    /// The centre of each box, and `area` widened as far as they needed. With `random` they lie
    /// loosely, and without it evenly.
    pub fn pack(&self, mut area: Rect, mut random: Option<&mut Random>) -> (Vec<Point>, Rect) {
        area = area.union(
            self.hole
                + kurbo::Insets::new(
                    0.0,
                    0.0,
                    0.0,
                    (self.row_height - self.hole.height()).max(0.0),
                ),
        );
        let mut widenings = 0;
        let filled = loop {
            if let Some(filled) = self.fill(&self.shelves(area)) {
                break filled;
            }
            widenings += 1;
            area = area.inflate(
                0.003 * area.width(),
                if widenings > MOST_WIDENINGS { self.row_height } else { 0.0 },
            );
        };
        let mut centres = Vec::new();
        for (shelf, sizes) in filled {
            let slack = (shelf.width() - sizes.iter().map(|size| size.width).sum::<f64>())
                / sizes.len() as f64;
            let mut x = shelf.x0;
            for size in sizes {
                let mut wander = |room: f64| {
                    random.as_mut().map_or(0.0, |random| random.within(room.min(size.width) / 2.0))
                };
                let across = x + (size.width + slack) / 2.0 + wander(slack);
                centres.push(Point::new(
                    across,
                    shelf.center().y + wander(shelf.height() - size.height),
                ));
                x += size.width + slack;
            }
        }
        (centres, area)
    }

    fn length(&self) -> f64 {
        self.sizes.iter().map(|size| size.width).sum()
    }

    fn rows_beside(&self) -> f64 {
        (self.hole.height() / self.row_height).floor()
    }

    /// The free stretches of each row, in reading order.
    fn shelves(&self, area: Rect) -> Vec<Rect> {
        let hole = self.hole;
        let mut shelves = Vec::new();
        let bands =
            match self.rows_beside() == 0.0 && area.height() < hole.height() + self.row_height {
                true => vec![(area.y0, area.y1)],
                false => vec![(area.y0, hole.y0), (hole.y0, hole.y1), (hole.y1, area.y1)],
            };
        for (top, bottom) in bands {
            let rows = ((bottom - top) / self.row_height + 1e-6).floor().min(MOST_ROWS);
            for row in (0..rows as u32).map(f64::from) {
                let (y0, y1) =
                    (top + (bottom - top) * row / rows, top + (bottom - top) * (row + 1.0) / rows);
                let mut x = area.x0;
                for obstacle in
                    self.obstacles.iter().filter(|rect| rect.y0 < y1 - 1e-6 && rect.y1 > y0 + 1e-6)
                {
                    shelves.push(Rect::new(x, y0, obstacle.x0.min(area.x1), y1));
                    x = x.max(obstacle.x1);
                }
                shelves.push(Rect::new(x, y0, area.x1, y1));
            }
        }
        shelves.retain(|shelf| shelf.width() > 0.0);
        shelves
    }

    /// Deals the boxes to the shelves, each about its share, or gives `None` if some are left over.
    fn fill(&self, shelves: &[Rect]) -> Option<Vec<(Rect, &[Size])>> {
        let (mut rest, mut length) = (self.sizes.as_slice(), self.length());
        let mut room: f64 = shelves.iter().map(Rect::width).sum();
        let mut filled = Vec::new();
        for &shelf in shelves {
            let share = shelf.width() * length / room;
            let (mut count, mut used) = (0, 0.0);
            while rest.get(count).is_some_and(|next| {
                used + next.width <= shelf.width() && used + next.width * 0.3 < share
            }) {
                (count, used) = (count + 1, used + rest[count].width);
            }
            filled.push((shelf, &rest[..count]));
            (rest, length, room) = (&rest[count..], length - used, room - shelf.width());
        }
        rest.is_empty().then_some(filled)
    }
}
