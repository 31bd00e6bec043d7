//! A browser's save: the cut and the regions, without the picture.

use jigsvg_game::{Game, Pose, Table};
use jigsvg_geometry::Piece;
use jigsvg_input::Limits;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::metadata::Stamp;
use crate::{Clock, Document, Error};

const FORMAT: &str = "jigsvg-save";
const VERSION: u64 = 1;

/// The part of a save that changes with each move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct State {
    table: Table,
    clock: Clock,
    regions: Vec<SavedRegion>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedRegion {
    pieces: Vec<Piece>,
    pose: Pose,
}

#[derive(Deserialize)]
struct Save<'a> {
    #[serde(borrow)]
    puzzle: &'a RawValue,
    state: State,
}

impl Document {
    /// The save up to its state. It is large and never changes, so a browser stores it once.
    pub fn save_head(&self) -> String {
        format!(
            r#"{{"format":"{FORMAT}","version":{VERSION},"puzzle":{},"state":"#,
            self.metadata()
        )
    }

    /// The rest of the save: the table, the clock, and the regions back to front.
    pub fn save_tail(&self) -> String {
        let saved = |region: &jigsvg_game::Region| SavedRegion {
            pieces: region.pieces(),
            pose: region.pose(),
        };
        let state = State {
            table: self.game.table(),
            clock: self.clock(),
            regions: self.game.regions().into_iter().map(saved).collect(),
        };
        serde_json::to_string(&state).unwrap_or_default() + "}"
    }

    /// Reads a save, which is a head followed by a tail.
    ///
    /// Fails if it is no save, is of a newer version, or holds an unusable puzzle or regions.
    pub fn from_save(json: &str, limits: &Limits) -> Result<Self, Error> {
        let unusable = |cause: &dyn ToString| Error::Save(cause.to_string());
        match serde_json::from_str(json).map_err(|error| unusable(&error))? {
            Stamp { format, .. } if format != FORMAT => {
                return Err(unusable(&"it is not a jigsvg save"));
            }
            Stamp { version, .. } if version > VERSION => return Err(Error::Newer(version)),
            _ => {}
        }
        let Save { puzzle, state } =
            serde_json::from_str(json).map_err(|error| unusable(&error))?;
        let document = Self::from_metadata(puzzle.get(), limits)?;
        let rules = document.game.rules();
        let regions =
            state.regions.into_iter().map(|region| (region.pieces, region.pose)).collect();
        let game = Game::resume(document.game.into_cut(), rules, state.table, regions)
            .map_err(|error| unusable(&error))?;
        Ok(Self { game, ..document }.with_clock(state.clock))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::played;

    #[test]
    fn an_old_head_and_a_new_tail_give_the_new_state() {
        let mut document = played();
        let head = document.save_head();
        document.milliseconds = 5000;
        let mut grab = document.game.grab(&[5]);
        grab.drag(1.0, 0.0);
        document.game.drop(&grab).unwrap();

        let resumed =
            Document::from_save(&(head + &document.save_tail()), &Limits::default()).unwrap();
        assert_eq!(resumed.clock(), Clock { milliseconds: 5000, moves: 2 });
        assert_eq!(resumed.save_tail(), document.save_tail());
    }

    #[test]
    fn a_newer_save_and_another_format_are_refused() {
        let error = |json| Document::from_save(json, &Limits::default()).unwrap_err();
        assert_eq!(error(r#"{"format":"jigsvg-save","version":2}"#), Error::Newer(2));
        assert!(matches!(error(&played().metadata()), Error::Save(_)));
    }
}
