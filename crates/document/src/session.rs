//! The metadata fields that store a player's session: the tray, and the last sequence number.

use jigsvg_game::{Tray, TrayState};
use jigsvg_geometry::set_of;
use serde_json::{Map, Value};

use crate::Document;

/// The pieces in an open tray, or `false` for a tray that the player closed on a small screen.
const TRAY: &str = "tray";
const SEQUENCE: &str = "sequence";

impl Document {
    /// Restores the session from the metadata that was read. The regions must be restored first,
    /// since the tray takes only loose pieces.
    pub(crate) fn restore_session(&mut self) {
        let number = |value: &Value| u32::try_from(value.as_u64()?).ok();
        let (state, pieces) = match self.fields.get(TRAY) {
            Some(Value::Array(pieces)) => (TrayState::Open, &pieces[..]),
            Some(Value::Bool(false)) => (TrayState::Dismissed, &[][..]),
            _ => (TrayState::Closed, &[][..]),
        };
        self.session.set_tray(Tray { state, pieces: set_of(pieces.iter().filter_map(number)) });
        self.session.continue_after(self.fields.get(SEQUENCE).and_then(number).unwrap_or(0));
    }

    /// Returns the metadata's fields as they were read, with those of the session up to date.
    pub(crate) fn fields_with_session(&self) -> Map<String, Value> {
        let Tray { state, pieces } = self.session.tray();
        let tray = match state {
            TrayState::Open => Some(pieces.iter().copied().collect()),
            TrayState::Dismissed => Some(false.into()),
            TrayState::Closed => None,
        };
        let sequence = Some(self.session.sequence()).filter(|&sequence| sequence > 0);
        let mut fields = Map::new();
        let own = [(TRAY, tray), (SEQUENCE, sequence.map(Value::from))];
        fields.extend(own.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
        let others = self.fields.iter().filter(|(name, _)| *name != TRAY && *name != SEQUENCE);
        fields.extend(others.map(|(name, value)| (name.clone(), value.clone())));
        fields
    }
}
