//! Packing boxes in rows around the free space for the picture.
//!
//! This is shelf packing, with the boxes kept in their order. The area is divided into rows that
//! the usual boxes fit, and obstacles split each row into free stretches, the shelves. Boxes are
//! dealt to the shelves in proportion to their widths, so the last is as full as the first. If
//! some are left over, the area is widened a little and they are dealt again.
//!
//! A box that is much taller than the others, such as a figure's, would make every row tall. So it
//! is placed first, across several rows, and is an obstacle to the rest.
//!
//! Each box then has a slot of its own on its shelf. A scatter moves it at random only within that
//! slot, so no two boxes can overlap.

use jigsvg_geometry::{Random, sort_by_rank};
use kurbo::{Point, Rect, Size};

/// A stored table can be of any size, and more rows than this would only take memory.
const MOST_ROWS: f64 = 20_000.0;

/// The share of its width by which an area that is too small grows on each side.
const WIDENING: f64 = 0.003;

/// This many widenings are enough for any table that has room for a row. After them, rows are added.
const MOST_WIDENINGS: u32 = 3000;

/// How often a row is tried in place of widening.
const MOST_ADDED_ROWS: u32 = 3;

/// Keeps rounding from costing a row or blocking one.
const ROUNDING: f64 = 1e-6;

/// Rows fit every box, unless one is taller than the median by the first of these factors. They
/// then fit those within the second.
const OUTSIZE: f64 = 1.5;
const USUAL_SIZE: f64 = 1.27;

/// A row's top and bottom.
type Row = (f64, f64);

/// Boxes to lay out in order, row by row.
pub(crate) struct Packing {
    /// The boxes that fit a row.
    sizes: Vec<Size>,
    /// The others, each with its index among all the boxes.
    tall: Vec<(usize, Size)>,
    row_height: f64,
    /// The free space for the picture.
    hole: Rect,
    /// What rows must keep off, from left to right. The hole is among them.
    obstacles: Vec<Rect>,
}

