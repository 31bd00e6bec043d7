//! Chooses the positions of a poster's loose pieces.
//!
//! The method is Mitchell's best-candidate sampling. For each piece, random positions are tried
//! until a few are found where it overlaps nothing, and the one furthest from other pieces is used.
//! That spreads the pieces evenly but in no pattern. A coarse occupancy grid makes the cost of a
//! try independent of the number of pieces. A piece with no free position is left out, as if it lay
//! outside the poster.

use jigsvg_geometry::{Cut, Matrix, Piece, Random, fill_path};
use kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::{Frame, point_in};

/// The maximum number of random positions that are tried for each loose piece.
const TRIES: u32 = 300;

/// The number of free candidate positions among which a loose piece's position is chosen.
const CHOICES: usize = 3;

/// The number of most recently placed pieces that a new piece keeps its distance from. Among more
/// pieces than this, a cluster does not stand out.
const RECENT_PIECES: usize = 64;

/// The distance, in piece sides, that a loose piece's first candidate position keeps from the
/// boundary of the allowed area.
const INSET: f64 = 0.5;

/// The maximum rotation of a loose piece in either direction, in degrees.
const MAX_TURN: f64 = 40.0;

/// The rotation, in degrees, of the one loose piece that a poster shows about to be put in place.
const NEXT_TURN: f64 = 9.0;

/// The minimum and maximum distance, in piece sides, between the piece that a poster shows about to
/// be put in place and its solved position.
const NEXT_DISTANCE: (f64, f64) = (0.08, 1.2);

/// The fraction of a poster's loose pieces that lie inside the unassembled part of the puzzle's
/// shape.
const FRACTION_INSIDE: f64 = 0.09;

/// The distance, in piece sides, by which the loose pieces around the puzzle may overlap its shape.
const RIM: f64 = 0.6;

/// The distance, in piece sides, by which a loose piece's centre may lie outside the poster.
const OVERHANG: f64 = 0.1;

/// The maximum distance of a loose piece from the puzzle's bounding box, as a fraction of that
/// box's mean side. A very long poster would otherwise spread the pieces too thinly.
const MAX_DISTANCE: f64 = 1.0;

/// The resolution of the occupancy grid: the number of cells along a piece's side.
const CELLS_IN_PIECE: f64 = 16.0;

/// The column and row of a cell in the occupancy grid. Cell `(0, 0)` starts at the picture's top
/// left corner.
type Cell = (i64, i64);

/// Scatters the pieces that are not in `assembled` over a poster, without overlaps. Returns each
/// piece for which there is room, with its transform from the picture to the table.
pub(super) fn around(
    assembled: &[Piece],
    cut: &Cut,
    frame: Frame,
    random: &mut Random,
) -> Vec<(Piece, Matrix)> {
    let Frame { view, space, piece_side } = frame;
    let (overhang, reach) = (OVERHANG * piece_side, MAX_DISTANCE * space.area().sqrt());
    let table = view.inflate(overhang, overhang).intersect(space.inflate(reach, reach));
    let mut grid =
        OccupancyGrid::new(table.inflate(piece_side, piece_side), piece_side / CELLS_IN_PIECE);
    grid.take(grid.cells_under(&cut.outline(assembled).path()));

    let is_assembled = |piece: &Piece| assembled.binary_search(piece).is_ok();
    let mut waiting: Vec<_> = (0..cut.piece_count()).filter(|piece| !is_assembled(piece)).collect();
    random.shuffle(&mut waiting);
    let mut loose = Vec::new();

    // Lay one piece askew near its solved position, as if it were about to be placed. In a tiny
    // puzzle it is the only loose piece to show.
    let fits_on = |&piece: &Piece| cut.joinable(piece).iter().any(is_assembled);
    let next = waiting.swap_remove(waiting.iter().position(fits_on).unwrap_or(0));
    let (least, most) = NEXT_DISTANCE;
    let spots = (0..TRIES).map(|tried| {
        let distance = least + (most - least) * f64::from(tried) / f64::from(TRIES);
        let offset = Matrix::rotate(random.within(180.0)) * Point::new(distance * piece_side, 0.0);
        cut.bounds(next).center() + offset.to_vec2()
    });
    loose.extend(grid.place(cut, next, NEXT_TURN, spots, 1));

    let (inside, outside) = waiting.split_at((FRACTION_INSIDE * waiting.len() as f64) as usize);
    let shape = cut.shape().path();
    for &piece in inside {
        let degrees = random.within(MAX_TURN);
        let spots = spots_in(space, piece_side, random).filter(|&spot| shape.contains(spot));
        loose.extend(grid.place(cut, piece, degrees, spots, CHOICES));
    }
    // Keep the remaining pieces out of the puzzle's shape, so that it still looks empty. The
    // shape's rim stays available, since large pieces have no room unless they overlap it.
    grid.take_inside(&shape, RIM * piece_side);
    for &piece in outside {
        let degrees = random.within(MAX_TURN);
        loose.extend(grid.place(cut, piece, degrees, spots_in(table, piece_side, random), CHOICES));
    }
    loose
}

