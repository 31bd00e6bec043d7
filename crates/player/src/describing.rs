//! What the shell is told of a game. `web/game/model.ts` has the same shapes.

use jigsvg_document::Bevel;
use jigsvg_game::Region;
use jigsvg_geometry::Piece;
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::engine::Engine;

#[derive(Serialize)]
struct Changes {
    gone: Vec<Piece>,
    regions: Vec<Described>,
}

#[derive(Serialize)]
struct Described {
    key: Piece,
    pieces: Vec<Piece>,
    depth: u32,
    turn: u16,
    transform: String,
    bounds: Rect,
    inner: bool,
    bevel: Bevel,
}

#[derive(Serialize)]
struct Rect {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

impl From<kurbo::Rect> for Rect {
    fn from(rect: kurbo::Rect) -> Self {
        Self { x: rect.x0, y: rect.y0, width: rect.width(), height: rect.height() }
    }
}

#[wasm_bindgen]
impl Engine {
    /// What never changes.
    pub fn about(&self) -> String {
        let game = &self.document.game;
        json!({
            "id": self.document.id(),
            "idPrefix": self.document.id_prefix(),
            "pieces": game.cut().piece_count(),
            "picture": Rect::from(game.cut().picture()),
            "shape": game.cut().shape().path_data(),
            "side": game.side(),
            "rules": game.rules(),
            "text": self.document.text,
        })
        .to_string()
    }

    /// What a move can change, apart from the regions.
    pub fn status(&self) -> String {
        let game = &self.document.game;
        json!({
            "table": game.table(),
            "clock": self.document.clock,
            "regions": game.region_count(),
            "solved": game.is_solved(),
            "unplayed": self.document.is_unplayed(),
            "canUndo": game.can_undo(),
            "canRedo": game.can_redo(),
        })
        .to_string()
    }

    /// The regions that have changed since the last call, and the keys of those that are gone.
    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&mut self) -> String {
        let mut keys = self.document.game.take_changed();
        if std::mem::take(&mut self.replaced) {
            keys.extend(0..self.document.game.cut().piece_count());
        }
        let live =
            |key: &Piece| self.document.game.region_of(*key).filter(|region| region.key() == *key);
        let changes = Changes {
            gone: keys.iter().copied().filter(|key| live(key).is_none()).collect(),
            regions: keys.iter().filter_map(live).map(|region| self.describe(region)).collect(),
        };
        serde_json::to_string(&changes).unwrap_or_default()
    }

    /// The path data of the region that holds `piece`.
    pub fn outline(&self, piece: Piece) -> String {
        let game = &self.document.game;
        game.region_of(piece)
            .map(|region| game.cut().outline(&region.pieces()).path_data())
            .unwrap_or_default()
    }

    #[wasm_bindgen(js_name = pieceOutline)]
    pub fn piece_outline(&self, piece: Piece) -> String {
        let cut = self.document.game.cut();
        if piece < cut.piece_count() { cut.piece_outline(piece).path_data() } else { String::new() }
    }

    /// The key of the region that holds `piece`.
    #[wasm_bindgen(js_name = keyOf)]
    pub fn key_of(&self, piece: Piece) -> Option<Piece> {
        self.document.game.region_of(piece).map(Region::key)
    }
}

impl Engine {
    fn describe(&self, region: &Region) -> Described {
        let game = &self.document.game;
        let matrix = game.matrix(region);
        Described {
            key: region.key(),
            pieces: region.pieces(),
            depth: region.depth(),
            turn: region.pose().turn,
            transform: matrix.to_string(),
            bounds: matrix.bounds(region.bounds()).into(),
            inner: self.is_inner(region),
            bevel: Bevel::of(game, region.pose()),
        }
    }
}
