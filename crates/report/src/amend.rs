//! What jigsvg's own crates add to a [`Change`]. These are no methods, which would be public.

use jigsvg_render::{Area, Picture};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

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

/// `change` with these words after its summary.
pub fn with_remark(mut change: Change, remark: &str) -> Change {
    change.summary += &format!("; {remark}");
    change
}

/// The id of a change: its name, a colon, and a hash of its later picture and of `context`.
pub fn id(name: &str, context: &str, picture: Option<&Picture>) -> String {
    let mut hash = Xxh3::new();
    hash.update(format!("{name} {context}").as_bytes());
    if let Some(picture) = picture {
        hash.update(&picture.width().to_le_bytes());
        hash.update(picture.rgba());
    }
    format!("{name}:{:012x}", hash.digest() >> 16)
}

/// `change` with another [`id`].
pub fn with_id(mut change: Change, id: &str) -> Change {
    id.clone_into(&mut change.id);
    change
}

/// `change` as one that `jigsvg accept` and `jigsvg reject` take by its id.
pub fn decidable(mut change: Change) -> Change {
    change.is_decidable = true;
    change
}