/// Returns random candidate positions for a piece in `area`. The earlier candidates keep further
/// from the area's boundary, so that a piece is fully visible if there is room.
fn spots_in(area: Rect, piece_side: f64, random: &mut Random) -> impl Iterator<Item = Point> {
    (0..TRIES).map(move |tried| {
        let inset = INSET * piece_side * f64::from(TRIES - tried) / f64::from(TRIES);
        point_in(area.inflate(-inset, -inset), random)
    })
}

/// A coarse grid that records which parts of the table are covered by pieces. Cells outside the
/// grid always count as free.
struct OccupancyGrid {
    cell_side: f64,
    /// The range of columns and rows that the grid covers, in cells.
    area: Rect,
    /// Whether each cell of the grid is occupied, in row-major order.
    taken: Vec<bool>,
    /// The centre of each piece placed so far, in grid cells.
    centres: Vec<Point>,
}

impl OccupancyGrid {
    fn new(table: Rect, cell_side: f64) -> Self {
        let area = table.scale_from_origin(1.0 / cell_side).expand();
        Self { cell_side, area, taken: vec![false; area.area() as usize], centres: Vec::new() }
    }

    /// Places `piece`, rotated by `degrees`, at whichever of the first `choices` free `spots` is
    /// furthest from other pieces, and marks its cells as occupied. Returns the piece and its
    /// transform, or `None` if no spot is free.
    fn place(
        &mut self,
        cut: &Cut,
        piece: Piece,
        degrees: f64,
        spots: impl Iterator<Item = Point>,
        choices: usize,
    ) -> Option<(Piece, Matrix)> {
        let centre = cut.bounds(piece).center();
        let turned = Matrix::rotate(degrees) * Matrix::translate(-centre.x, -centre.y);
        let cells = self.cells_under(&(Affine::from(turned) * cut.piece_outline(piece).path()));
        let cells_at = |spot: Point| {
            cells.iter().map(move |&(column, row)| (column + spot.x as i64, row + spot.y as i64))
        };
        // Round each position to whole cells, so that the piece is rasterised only once.
        let spots = spots.map(|spot| (spot.to_vec2() / self.cell_side).round().to_point());
        let free = spots.filter(|&spot| !cells_at(spot).any(|cell| self.is_taken(cell)));
        let spot = free
            .take(choices)
            .max_by(|&a, &b| self.clearance_at(a).total_cmp(&self.clearance_at(b)))?;
        self.take(cells_at(spot));
        self.centres.push(spot);
        Some((piece, Matrix::translate(spot.x * self.cell_side, spot.y * self.cell_side) * turned))
    }

    /// Returns the squared distance, in grid cells, from `spot` to the nearest of the most recently
    /// placed pieces.
    fn clearance_at(&self, spot: Point) -> f64 {
        let recent = self.centres.iter().rev().take(RECENT_PIECES);
        recent.map(|centre| centre.distance_squared(spot)).fold(f64::INFINITY, f64::min)
    }

    /// Returns the grid cells that the shape `outline` covers wholly or partly.
    fn cells_under(&self, outline: &BezPath) -> Vec<Cell> {
        let outline = Affine::scale(1.0 / self.cell_side) * outline;
        let area = outline.bounding_box().expand();
        let columns = area.width() as i64;
        let covered = (0..).zip(fill_path(&outline, area)).filter(|&(_, alpha)| alpha > 0);
        let cell =
            |index: i64| (area.x0 as i64 + index % columns, area.y0 as i64 + index / columns);
        covered.map(|(index, _)| cell(index)).collect()
    }

    fn take(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            if let Some(index) = self.index(cell) {
                self.taken[index] = true;
            }
        }
    }

    /// Marks as occupied the grid cells under `outline`, after shrinking it about its centre by
    /// `rim` on each side.
    fn take_inside(&mut self, outline: &BezPath, rim: f64) {
        let bounds = outline.bounding_box();
        let share = |length: f64| (1.0 - 2.0 * rim / length).max(0.0);
        let shrink = Affine::scale_non_uniform(share(bounds.width()), share(bounds.height()));
        let middle = bounds.center().to_vec2();
        let shrunk = shrink.pre_translate(-middle).then_translate(middle) * outline;
        self.take(self.cells_under(&shrunk));
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.taken[index])
    }

    fn index(&self, (column, row): Cell) -> Option<usize> {
        let (x, y) = (column - self.area.x0 as i64, row - self.area.y0 as i64);
        let (columns, rows) = (self.area.width() as i64, self.area.height() as i64);
        ((0..columns).contains(&x) && (0..rows).contains(&y)).then(|| (y * columns + x) as usize)
    }
}
