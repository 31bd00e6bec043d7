//! Tests that drive a relay's `Room` directly, with no socket, file or clock.

#[path = "../../../game/tests/rules/invariants.rs"]
mod invariants;
mod rules;
mod simulation;

use jigsvg_document::{Document, Text};
use jigsvg_game::{Board, Game, Rules, Session, shared_log_header};
use jigsvg_geometry::{Cells, Count, Cutter, Piece, Tabs};
use jigsvg_relay::{Log, Referee, Room};

/// Returns a scattered puzzle of 4×3 pieces, each 100 px wide.
fn puzzle(turns: u16, board: Board) -> Document {
    let (count, cells, tabs) = (Count::Grid { columns: 4, rows: 3 }, Cells::Grid, Tabs::Organic);
    let cutter =
        Cutter { count, cells, tabs, tab_size: 0.25, jitter: 0.5, seed: 0, figures: vec![] };
    let game = Game::new(cutter.cut(400, 300, None).unwrap(), Rules { turns, snap: 20.0, board });
    let mut document =
        Document::new(game, Text::default(), "id".into(), "j".into(), serde_json::json!({}));
    document.session.scatter(1, 1.5);
    document.session.forget_moves();
    document
}

/// An in-memory move log that can simulate a full disk.
#[derive(Clone)]
struct Disk {
    lines: String,
    is_full: bool,
}

impl Disk {
    fn new() -> Self {
        Self { lines: shared_log_header("id"), is_full: false }
    }
}

impl Log for Disk {
    fn append(&mut self, line: &str) -> std::io::Result<()> {
        if self.is_full {
            Err(std::io::ErrorKind::StorageFull.into())
        } else {
            self.lines.append(line)
        }
    }
}

/// Opens a room as the relay does, by replaying the log in `disk` on the puzzle `start`.
fn open(start: &Document, disk: Disk) -> Room<Disk> {
    Room::new(Referee::resume(start.clone(), &disk.lines).unwrap(), disk)
}

/// Turns the region of `piece` upright, and drops it so that the picture's origin lies at `to`, in
/// table coordinates.
fn drop_upright(game: &mut Session, piece: Piece, to: (f64, f64)) {
    let mut grab = game.grab(&[piece]);
    let region = game.game().region_of(piece).unwrap();
    grab.turn(-i32::from(region.pose().turn), (0.0, 0.0));
    let (x, y) = (grab.motion() * game.game().matrix(region)).apply(0.0, 0.0);
    grab.drag(to.0 - x, to.1 - y);
    game.drop(&grab).ok();
}
