//! Packing the pieces' bounding boxes in rows around the free space for the picture, called the
//! hole.
//!
//! This is shelf packing, with the boxes kept in order. The area is divided into rows that are tall
//! enough for ordinary boxes, and obstacles split each row into free stretches, the shelves. Boxes
//! are distributed to the shelves in proportion to the shelves' widths, so the last shelf is as
//! full as the first. If boxes are left over, the area is widened a little and the distribution is
//! repeated.
//!
//! A box that is much taller than the others, such as a figure's, would make every row tall. Such a
//! box is placed first, across several rows, and becomes an obstacle to the other boxes.
//!
//! Each box then has its own slot on its shelf. A scatter moves the box at random only within that
//! slot, so no two boxes can overlap.

use jigsvg_geometry::{Random, sort_by_rank};
use kurbo::{Point, Rect, Size};

/// The maximum number of rows of pieces in each band of the packing area: above, beside or below
/// the picture. The limit saves memory, since a saved game's table can have any size.
const MAX_ROWS: f64 = 20_000.0;

/// The fraction of its width by which the packing area grows on each side when the boxes do not
/// fit.
const WIDENING: f64 = 0.003;

/// The number of times that the packing area is widened before it is also made taller. This is
/// enough for any table that has room for one row.
const MAX_WIDENINGS: u32 = 3000;

/// The maximum number of times that a row is added to the packing area as an alternative to
/// widening it.
const MAX_ADDED_ROWS: u32 = 3;

/// A tolerance in pixels that stops rounding error from losing a row, or from making an adjacent
/// obstacle block a row.
const EPSILON: f64 = 1e-6;

/// The ratio to the median box height above which a box is too tall to set the row height. If no
/// box exceeds this ratio, the rows are tall enough for every box.
const OUTLIER_HEIGHT_RATIO: f64 = 1.5;
/// A box is packed across several rows if its height exceeds this multiple of the median box
/// height. The limit applies only if some box exceeds [`OUTLIER_HEIGHT_RATIO`] times the median.
const ROW_HEIGHT_RATIO: f64 = 1.27;

/// The y coordinates of the top and bottom of a row.
type Row = (f64, f64);

/// The input for packing boxes in order, row by row, around the picture and other obstacles.
pub(crate) struct Packing {
    /// The sizes of the boxes that fit in a single row, in order.
    sizes: Vec<Size>,
    /// The boxes that are too tall for a single row, each as its index among all the boxes and its
    /// size.
    tall: Vec<(usize, Size)>,
    row_height: f64,
    /// The rectangle that is kept free for the finished picture.
    hole: Rect,
    /// The rectangles that boxes must not overlap, sorted from left to right. They include the free
    /// space for the picture.
    obstacles: Vec<Rect>,
}

impl Packing {
    /// Prepares to pack boxes of the given `sizes` around `hole`, the free space for the picture.
    /// `sizes` must not be empty.
    pub fn new(mut sizes: Vec<Size>, hole: Rect) -> Self {
        let mut by_height = sizes.clone();
        sort_by_rank(&mut by_height, |size| [(size.height * 256.0) as i64, 0, 0]);
        let median = by_height[sizes.len() / 2].height;
        let is_even = sizes.iter().all(|size| size.height <= OUTLIER_HEIGHT_RATIO * median);
        let fits_row = |size: &Size| is_even || size.height <= ROW_HEIGHT_RATIO * median;
        let tall = sizes.iter().copied().enumerate().filter(|(_, size)| !fits_row(size)).collect();
        sizes.retain(fits_row);
        let row_height = sizes.iter().fold(1.0, |tallest, size| size.height.max(tallest));
        Self { sizes, tall, row_height, hole, obstacles: vec![hole] }
    }

    /// Adds `obstacles` to the rectangles that the packed boxes must not overlap.
    pub fn add_obstacles(&mut self, obstacles: Vec<Rect>) {
        self.obstacles.extend(obstacles);
        sort_from_left(&mut self.obstacles);
    }

