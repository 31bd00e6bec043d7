//! What jigsvg's own crates add to a [`Change`]. These are no methods, which would be public.

use jigsvg_render::Area;
use serde::{Deserialize, Serialize};

use crate::Change;

/// A line about a change, which a reader can follow to its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// The line.
    pub text: String,
    /// The corner and the size of its place.
    place: Option<(i32, i32, u32, u32)>,
}

impl Note {
    /// A line about `area`, or about the whole picture.
    pub fn new(text: String, area: Option<Area>) -> Self {
        Self { text, place: area.map(|Area { x, y, width, height }| (x, y, width, height)) }
    }
}

/// `change` with these notes.
pub fn with_notes(mut change: Change, notes: Vec<Note>) -> Change {
    change.detail.notes = notes;
    change
}

/// `change` as one that `jigsvg accept` and `jigsvg reject` take by its name.
pub fn decidable(mut change: Change) -> Change {
    change.is_decidable = true;
    change
}
