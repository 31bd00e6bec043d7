//! A small puzzle for this crate's tests.

use jigsvg_game::{Board, Game, Rules};
use jigsvg_geometry::{Cells, Count, Cut, Cutter, Tabs};
use serde_json::json;

use crate::{Document, Text};

/// Returns a test cut of 3 × 2 square pieces, each 30 px a side and without tabs.
pub(crate) fn cut() -> Cut {
    let (count, cells, tabs) = (Count::Grid { columns: 3, rows: 2 }, Cells::Grid, Tabs::None);
    Cutter { count, cells, tabs, tab_size: 0.25, jitter: 0.0, seed: 0, figures: Vec::new() }
        .cut(90, 60, None)
        .unwrap()
}

/// Returns a six-piece test puzzle that has been scattered and then played for one move and 1,234
/// ms.
pub(crate) fn played() -> Document {
    let game = Game::new(cut(), Rules { turns: 12, snap: 2.0, board: Board::Free });
    let text = Text::default().title("Fish & <chips>");
    let mut document = Document::new(game, text, "id".into(), "j".into(), json!({"seed": "0"}));
    document.session.scatter(0, 1.5);
    let mut grab = document.session.grab(&[0]);
    grab.drag(1.5, 2.25);
    document.session.drop(&grab).unwrap();
    Document { milliseconds: 1234, ..document }
}
