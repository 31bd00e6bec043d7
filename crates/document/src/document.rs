use std::collections::BTreeMap;

use jigsvg_game::Game;
use jigsvg_geometry::Piece;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::language::carried_strings;
use crate::{Look, Text};

/// The field of the metadata that [`Document::is_concealed`] reads.
const CONCEALED: &str = "concealed";

/// Width over height of the window for which a file's table is laid out.
pub const USUAL_ASPECT: f64 = 1.5;

/// A game and everything stored with it, except the picture.
#[derive(Clone, Debug)]
pub struct Document {
    /// The game.
    pub game: Game,
    /// How long it has been played. The game counts the moves.
    pub milliseconds: u64,
    /// How many hints have been given.
    pub hints: u64,
    /// Whether the guide has been on during play.
    pub guided: bool,
    /// The author's words.
    pub text: Text,
    /// The built-in strings of their language, unless that is English.
    pub translation: BTreeMap<String, String>,
    /// The author's choices for the player.
    pub look: Look,
    pub(crate) id: String,
    pub(crate) id_prefix: String,
    /// The metadata as it was read, so that fields from other writers survive.
    pub(crate) fields: Map<String, Value>,
}

/// How long a game has been played, and with what help.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Clock {
    /// Time spent on it.
    pub milliseconds: u64,
    /// How many times regions were moved or turned.
    pub moves: u64,
    /// How many hints were given.
    pub hints: u64,
    /// Whether the guide was on during play.
    pub guided: bool,
}

impl Document {
    /// A puzzle that has not been played. `options` is the record of how it was cut.
    pub fn new(game: Game, text: Text, id: String, id_prefix: String, options: Value) -> Self {
        let fields = Map::from_iter([("options".to_owned(), options)]);
        let (translation, look) = Default::default();
        Self {
            game,
            milliseconds: 0,
            hints: 0,
            guided: false,
            text,
            translation,
            look,
            id,
            id_prefix,
            fields,
        }
    }

    /// The time and the moves so far.
    pub fn clock(&self) -> Clock {
        let Self { milliseconds, hints, guided, .. } = *self;
        Clock { milliseconds, moves: self.game.move_count(), hints, guided }
    }

    /// Carries on from this clock.
    pub(crate) fn set_clock(&mut self, clock: Clock) {
        (self.milliseconds, self.hints, self.guided) =
            (clock.milliseconds, clock.hints, clock.guided);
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

    /// Whether its tiles are known to hold nothing from outside the puzzle's shape.
    pub fn is_concealed(&self) -> bool {
        self.fields.get(CONCEALED) == Some(&Value::Bool(true))
    }

    /// Records that its tiles hold nothing from outside the puzzle's shape.
    pub fn mark_concealed(&mut self) {
        self.fields.insert(CONCEALED.to_owned(), true.into());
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
        self.game.move_count() == 0
            && !self.game.can_undo()
            && !self.game.is_all_in_place()
            && self.game.region_count() == self.game.cut().piece_count() as usize
    }

    /// Replaces the words and the look with those that are set in `text` and `look`.
    pub fn restyle(&mut self, text: Text, look: Look) {
        let own = std::mem::take(&mut self.look);
        self.look = Look {
            seams: look.seams.or(own.seams),
            guide: look.guide || own.guide,
            tools: look.tools.or(own.tools),
            view: look.view.or(own.view),
            theme: look.theme.over(own.theme),
        };
        self.text = text.over(std::mem::take(&mut self.text));
        self.translate();
    }

    /// Takes up the built-in strings of its language, which an older file lacks.
    pub fn translate(&mut self) {
        self.fields.remove("translation");
        self.translation = carried_strings(self.text.lang.as_deref());
    }

    /// Scatters all the pieces for a window of this `aspect`, and resets the clock.
    pub fn restart(&mut self, aspect: f64) {
        self.game.restart(self.seed(), aspect);
        self.set_clock(Clock::default());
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