impl Packing {
    /// Prepares to pack boxes of these `sizes`, of which there is at least one, clear of `hole`.
    pub fn new(mut sizes: Vec<Size>, hole: Rect) -> Self {
        let mut by_height = sizes.clone();
        sort_by_rank(&mut by_height, |size| [(size.height * 256.0) as i64, 0, 0]);
        let median = by_height[sizes.len() / 2].height;
        let is_even = sizes.iter().all(|size| size.height <= OUTSIZE * median);
        let fits_row = |size: &Size| is_even || size.height <= USUAL_SIZE * median;
        let tall = sizes.iter().copied().enumerate().filter(|(_, size)| !fits_row(size)).collect();
        sizes.retain(fits_row);
        let row_height = sizes.iter().fold(1.0, |tallest, size| size.height.max(tallest));
        Self { sizes, tall, row_height, hole, obstacles: vec![hole] }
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
        let (hole, typical) = (self.hole, self.length() / self.sizes.len() as f64);
        // In each row that it crosses, a tall box also wastes about half of a usual one.
        let taken =
            |size: &Size| (size.width + typical / 2.0) * (size.height / self.row_height).ceil();
        let length = self.length() + self.tall.iter().map(|(_, size)| taken(size)).sum::<f64>();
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
        let (mut widenings, mut narrow, mut added_rows) = (0, area, 0);
        let (slots, filled) = loop {
            let (rows, mut obstacles) = (self.rows(area), self.obstacles.clone());
            if let Some(slots) = self.place_tall(area, &rows, &mut obstacles)
                && let Some(filled) = self.fill(&shelves(area, &rows, &obstacles))
            {
                break (slots, filled);
            }
            widenings += 1;
            let height = area.y1 - rows.first().map_or(area.y0, |row| row.0);
            let is_too_low = self.tall.iter().any(|(_, size)| size.height > height);
            let taller =
                if widenings > MOST_WIDENINGS || is_too_low { self.row_height } else { 0.0 };
            area = area.inflate(WIDENING * area.width(), taller);
            // Tall boxes break up the shelves, so that width may help less than another row would.
            let is_row_cheaper = area.area() - narrow.area() > narrow.width() * self.row_height;
            if is_row_cheaper && !self.tall.is_empty() && added_rows < MOST_ADDED_ROWS {
                narrow.y1 += self.row_height;
                (area, added_rows) = (narrow, added_rows + 1);
            }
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
        for (&(index, _), slot) in self.tall.iter().zip(slots) {
            centres.insert(index, slot.center());
        }
        (centres, area)
    }

    /// A slot for each tall box, which also joins `obstacles`. Gives `None` if one finds no room.
    ///
    /// Each aims as far along the shelves as it is along the boxes, so the order is roughly kept.
    fn place_tall(&self, area: Rect, rows: &[Row], obstacles: &mut Vec<Rect>) -> Option<Vec<Rect>> {
        let shelves = shelves(area, rows, obstacles);
        let room: f64 = shelves.iter().map(Rect::width).sum();
        let mut slots = Vec::new();
        for &(index, size) in &self.tall {
            let mut ahead =
                room * (index as f64 + 0.5) / (self.sizes.len() + self.tall.len()) as f64;
            let shelf = shelves.iter().find(|shelf| {
                ahead -= shelf.width();
                ahead <= 0.0
            })?;
            let slot_from = |&(top, _): &Row| {
                let last = rows.iter().find(|row| row.1 >= top + size.height);
                let bottom = last.map_or(area.y1, |row| row.1);
                let free = self::shelves(area, &[(top, bottom)], obstacles).into_iter();
                let aim = shelf.x1 + ahead - size.width / 2.0;
                let starts = free
                    .filter(|free| free.width() >= size.width && free.height() >= size.height)
                    .map(|free| aim.min(free.x1 - size.width).max(free.x0));
                let x = starts.min_by(|a, b| (a - aim).abs().total_cmp(&(b - aim).abs()))?;
                Some(Rect::new(x, top, x + size.width, bottom))
            };
            let (above, below) = rows.split_at(rows.partition_point(|row| row.0 < shelf.y0));
            let slot = below.iter().chain(above.iter().rev()).find_map(slot_from)?;
            obstacles.insert(obstacles.partition_point(|rect| rect.x0 < slot.x0), slot);
            slots.push(slot);
        }
        Some(slots)
    }

    /// The width of the boxes that fit a row, in one line.
    fn length(&self) -> f64 {
        self.sizes.iter().map(|size| size.width).sum()
    }

    /// How many rows fit beside the hole.
    fn rows_beside(&self) -> f64 {
        (self.hole.height() / self.row_height).floor()
    }

    /// The rows of `area`, from the top.
    fn rows(&self, area: Rect) -> Vec<Row> {
        let hole = self.hole;
        let mut rows = Vec::new();
        // Rows are fitted above, beside and below the hole separately, so that none is lost by
        // straddling its top or bottom. An area too low for that is one band.
        let bands =
            match self.rows_beside() == 0.0 && area.height() < hole.height() + self.row_height {
                true => vec![(area.y0, area.y1)],
                false => vec![(area.y0, hole.y0), (hole.y0, hole.y1), (hole.y1, area.y1)],
            };
        for (top, bottom) in bands {
            let count = ((bottom - top) / self.row_height + ROUNDING).floor().min(MOST_ROWS);
            let line = |row: u32| top + (bottom - top) * f64::from(row) / count;
            rows.extend((0..count as u32).map(|row| (line(row), line(row + 1))));
        }
        rows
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

/// The stretches of each row that `obstacles` leave free, in reading order.
fn shelves(area: Rect, rows: &[Row], obstacles: &[Rect]) -> Vec<Rect> {
    let mut shelves = Vec::new();
    for &(y0, y1) in rows {
        let mut x = area.x0;
        for obstacle in
            obstacles.iter().filter(|rect| rect.y0 < y1 - ROUNDING && rect.y1 > y0 + ROUNDING)
        {
            shelves.push(Rect::new(x, y0, obstacle.x0.min(area.x1), y1));
            x = x.max(obstacle.x1);
        }
        shelves.push(Rect::new(x, y0, area.x1, y1));
    }
    shelves.retain(|shelf| shelf.width() > 0.0);
    shelves
}
