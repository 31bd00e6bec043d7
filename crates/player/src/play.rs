//! What a player can do.

use jigsvg_game::{Game, Region};
use jigsvg_geometry::Piece;
use kurbo::Rect;
use wasm_bindgen::prelude::*;

use crate::engine::Engine;

#[wasm_bindgen]
impl Engine {
    /// Loose inner pieces can no longer be picked.
    #[wasm_bindgen(js_name = setEdgesOnly)]
    pub fn set_edges_only(&mut self, on: bool) {
        self.edges_only = on;
    }

    pub fn pick(&self, x: f64, y: f64, reach: f64) -> Option<Piece> {
        self.document.game.pick(x, y, reach, |region| self.is_shown(region)).map(Region::key)
    }

    #[wasm_bindgen(js_name = pickWithin)]
    pub fn pick_within(&self, x0: f64, y0: f64, x1: f64, y1: f64) -> Vec<Piece> {
        let game = &self.document.game;
        let mut keys = game.pick_within(Rect::new(x0, y0, x1, y1).abs());
        keys.retain(|&key| game.region_of(key).is_some_and(|region| self.is_shown(region)));
        keys
    }

    /// Two pieces that fit together, or none.
    pub fn hint(&self, piece: Option<Piece>) -> Vec<Piece> {
        self.document.game.hint(piece).map(|(ours, theirs)| vec![ours, theirs]).unwrap_or_default()
    }

    pub fn grab(&mut self, keys: &[Piece]) {
        self.grab = Some(self.document.game.grab(keys));
    }

    pub fn drag(&mut self, dx: f64, dy: f64) {
        self.grab.iter_mut().for_each(|grab| grab.drag(dx, dy));
    }

    pub fn turn(&mut self, steps: i32, x: f64, y: f64) {
        self.grab.iter_mut().for_each(|grab| grab.turn(steps, (x, y)));
    }

    /// The matrix by which what is held has moved.
    pub fn motion(&self) -> Vec<f64> {
        self.grab.as_ref().map(|grab| grab.motion()).unwrap_or_default().coefficients().to_vec()
    }

    pub fn cancel(&mut self) {
        self.grab = None;
    }

    /// Gives a piece of each region that was joined.
    pub fn drop(&mut self) -> Vec<Piece> {
        let dropped = self.grab.take().map(|grab| self.document.game.drop(&grab));
        dropped.and_then(Result::ok).unwrap_or_default()
    }

    /// Ends a press that did not move.
    pub fn tap(&mut self, key: Piece, x: f64, y: f64, selected: bool) -> Vec<Piece> {
        let tapped = self.grab.take().map(|_| self.document.game.tap(key, (x, y), selected));
        tapped.and_then(Result::ok).unwrap_or_default()
    }

    pub fn undo(&mut self) {
        self.document.game.undo().ok();
    }

    pub fn redo(&mut self) {
        self.document.game.redo().ok();
    }

    pub fn tidy(&mut self) {
        self.document.game.tidy();
    }

    pub fn scatter(&mut self, aspect: f64) {
        self.document.game.scatter(self.document.seed(), aspect);
    }

    pub fn solve(&mut self) -> Result<(), JsError> {
        Ok(self.document.game.solve()?)
    }

    pub fn restart(&mut self, aspect: f64) {
        self.document.game =
            Game::new(self.document.game.cut().clone(), self.document.game.rules());
        (self.document.milliseconds, self.grab, self.replaced) = (0, None, true);
        self.scatter(aspect);
    }
}

impl Engine {
    fn is_shown(&self, region: &Region) -> bool {
        !(self.edges_only && self.is_inner(region))
    }
}
