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
