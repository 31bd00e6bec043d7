use jigsvg_game::Game;
use jigsvg_geometry::Piece;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Seams, Text};

/// A game and everything stored with it, except the picture.
#[derive(Clone, Debug)]
pub struct Document {
    /// The game.
    pub game: Game,
    /// How long it has been played. The game counts the moves.
    pub milliseconds: u64,
    /// The author's words.
    pub text: Text,
    pub(crate) id: String,
    pub(crate) id_prefix: String,
    /// The metadata as it was read, so that fields from other writers survive.
    pub(crate) fields: Map<String, Value>,
}

/// How long a game has been played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Clock {
    /// Time spent on it.
    pub milliseconds: u64,
    /// How many times regions were moved or turned.
    pub moves: u64,
}

impl Document {
    /// A puzzle that has not been played. `options` is the record of how it was cut.
    pub fn new(game: Game, text: Text, id: String, id_prefix: String, options: Value) -> Self {
        let fields = Map::from_iter([("options".to_owned(), options)]);
        Self { game, milliseconds: 0, text, id, id_prefix, fields }
    }

    /// The time and the moves so far.
    pub fn clock(&self) -> Clock {
        Clock { milliseconds: self.milliseconds, moves: self.game.move_count() }
    }

    /// Carries on from this time and count of moves.
    pub(crate) fn set_clock(&mut self, clock: Clock) {
        self.milliseconds = clock.milliseconds;
        self.game.set_move_count(clock.moves);
    }

    /// The same puzzle, with this clock.
    pub(crate) fn with_clock(mut self, clock: Clock) -> Self {
        self.set_clock(clock);
        self
    }

    /// A hash of the picture, the options and the cut. It stays the same as the game is played.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The start of every id in the file.
    pub fn id_prefix(&self) -> &str {
        &self.id_prefix
    }

    /// The id of the group of the region whose lowest piece is `first`.
    pub fn region_id(&self, first: Piece) -> String {
        format!("{}-r{first}", self.id_prefix)
    }

    /// Whether the pieces lie as they were first scattered, so that they may be laid out again.
    pub fn is_unplayed(&self) -> bool {
        // Pieces that all lie in place were never scattered, and must stay as the author left them.
        let in_place = self.game.regions().iter().all(|region| region.pose() == Default::default());
        self.game.move_count() == 0
            && !self.game.can_undo()
            && !in_place
            && self.game.region_count() == self.game.cut().piece_count() as usize
    }

    /// Whether the player shows seams.
    pub fn seams(&self) -> Seams {
        self.fields.get("seams").and_then(|word| word.as_str()?.parse().ok()).unwrap_or_default()
    }

    /// Records the author's choice of seams. Without one, the puzzle stays as it is.
    pub fn choose_seams(&mut self, choice: Option<Seams>) {
        self.fields.extend(choice.map(|seams| ("seams".to_owned(), seams.to_string().into())));
    }

    /// The seed that the puzzle was made with, or 0 if that is not on record.
    pub fn seed(&self) -> u64 {
        self.fields
            .get("options")
            .and_then(|record| record["seed"].as_str()?.parse().ok())
            .unwrap_or(0)
    }
}

/// Whether ids that start with `prefix` are XML names that need no escaping in CSS.
pub fn is_id_prefix(prefix: &str) -> bool {
    prefix.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && prefix.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}
