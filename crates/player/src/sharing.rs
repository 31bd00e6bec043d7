//! Playing with others. Moves cross as JSON, in the log's form.

use jigsvg_game::{Move, MoveError, Seat, SyncMode};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;

#[wasm_bindgen]
impl Engine {
    /// From now on moves are by `player`. If they are `ordered`, each waits until it comes back.
    pub fn sit(&mut self, player: String, ordered: bool) {
        let sync_mode = if ordered { SyncMode::Ordered } else { SyncMode::Alone };
        self.document.game.take_seat(Seat::new(player, sync_mode));
    }

    /// The moves that have been made here since the last call.
    #[wasm_bindgen(js_name = takeOutbox)]
    pub fn take_outbox(&mut self) -> Vec<String> {
        self.document.game.take_outbox().iter().map(Move::to_json).collect()
    }

    /// Makes a move from elsewhere, and tells whether it still applied. An illegal one is an error.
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
    /// Takes the state that a relay has now. Whatever is held stays in the hand.
    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&mut self, state: &str) -> Result<(), JsError> {
        let grab = self.grab.take();
        let outcome = self.set_state(state);
        self.grab = grab;
        outcome
    }

    /// Takes back a move that the relay has refused.
    pub fn withdraw(&mut self, json: &str) -> Result<(), JsError> {
        self.document.game.withdraw(&parse(json)?);
        Ok(())
    }

    /// The moves that have not come back yet.
    pub fn waiting(&self) -> Vec<String> {
        let seat = self.document.game.shared_seat();
        seat.into_iter().flat_map(Seat::waiting).map(Move::to_json).collect()
    }
}

fn parse(json: &str) -> Result<Move, JsError> {
    Move::from_json(json).map_err(|cause| JsError::new(&format!("that is not a move: {cause}")))
}
