//! Packing boxes in rows around the free space for the picture.
//!
//! This is shelf packing, with the boxes kept in their order. The area is divided into rows that
//! the tallest box fits, and obstacles split each row into free stretches, the shelves. Boxes are
//! dealt to the shelves in proportion to their widths, so the last is as full as the first. If
//! some are left over, the area is widened a little and they are dealt again.
//!
//! Each box then has a slot of its own on its shelf. A scatter moves it at random only within that
//! slot, so no two boxes can overlap.

use jigsvg_geometry::Random;
use kurbo::{Point, Rect, Size};

use crate::rank::sort_by_rank;

/// A stored table can be of any size, and more rows than this would only take memory.
const MOST_ROWS: f64 = 20_000.0;

/// The share of its width by which an area that is too small grows on each side.
const WIDENING: f64 = 0.003;

/// This many widenings are enough for any table that has room for a row. After them, rows are added.
const MOST_WIDENINGS: u32 = 3000;

/// Boxes to lay out in order, row by row.
pub(crate) struct Packing {
    sizes: Vec<Size>,
    row_height: f64,
    /// The free space for the picture.
    hole: Rect,
    /// What rows must keep off, from left to right. The hole is among them.
    obstacles: Vec<Rect>,
}

impl Packing {
    /// Prepares to pack boxes of these `sizes`, clear of `hole`.
    pub fn new(sizes: Vec<Size>, hole: Rect) -> Self {
        Self {
            row_height: sizes.iter().fold(1.0, |tallest, size| size.height.max(tallest)),
            sizes,
            hole,
            obstacles: vec![hole],
        }
    }

    /// Keeps the boxes clear of `obstacles` too.
    pub fn keep_off(&mut self, obstacles: Vec<Rect>) {
        self.obstacles.extend(obstacles);
        sort_by_rank(&mut self.obstacles, |rect| [(rect.x0 * 256.0) as i64, 0, 0]);
    }

    /// The area around the hole in which the boxes appear largest in a window of this `aspect`.
    ///
    /// It tries every number of rows above and below the hole, each with the width that the
    /// remaining boxes then need to the hole's left and right.
    pub fn best_area(&self, aspect: f64) -> Rect {
        let (hole, length) = (self.hole, self.length());
        let typical = length / self.sizes.len() as f64;
        let beside = self.rows_beside();
        let area = |outer: u32| {
            let (above, below, outer) =
                (f64::from(outer / 2), f64::from(outer.div_ceil(2)), f64::from(outer));
            // Solves `length = outer * (hole.width() + 2 * flank) + beside * 2 * flank`.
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
        // Even a very low hole must leave the area room for one row.
        let shortfall = (self.row_height - self.hole.height()).max(0.0);
        area = area.union(self.hole + kurbo::Insets::new(0.0, 0.0, 0.0, shortfall));
        let mut widenings = 0;
        let filled = loop {
            if let Some(filled) = self.fill(&self.shelves(area)) {
                break filled;
            }
            widenings += 1;
            let taller = if widenings > MOST_WIDENINGS { self.row_height } else { 0.0 };
            area = area.inflate(WIDENING * area.width(), taller);
        };
        let mut centres = Vec::new();
        for (shelf, sizes) in filled {
            // The shelf's spare width is shared equally among its boxes.
            let slack = (shelf.width() - sizes.iter().map(|size| size.width).sum::<f64>())
                / sizes.len() as f64;
            let mut x = shelf.x0;
            for size in sizes {
                let mut wander = |room: f64| {
                    random.as_mut().map_or(0.0, |random| random.within(room.min(size.width) / 2.0))
                };
                let across = x + (size.width + slack) / 2.0 + wander(slack);
                let down = shelf.center().y + wander(shelf.height() - size.height);
                centres.push(Point::new(across, down));
                x += size.width + slack;
            }
        }
        (centres, area)
    }

    /// The width of all the boxes in one line.
    fn length(&self) -> f64 {
        self.sizes.iter().map(|size| size.width).sum()
    }

    /// How many rows fit beside the hole.
    fn rows_beside(&self) -> f64 {
        (self.hole.height() / self.row_height).floor()
    }

    /// The free stretches of each row, in reading order.
    fn shelves(&self, area: Rect) -> Vec<Rect> {
        let hole = self.hole;
        let mut shelves = Vec::new();
        // Rows are fitted above, beside and below the hole separately, so that none is lost by
        // straddling its top or bottom. An area too low for that is one band.
        let bands =
            match self.rows_beside() == 0.0 && area.height() < hole.height() + self.row_height {
                true => vec![(area.y0, area.y1)],
                false => vec![(area.y0, hole.y0), (hole.y0, hole.y1), (hole.y1, area.y1)],
            };
        for (top, bottom) in bands {
            // Here and below, 1e-6 keeps rounding from costing a row or blocking one.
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
            for next in rest {
                // A box may overrun the share by up to 70% of its width, so that few are left at the end.
                let fits = used + next.width <= shelf.width() && used + next.width * 0.3 < share;
                if !fits {
                    break;
                }
                count += 1;
                used += next.width;
            }
            filled.push((shelf, &rest[..count]));
            (rest, length, room) = (&rest[count..], length - used, room - shelf.width());
        }
        rest.is_empty().then_some(filled)
    }
}
