use std::collections::BTreeMap;

use jigsvg_game::{Game, Session};
use jigsvg_geometry::Piece;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::language::strings_to_embed;
use crate::{Look, Text};

/// The name of the metadata field which records that the tiles contain no pixels from outside the
/// puzzle's shape. [`Document::is_concealed`] reads it.
const CONCEALED: &str = "concealed";

/// The window aspect ratio (width over height) that is assumed when laying out a puzzle file's
/// table.
pub const USUAL_ASPECT: f64 = 1.5;

/// A puzzle's game state and everything stored with it, except the picture.
#[derive(Clone, Debug)]
pub struct Document {
    /// The game, with the player's tray and undo stack.
    pub session: Session,
    /// The time spent playing the puzzle, in milliseconds. The move count is kept in the game.
    pub milliseconds: u64,
    /// The number of hints that the player has been given.
    pub hints: u64,
    /// Whether the guide (a faint copy of the picture on the table) has been on during play.
    pub guided: bool,
    /// The author's text for the puzzle, such as its title, description and credit.
    pub text: Text,
    /// The built-in translation of the player's interface strings into the puzzle's language, by
    /// string name. It is empty for English.
    pub translation: BTreeMap<String, String>,
    /// The author's settings for the player's appearance and tools.
    pub look: Look,
    pub(crate) id: String,
    pub(crate) id_prefix: String,
    /// The metadata's JSON fields as they were read, kept so that fields written by other programs
    /// survive a rewrite.
    pub(crate) fields: Map<String, Value>,
}

/// A game's play statistics: the time and moves spent, and the help used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Clock {
    /// The time spent playing, in milliseconds.
    pub milliseconds: u64,
    /// The number of times that regions were moved or turned.
    pub moves: u64,
    /// The number of hints that were given.
    pub hints: u64,
    /// Whether the guide (a faint copy of the picture on the table) was on during play.
    pub guided: bool,
}

impl Document {
    /// Creates the document for an unplayed puzzle. `options` is the JSON record of the options
    /// that the puzzle was cut with.
    pub fn new(game: Game, text: Text, id: String, id_prefix: String, options: Value) -> Self {
        // `Map::from_iter` would add a copy of the standard sort to the player.
        let mut fields = Map::new();
        fields.insert("options".to_owned(), options);
        let (translation, look) = Default::default();
        Self {
            session: Session::new(game),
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

    /// Returns the game's state: the cut, the rules and the positions of the regions.
    pub fn game(&self) -> &Game {
        self.session.game()
    }

    /// Returns the play statistics so far: the time, the moves and the help used.
    pub fn clock(&self) -> Clock {
        let Self { milliseconds, hints, guided, .. } = *self;
        Clock { milliseconds, moves: self.game().move_count(), hints, guided }
    }

    /// Takes the time, the hints and the use of the guide from `clock`. The game holds the number
    /// of moves.
    pub(crate) fn set_clock(&mut self, clock: Clock) {
        (self.milliseconds, self.hints, self.guided) =
            (clock.milliseconds, clock.hints, clock.guided);
    }

    /// Returns the puzzle's id: a hash of the picture, the options and the cut. The id does not
    /// change as the game is played.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Returns whether the puzzle's tiles are known to contain no pixels from outside its shape.
    pub fn is_concealed(&self) -> bool {
        self.fields.get(CONCEALED) == Some(&Value::Bool(true))
    }

    /// Records in the metadata that the puzzle's tiles contain no pixels from outside its shape.
    pub fn mark_concealed(&mut self) {
        self.fields.insert(CONCEALED.to_owned(), true.into());
    }

    /// Returns the prefix of every element id in the puzzle's SVG file.
    pub fn id_prefix(&self) -> &str {
        &self.id_prefix
    }

    /// Returns the id of the SVG group for the region whose lowest-numbered piece is `first`.
    pub fn region_id(&self, first: Piece) -> String {
        format!("{}-r{first}", self.id_prefix)
    }

    /// Replaces the puzzle's id, and the prefix of the ids in its file.
    pub fn set_id(&mut self, id: String, id_prefix: String) {
        (self.id, self.id_prefix) = (id, id_prefix);
    }

    /// Overrides the puzzle's text and appearance with the fields that are set in `text` and
    /// `look`. Fields that are not set keep their current values.
    pub fn restyle(&mut self, text: Text, look: Look) {
        let own = std::mem::take(&mut self.look);
        self.look = Look {
            seams: look.seams.or(own.seams),
            guide: look.guide || own.guide,
            tools: look.tools.or(own.tools),
            view: look.view.or(own.view),
            theme: look.theme.with_fallback(own.theme),
        };
        self.text = text.with_fallback(std::mem::take(&mut self.text));
        self.translate();
    }

    /// Loads the built-in translation of the player's strings for the puzzle's language, replacing
    /// any stored translation. Older files do not include one.
    pub fn translate(&mut self) {
        self.fields.remove("translation");
        self.translation = strings_to_embed(self.text.lang.as_deref());
    }

    /// Scatters all the pieces for a window whose width over height is `aspect`, and resets the
    /// play statistics.
    pub fn restart(&mut self, aspect: f64) {
        self.session.restart(self.seed(), aspect);
        self.set_clock(Clock::default());
    }

    /// Returns this puzzle as it starts, scattered for a window of the usual shape.
    #[must_use]
    pub fn unplayed(&self) -> Self {
        let mut unplayed = Self { session: Session::new(self.game().clone()), ..self.clone() };
        unplayed.restart(USUAL_ASPECT);
        unplayed
    }

    /// Returns the JSON record of the options that the puzzle was cut with.
    pub fn record(&self) -> &Value {
        self.fields.get("options").unwrap_or(&Value::Null)
    }

    /// Returns the part of the original picture that was cut, as its x, y, width and height,
    /// followed by the original's width and height. Returns `None` if the whole picture was cut.
    pub fn crop(&self) -> Option<[u32; 6]> {
        Deserialize::deserialize(self.record().get("crop")?).ok()
    }

    /// Returns whether the cut has a word, which only its seams show.
    pub fn has_word(&self) -> bool {
        self.record().get("words").is_some()
    }

    /// Returns the random seed that the puzzle was made with, or 0 if the metadata does not record
    /// one.
    pub fn seed(&self) -> u64 {
        self.record()["seed"].as_str().and_then(|seed| seed.parse().ok()).unwrap_or(0)
    }
}

/// Returns whether element ids that start with `prefix` are valid XML names that need no escaping
/// in CSS.
pub fn is_id_prefix(prefix: &str) -> bool {
    prefix.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && prefix.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}
