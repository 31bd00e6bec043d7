//! Tests of the game's rules, through the crate's public interface.

mod board;
mod invariants;
mod losing;
mod moves;
mod peers;
mod random_play;
mod sharing;
mod view;

use jigsvg_game::{Board, Game, Pose, Rules, Session};
use jigsvg_geometry::{Cells, Count, Cutter, Piece, Tabs};

const SNAP: f64 = 20.0;

fn cutter(count: Count) -> Cutter {
    Cutter {
        count,
        cells: Cells::Grid,
        tabs: Tabs::Organic,
        tab_size: 0.27,
        jitter: 0.5,
        seed: 0,
        figures: Vec::new(),
    }
}

fn scattered(columns: u32, rows: u32, turns: u16) -> Session {
    let cutter = cutter(Count::Grid { columns, rows });
    let mut game = Session::new(Game::new(
        cutter.cut(columns * 100, rows * 100, None).unwrap(),
        Rules { turns, snap: SNAP, board: Board::Free },
    ));
    game.scatter(1, 1.5);
    game.forget_moves();
    game
}

fn pose(game: &Session, piece: Piece) -> Pose {
    game.game().region_of(piece).unwrap().pose()
}

/// Grabs the region containing `piece`, rotates it by `turn` steps, and drops it with its
/// translation at `to`. Returns one piece from each region that it joined.
fn put(game: &mut Session, piece: Piece, turn: u16, to: (f64, f64)) -> Vec<Piece> {
    let mut grab = game.grab(&[piece]);
    grab.turn(i32::from(turn) - i32::from(pose(game, piece).turn), (31.0, 17.0));
    let (x, y) =
        (grab.motion() * game.game().matrix(game.game().region_of(piece).unwrap())).apply(0.0, 0.0);
    grab.drag(to.0 - x, to.1 - y);
    game.drop(&grab).unwrap()
}

fn state(game: &Session) -> Vec<(Vec<Piece>, Pose)> {
    game.game().regions().iter().map(|region| (region.pieces(), region.pose())).collect()
}
