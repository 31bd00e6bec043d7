//! The engine's methods for a player's actions: picking, dragging, dropping, hints, undo and
//! rearranging the table.

use jigsvg_game::Region;
use jigsvg_geometry::{Piece, set_of};
use kurbo::Rect;
use wasm_bindgen::prelude::*;

use crate::engine::Engine;

#[wasm_bindgen]
impl Engine {
    /// Sets the keys of the regions that other players hold, which cannot be picked or joined.
    #[wasm_bindgen(js_name = setTaken)]
    pub fn set_taken(&mut self, keys: &[Piece]) {
        self.document.session.view_mut().taken = set_of(keys.iter().copied());
    }

    #[wasm_bindgen(js_name = showEdgesOnly)]
    pub fn show_edges_only(&mut self, edges_only: bool) {
        self.document.session.view_mut().edges_only = edges_only;
    }

    /// Sets a lower bound on the snapping distance for dropped regions, in picture pixels.
    #[wasm_bindgen(js_name = setMinSnapDistance)]
    pub fn set_min_snap_distance(&mut self, reach: f64) {
        self.document.session.view_mut().least_reach = reach;
    }

    /// Sets the rectangle, in table coordinates, within which regions may be dropped.
    #[wasm_bindgen(js_name = setDropArea)]
    pub fn set_drop_area(&mut self, x: f64, y: f64, width: f64, height: f64) {
        self.document.session.view_mut().room =
            Some(Rect::from_origin_size((x, y), (width, height)));
    }

    pub fn pick(&self, x: f64, y: f64, reach: f64) -> Option<Piece> {
        self.document.session.pick(x, y, reach).map(Region::key)
    }

    #[wasm_bindgen(js_name = pickWithin)]
    pub fn pick_within(&self, x0: f64, y0: f64, x1: f64, y1: f64) -> Vec<Piece> {
        self.document.session.pick_within(Rect::new(x0, y0, x1, y1).abs())
    }

    /// Returns two unjoined pieces that fit together, or an empty list if there are none. Each pair
    /// returned adds one to the game's count of hints.
    pub fn hint(&mut self, piece: Option<Piece>) -> Vec<Piece> {
        let pair = self.document.session.hint(piece);
        self.document.hints = self.document.hints.saturating_add(pair.is_some().into());
        pair.map(|(ours, theirs)| vec![ours, theirs]).unwrap_or_default()
    }

    /// Records that the player has had the guide, a solving aid, turned on during this game.
    #[wasm_bindgen(js_name = markGuided)]
    pub fn mark_guided(&mut self) {
        self.document.guided = true;
    }

    pub fn grab(&mut self, keys: &[Piece]) {
        self.grab = Some(self.document.session.grab(keys));
    }

    /// Picks up `piece` to take it out of the tray.
    pub fn lift(&mut self, piece: Piece) {
        self.grab = Some(self.document.session.lift(piece));
    }

    pub fn drag(&mut self, dx: f64, dy: f64) {
        self.grab.iter_mut().for_each(|grab| grab.drag(dx, dy));
    }

    pub fn turn(&mut self, steps: i32, x: f64, y: f64) {
        self.grab.iter_mut().for_each(|grab| grab.turn(steps, (x, y)));
    }

    /// Returns the six coefficients of the transform by which the held regions have moved since
    /// they were grabbed. It is the identity if nothing is held.
    pub fn motion(&self) -> Vec<f64> {
        self.grab.as_ref().map(|grab| grab.motion()).unwrap_or_default().coefficients().to_vec()
    }

    pub fn cancel(&mut self) {
        self.grab = None;
    }

    /// Returns whether the held regions would join a neighbour or snap to the board if they were
    /// dropped now.
    #[wasm_bindgen(js_name = wouldSnap)]
    pub fn would_snap(&self) -> bool {
        self.grab.as_ref().is_some_and(|grab| self.document.session.would_snap(grab))
    }

    /// Drops the held regions, and returns one piece of each region that the drop joined.
    pub fn drop(&mut self) -> Vec<Piece> {
        let dropped = self.grab.take().map(|grab| self.document.session.drop(&grab));
        dropped.and_then(Result::ok).unwrap_or_default()
    }

    /// Handles a tap (a press that did not become a drag) on the region `key`. The tap raises,
    /// snaps or rotates the region. Returns one piece of each region that was joined.
    pub fn tap(&mut self, key: Piece, x: f64, y: f64, selected: bool) -> Vec<Piece> {
        let tapped = self.grab.take().map(|_| self.document.session.tap(key, (x, y), selected));
        tapped.and_then(Result::ok).unwrap_or_default()
    }

    pub fn undo(&mut self) {
        self.document.session.undo().ok();
    }

    pub fn redo(&mut self) {
        self.document.session.redo().ok();
    }

    /// Returns all the pieces, border pieces first, with each group sorted by colour. `colours`
    /// holds each piece's red, green and blue values, or is empty if they are unknown.
    #[wasm_bindgen(js_name = sortedPieces)]
    pub fn sorted_pieces(&self, colours: &[u8]) -> Vec<Piece> {
        self.document.game().sorted_pieces(colours.as_chunks().0)
    }

    pub fn tidy(&mut self, order: &[Piece]) {
        self.document.session.tidy(order);
    }

    pub fn reshape(&mut self, aspect: f64) {
        self.document.session.reshape(aspect);
    }

    #[wasm_bindgen(js_name = bringInto)]
    pub fn bring_into(&mut self, x: f64, y: f64, width: f64, height: f64) {
        self.document.session.bring_into(Rect::from_origin_size((x, y), (width, height)));
    }

    pub fn scatter(&mut self, aspect: f64) {
        let seed = self.document.seed();
        self.document.session.scatter(seed, aspect);
    }

    pub fn solve(&mut self) -> Result<(), JsError> {
        Ok(self.document.session.solve()?)
    }

    pub fn restart(&mut self, aspect: f64) {
        self.document.restart(aspect);
    }
}
