//! The engine's methods for the tray.

use jigsvg_game::{Tray, TrayState};
use jigsvg_geometry::{Piece, set_of};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;

#[wasm_bindgen]
impl Engine {
    /// Returns the pieces in the tray, or `None` if the tray is closed.
    pub fn tray(&self) -> Option<Vec<Piece>> {
        let Tray { state, pieces } = self.document.session.tray();
        (*state == TrayState::Open).then(|| pieces.iter().copied().collect())
    }

    /// Restores a stored tray, which is open if `pieces` is given, and clears the undo stack.
    #[wasm_bindgen(js_name = setTray)]
    pub fn set_tray(&mut self, pieces: Option<Vec<Piece>>, is_dismissed: bool) {
        let state = match pieces {
            Some(_) => TrayState::Open,
            None if is_dismissed => TrayState::Dismissed,
            None => TrayState::Closed,
        };
        let pieces = set_of(pieces.unwrap_or_default().iter().copied());
        self.document.session.set_tray(Tray { state, pieces });
    }

    #[wasm_bindgen(js_name = openTray)]
    pub fn open_tray(&mut self, fills: bool) {
        self.document.session.open_tray(fills);
    }

    #[wasm_bindgen(js_name = openTrayForScreen)]
    pub fn open_tray_for_screen(&mut self) {
        self.document.session.open_tray_for_screen();
    }

    #[wasm_bindgen(js_name = closeTray)]
    pub fn close_tray(&mut self) {
        self.document.session.close_tray();
    }

    #[wasm_bindgen(js_name = dismissTray)]
    pub fn dismiss_tray(&mut self, order: &[Piece], aspect: Option<f64>) {
        self.document.session.dismiss_tray(order, aspect);
    }

    #[wasm_bindgen(js_name = putAside)]
    pub fn put_aside(&mut self, pieces: &[Piece]) {
        self.document.session.put_aside(pieces);
    }

    /// Puts all the loose pieces in the tray.
    pub fn gather(&mut self) {
        self.document.session.gather(true);
    }
}
