//! The engine's methods for multiplayer games. Moves pass to and from TypeScript as JSON, in the
//! move log's format.

use jigsvg_game::{Move, MoveError, Seat, SyncMode};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;

#[wasm_bindgen]
impl Engine {
    /// Attributes all later local moves to `player`. With `ordered`, each move stays pending until
    /// it is received back, in the order that all players share.
    #[wasm_bindgen(js_name = setPlayer)]
    pub fn set_player(&mut self, player: String, ordered: bool) {
        let sync_mode = if ordered { SyncMode::Ordered } else { SyncMode::Alone };
        self.document.game.take_seat(Seat::new(player, sync_mode));
    }

    /// Removes and returns the moves made locally since the last call, as JSON to send to the other
    /// players.
    #[wasm_bindgen(js_name = takeOutbox)]
    pub fn take_outbox(&mut self) -> Vec<String> {
        self.document.game.take_outbox().iter().map(Move::to_json).collect()
    }

    /// Applies a move received from the multiplayer channel. Returns `false` if the move is out of
    /// date and was skipped, and an error if it is illegal.
    pub fn receive(&mut self, json: &str) -> Result<bool, JsError> {
        match self.document.game.receive(parse(json)?) {
            Ok(()) => Ok(true),
            Err(MoveError::Stale(_)) => Ok(false),
            Err(error) => Err(JsError::new(&format!("the move is illegal: {error}"))),
        }
    }
}

#[cfg(feature = "element")]
#[wasm_bindgen]
impl Engine {
    /// Replaces the game's state with the relay's current `state`, without cancelling a drag in
    /// progress.
    #[wasm_bindgen(js_name = syncState)]
    pub fn catch_up(&mut self, state: &str) -> Result<(), JsError> {
        let grab = self.grab.take();
        let outcome = self.set_state(state);
        self.grab = grab;
        outcome
    }

    /// Rolls back a local move, given as JSON, that the relay has refused.
    pub fn withdraw(&mut self, json: &str) -> Result<(), JsError> {
        self.document.game.withdraw(&parse(json)?);
        Ok(())
    }

    /// Returns this player's moves that still await confirmation, as JSON.
    pub fn waiting(&self) -> Vec<String> {
        let seat = self.document.game.shared_seat();
        seat.into_iter().flat_map(Seat::waiting).map(Move::to_json).collect()
    }
}

fn parse(json: &str) -> Result<Move, JsError> {
    Move::from_json(json)
        .map_err(|cause| JsError::new(&format!("the value is not a move: {cause}")))
}
