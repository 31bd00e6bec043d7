//! The engine's methods for multiplayer games. Moves pass to and from TypeScript as JSON, in the
//! move log's format.

use jigsvg_game::{Move, MoveError, SyncMode};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;

#[wasm_bindgen]
impl Engine {
    /// Attributes all later local moves to `player`. With `ordered`, each move stays pending until
    /// it is received back, in the order that all players share.
    #[wasm_bindgen(js_name = setPlayer)]
    pub fn set_player(&mut self, player: String, ordered: bool) {
        let sync_mode = if ordered { SyncMode::Ordered } else { SyncMode::Alone };
        self.document.session.take_seat(player, sync_mode);
    }

    /// Makes the player's later moves follow the move with this `sequence` number.
    #[wasm_bindgen(js_name = continueAfter)]
    pub fn continue_after(&mut self, sequence: u32) {
        self.document.session.continue_after(sequence);
    }

    /// Returns what a stored game needs in order to roll back its latest moves, as JSON.
    #[wasm_bindgen(js_name = recentPast)]
    pub fn recent_past(&self) -> Option<String> {
        self.document.recent_past()
    }

    /// Restores the result of `recentPast`. A game without a usable past can still be played.
    #[wasm_bindgen(js_name = setRecentPast)]
    pub fn set_recent_past(&mut self, json: &str) {
        self.document.set_recent_past(json).ok();
    }

    /// Removes and returns the moves made locally since the last call, as JSON to send to the other
    /// players.
    #[wasm_bindgen(js_name = takeOutbox)]
    pub fn take_outbox(&mut self) -> Vec<String> {
        self.document.session.take_outbox().iter().map(Move::to_json).collect()
    }

    /// Applies a move received from the multiplayer channel. Returns `false` if the move is out of
    /// date and was skipped, and an error if it is illegal.
    pub fn receive(&mut self, json: &str) -> Result<bool, JsError> {
        match self.document.session.receive(parse(json)?) {
            Ok(()) => Ok(true),
            Err(MoveError::Stale(_)) => Ok(false),
            Err(error) => Err(JsError::new(&format!("the move is illegal: {error}"))),
        }
    }
}

#[cfg(feature = "element")]
#[wasm_bindgen]
impl Engine {
    /// Makes the joins that had to wait while another player held a region.
    #[wasm_bindgen(js_name = joinReleased)]
    pub fn join_released(&mut self) {
        self.document.session.join_released();
    }

    /// Rolls back a local move, given as JSON, that the relay has refused.
    pub fn withdraw(&mut self, json: &str) -> Result<(), JsError> {
        self.document.session.withdraw(&parse(json)?);
        Ok(())
    }

    /// Returns this player's moves that still await confirmation, as JSON.
    pub fn waiting(&self) -> Vec<String> {
        self.document.session.unconfirmed().map(Move::to_json).collect()
    }
}

fn parse(json: &str) -> Result<Move, JsError> {
    Move::from_json(json)
        .map_err(|cause| JsError::new(&format!("the value is not a move: {cause}")))
}
