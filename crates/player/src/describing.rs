//! The engine's methods that report the game's state and geometry to the TypeScript.

use jigsvg_game::{Grab, Region, TrayState};
use jigsvg_geometry::Piece;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::model::{self, Changes, PuzzleInfo, Status};

#[wasm_bindgen]
impl Engine {
    pub fn about(&self) -> Result<Ts<PuzzleInfo>, JsError> {
        let game = self.document.game();
        let about = PuzzleInfo {
            id: self.document.id().to_owned(),
            id_prefix: self.document.id_prefix().to_owned(),
            pieces: game.cut().piece_count(),
            names: game.cut().names().to_vec(),
            has_word: self.document.has_word(),
            picture: game.cut().picture().into(),
            shape: game.cut().shape().path_data(),
            side: game.side(),
            rules: game.rules(),
            look: self.document.look.clone(),
            translation: self.document.translation.clone(),
            text: self.document.text.clone(),
        };
        Ok(about.into_ts()?)
    }

    pub fn status(&self) -> Result<Ts<Status>, JsError> {
        let (game, session) = (self.document.game(), &self.document.session);
        let status = Status {
            table: game.table(),
            milliseconds: self.document.milliseconds,
            moves: game.move_count(),
            hints: self.document.hints,
            guided: self.document.guided,
            progress: game.progress(),
            solved: game.is_solved(),
            unplayed: session.is_unplayed(),
            can_undo: session.can_undo(),
            can_redo: session.can_redo(),
            shared: session.is_shared(),
            waiting: session.unconfirmed().len(),
            refusals: session.refusals(),
            sequence: session.sequence(),
            edges_only: session.view().edges_only,
            tray_dismissed: session.tray().state == TrayState::Dismissed,
            lifted: self.grab.as_ref().and_then(Grab::lifted),
        };
        Ok(status.into_ts()?)
    }

    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&mut self) -> Result<Ts<Changes>, JsError> {
        let keys = self.document.session.take_changed();
        let live = |key: &Piece| {
            self.document.game().region_of(*key).filter(|region| region.key() == *key)
        };
        let changes = Changes {
            gone: keys.iter().copied().filter(|key| live(key).is_none()).collect(),
            regions: keys.iter().filter_map(live).map(|region| self.describe(region)).collect(),
        };
        Ok(changes.into_ts()?)
    }

    /// Returns the outline of the region that contains `piece`, as SVG path data in picture
    /// coordinates. The string is empty if there is no such piece.
    pub fn outline(&self, piece: Piece) -> String {
        let game = self.document.game();
        game.region_of(piece)
            .map(|region| game.cut().outline(&region.pieces()).path_data())
            .unwrap_or_default()
    }

    #[wasm_bindgen(js_name = pieceOutline)]
    pub fn piece_outline(&self, piece: Piece) -> String {
        let cut = self.document.game().cut();
        if piece < cut.piece_count() { cut.piece_outline(piece).path_data() } else { String::new() }
    }

    /// Returns the x and y of the middle of the largest part of `piece`, in picture coordinates.
    /// The list is empty if there is no such piece.
    #[wasm_bindgen(js_name = pieceMiddle)]
    pub fn piece_middle(&self, piece: Piece) -> Vec<f64> {
        let cut = self.document.game().cut();
        let middle = (piece < cut.piece_count()).then(|| cut.middle(piece));
        middle.map(|at| vec![at.x, at.y]).unwrap_or_default()
    }

    /// Returns each piece's bounding box in picture coordinates, as a flat list of four numbers per
    /// piece: x, y, width and height.
    #[wasm_bindgen(js_name = pieceBoxes)]
    pub fn piece_boxes(&self) -> Vec<f64> {
        let cut = self.document.game().cut();
        let boxes = (0..cut.piece_count()).map(|piece| cut.bounds(piece));
        boxes.flat_map(|rect| [rect.x0, rect.y0, rect.width(), rect.height()]).collect()
    }
}

impl Engine {
    fn describe(&self, region: &Region) -> model::Region {
        let game = self.document.game();
        let matrix = game.matrix(region);
        model::Region {
            key: region.key(),
            pieces: region.pieces(),
            depth: region.depth(),
            turn: region.pose().turn,
            matrix: matrix.coefficients(),
            transform: matrix.to_string(),
            bounds: matrix.bounds(region.bounds()).into(),
            inner: self.document.session.is_inner(region),
            placed: game.is_placed(region),
            locked: game.is_locked(region),
        }
    }
}
