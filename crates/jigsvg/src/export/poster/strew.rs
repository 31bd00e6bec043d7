//! Where a poster's loose pieces lie.
//!
//! They are laid by Mitchell's best-candidate sampling. A piece tries random spots until it has a
//! few where it touches nothing, and takes the one furthest from other pieces. That spreads them
//! evenly but in no pattern. A coarse grid records what is taken, so a try costs the same however
//! many pieces lie there. A piece that finds no room is left out, as if it lay beyond the frame.

use jigsvg_geometry::{Cut, Matrix, Piece, Random, fill_path};
use kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::{Frame, point_in};

/// How many spots a piece tries.
const TRIES: u32 = 300;

/// How many free spots it chooses among.
const CHOICES: usize = 3;

/// How many pieces it keeps its distance from. Among more than these, a clump does not stand out.
const RECENT: usize = 64;

/// How far its first try keeps from the edge, in pieces.
const INSET: f64 = 0.5;

/// The most that a piece is turned either way, in degrees.
const MOST_TURN: f64 = 40.0;

/// How far the piece that is about to be put in place is turned, in degrees.
const NEXT_TURN: f64 = 9.0;

/// The least and the most that this piece lies from its place, in pieces.
const NEXT_DISTANCE: (f64, f64) = (0.08, 1.2);

/// The share of the loose pieces that lie over the empty part of the space.
const SHARE_INSIDE: f64 = 0.09;

/// How far the others may reach into the space, in pieces.
const RIM: f64 = 0.6;

/// How far beyond the view a piece's centre may lie, in pieces.
const OVERHANG: f64 = 0.1;

/// How far from the space pieces lie at most, as a share of its mean side. A very long poster would
/// otherwise spread them too thin.
const REACH: f64 = 1.0;

/// The grid's cells along a piece's side.
const CELLS_IN_PIECE: f64 = 16.0;

/// A column and a row of the grid. The cell `(0, 0)` starts at the picture's corner.
type Cell = (i64, i64);

/// The pieces that are not `assembled` and find room, each with its matrix.
pub(super) fn around(
    assembled: &[Piece],
    cut: &Cut,
    frame: Frame,
    random: &mut Random,
) -> Vec<(Piece, Matrix)> {
    let Frame { view, space, piece_side } = frame;
    let (overhang, reach) = (OVERHANG * piece_side, REACH * space.area().sqrt());
    let table = view.inflate(overhang, overhang).intersect(space.inflate(reach, reach));
    let mut grid = Grid::new(table.inflate(piece_side, piece_side), piece_side / CELLS_IN_PIECE);
    grid.take(grid.cells_under(&cut.outline(assembled).path()));

    let is_assembled = |piece: &Piece| assembled.binary_search(piece).is_ok();
    let mut waiting: Vec<_> = (0..cut.piece_count()).filter(|piece| !is_assembled(piece)).collect();
    random.shuffle(&mut waiting);
    let mut loose = Vec::new();

    // One piece lies askew by its place, as if it were next. A tiny puzzle has no other to show.
    let fits_on = |&piece: &Piece| cut.neighbours(piece).iter().any(is_assembled);
    let next = waiting.swap_remove(waiting.iter().position(fits_on).unwrap_or(0));
    let (least, most) = NEXT_DISTANCE;
    let spots = (0..TRIES).map(|tried| {
        let distance = least + (most - least) * f64::from(tried) / f64::from(TRIES);
        let offset = Matrix::rotate(random.within(180.0)) * Point::new(distance * piece_side, 0.0);
        cut.bounds(next).center() + offset.to_vec2()
    });
    loose.extend(grid.lay(cut, next, NEXT_TURN, spots, 1));

    let (inside, outside) = waiting.split_at((SHARE_INSIDE * waiting.len() as f64) as usize);
    let shape = cut.shape().path();
    for &piece in inside {
        let degrees = random.within(MOST_TURN);
        let spots = spots_in(space, piece_side, random).filter(|&spot| shape.contains(spot));
        loose.extend(grid.lay(cut, piece, degrees, spots, CHOICES));
    }
    // The others keep out of the space, or it would no longer look empty. Its rim is left free,
    // since large pieces have no room unless they reach over it.
    grid.take_inside(&shape, RIM * piece_side);
    for &piece in outside {
        let degrees = random.within(MOST_TURN);
        loose.extend(grid.lay(cut, piece, degrees, spots_in(table, piece_side, random), CHOICES));
    }
    loose
}

/// A piece's tries in `area`. The first keep clear of its edge, so a piece that has room shows well.
fn spots_in(area: Rect, piece_side: f64, random: &mut Random) -> impl Iterator<Item = Point> {
    (0..TRIES).map(move |tried| {
        let inset = INSET * piece_side * f64::from(TRIES - tried) / f64::from(TRIES);
        point_in(area.inflate(-inset, -inset), random)
    })
}

/// Which cells of the table are taken. Those beyond the grid are always free.
struct Grid {
    cell_side: f64,
    /// The columns and rows that it has.
    area: Rect,
    /// Row by row.
    taken: Vec<bool>,
    /// The centre of each piece that was laid, in cells.
    centres: Vec<Point>,
}

impl Grid {
    fn new(table: Rect, cell_side: f64) -> Self {
        let area = table.scale_from_origin(1.0 / cell_side).expand();
        Self { cell_side, area, taken: vec![false; area.area() as usize], centres: Vec::new() }
    }

    /// Lays `piece`, turned by `degrees`, on the best of the first `choices` spots that are free.
    fn lay(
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
        // A piece moves by whole cells, so that its own are worked out only once.
        let spots = spots.map(|spot| (spot.to_vec2() / self.cell_side).round().to_point());
        let free = spots.filter(|&spot| !cells_at(spot).any(|cell| self.is_taken(cell)));
        let spot =
            free.take(choices).max_by(|&a, &b| self.room_at(a).total_cmp(&self.room_at(b)))?;
        self.take(cells_at(spot));
        self.centres.push(spot);
        Some((piece, Matrix::translate(spot.x * self.cell_side, spot.y * self.cell_side) * turned))
    }

    /// The squared distance from `spot` to the nearest of the pieces that were laid last.
    fn room_at(&self, spot: Point) -> f64 {
        let recent = self.centres.iter().rev().take(RECENT);
        recent.map(|centre| centre.distance_squared(spot)).fold(f64::INFINITY, f64::min)
    }

    /// The cells that `outline` covers any part of.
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

    /// Takes the cells under `outline`, shrunk about its middle by `rim` on each side.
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