    /// Returns the packing area, around the free space for the picture, that shows the boxes at the
    /// largest zoom in a window whose width over height is `aspect`.
    ///
    /// Every number of rows above and below the free space is tried, each with the width that the
    /// remaining boxes then need to its left and right.
    pub fn best_area(&self, aspect: f64) -> Rect {
        let (hole, typical) = (self.hole, self.length() / self.sizes.len() as f64);
        // In each row that it spans, a tall box also wastes about half the width of an ordinary
        // box.
        let taken =
            |size: &Size| (size.width + typical / 2.0) * (size.height / self.row_height).ceil();
        let length = self.length() + self.tall.iter().map(|(_, size)| taken(size)).sum::<f64>();
        let beside = self.rows_beside();
        let area = |outer: u32| {
            let (above, below, outer) =
                (f64::from(outer / 2), f64::from(outer.div_ceil(2)), f64::from(outer));
            // Solve `length = outer * (hole.width() + 2 * flank) + beside * 2 * flank` for `flank`,
            // the width on each side of the picture.
            let flank = ((length - outer * hole.width()) / (outer + beside) / 2.0).max(0.0);
            // The space beside the picture holds only whole pieces, so round its width up to a
            // multiple of the typical box width.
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

    /// Packs the boxes into `area`, and returns the centre of each box and the area, enlarged as
    /// far as was necessary. With `random`, the boxes get random offsets within their slots, and
    /// otherwise they are evenly spaced.
    pub fn pack(&self, mut area: Rect, mut random: Option<&mut Random>) -> (Vec<Point>, Rect) {
        // The area must be tall enough for one row, even if the picture is not.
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
                if widenings > MAX_WIDENINGS || is_too_low { self.row_height } else { 0.0 };
            area = area.inflate(WIDENING * area.width(), taller);
            // Tall boxes fragment the rows, so adding a row may take less area than widening
            // further.
            let is_row_cheaper = area.area() - narrow.area() > narrow.width() * self.row_height;
            if is_row_cheaper && !self.tall.is_empty() && added_rows < MAX_ADDED_ROWS {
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

    /// Returns a rectangle for each box that is too tall for one row, and adds these rectangles to
    /// `obstacles`. Returns `None` if a box does not fit.
    ///
    /// The boxes roughly keep their order: for example, a box that is a third of the way through
    /// the list is placed a third of the way through the rows' free space, in reading order.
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

    /// Returns the total width of the boxes that fit in a single row.
    fn length(&self) -> f64 {
        self.sizes.iter().map(|size| size.width).sum()
    }

    /// Returns the number of rows that fit beside the free space for the picture.
    fn rows_beside(&self) -> f64 {
        (self.hole.height() / self.row_height).floor()
    }

    /// Divides `area` into rows, and returns them from top to bottom.
    fn rows(&self, area: Rect) -> Vec<Row> {
        let hole = self.hole;
        let mut rows = Vec::new();
        // Rows are fitted separately above, beside and below the picture's space, so that no row is
        // lost by straddling its top or bottom. An area too low for that is treated as one band.
        let bands =
            match self.rows_beside() == 0.0 && area.height() < hole.height() + self.row_height {
                true => vec![(area.y0, area.y1)],
                false => vec![(area.y0, hole.y0), (hole.y0, hole.y1), (hole.y1, area.y1)],
            };
        for (top, bottom) in bands {
            let count = ((bottom - top) / self.row_height + EPSILON).floor().min(MAX_ROWS);
            let line = |row: u32| top + (bottom - top) * f64::from(row) / count;
            rows.extend((0..count as u32).map(|row| (line(row), line(row + 1))));
        }
        rows
    }

    /// Distributes the boxes in order among `shelves`, the free stretches of the rows, in
    /// proportion to the shelves' widths. Returns each shelf with its boxes, or `None` if boxes are
    /// left over.
    fn fill(&self, shelves: &[Rect]) -> Option<Vec<(Rect, &[Size])>> {
        let (mut rest, mut length) = (self.sizes.as_slice(), self.length());
        let mut room: f64 = shelves.iter().map(Rect::width).sum();
        let mut filled = Vec::new();
        for &shelf in shelves {
            let share = shelf.width() * length / room;
            let (mut count, mut used) = (0, 0.0);
            for next in rest {
                // A box may exceed the shelf's proportional share by up to 70% of the box's width,
                // so that few boxes are left at the end.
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

/// Sorts `obstacles` by their left sides, as [`shelves`] requires.
pub(crate) fn sort_from_left(obstacles: &mut Vec<Rect>) {
    sort_by_rank(obstacles, |rect| [(rect.x0 * 256.0) as i64, 0, 0]);
}

/// Returns the shelves: the stretches of each row of `area` that `obstacles` leave free, in reading
/// order.
pub(crate) fn shelves(area: Rect, rows: &[Row], obstacles: &[Rect]) -> Vec<Rect> {
    let mut shelves = Vec::new();
    for &(y0, y1) in rows {
        let mut x = area.x0;
        for obstacle in
            obstacles.iter().filter(|rect| rect.y0 < y1 - EPSILON && rect.y1 > y0 + EPSILON)
        {
            shelves.push(Rect::new(x, y0, obstacle.x0.min(area.x1), y1));
            x = x.max(obstacle.x1);
        }
        shelves.push(Rect::new(x, y0, area.x1, y1));
    }
    shelves.retain(|shelf| shelf.width() > 0.0);
    shelves
}
