//! The format of a game saved by a browser: the cut and the regions, without the picture.

use jigsvg_game::{Game, Move, Pose, Region, Table};
use jigsvg_geometry::Piece;
use jigsvg_input::Limits;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::metadata::FormatHeader;
use crate::{Clock, Document, DocumentError};

const FORMAT: &str = "jigsvg-save";
const VERSION: u64 = 1;

/// The part of a saved game that changes with each move.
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

#[derive(Serialize, Deserialize)]
struct RecentPast {
    state: State,
    moves: Vec<Move>,
}

impl State {
    fn of(game: &Game, clock: Clock) -> Self {
        let saved = |region: &Region| SavedRegion { pieces: region.pieces(), pose: region.pose() };
        Self {
            table: game.table(),
            clock,
            regions: game.regions().into_iter().map(saved).collect(),
        }
    }

    /// Returns the game in this state that has the cut and the rules of `puzzle`.
    fn into_game(self, puzzle: &Game) -> Result<Game, DocumentError> {
        let regions = self.regions.into_iter().map(|region| (region.pieces, region.pose)).collect();
        let game = Game::resume(puzzle.shared_cut(), puzzle.rules(), self.table, regions);
        Ok(game.map_err(unusable)?.with_move_count(self.clock.moves))
    }
}

impl Document {
    /// Returns the game as a JSON save, which contains the puzzle's metadata and its current state.
    pub fn to_save(&self) -> String {
        let (puzzle, state) = (self.metadata(), self.state());
        format!(r#"{{"format":"{FORMAT}","version":{VERSION},"puzzle":{puzzle},"state":{state}}}"#)
    }

    /// Returns the state that changes with each move, as JSON: the table, the play statistics, and
    /// the regions from back to front.
    pub fn state(&self) -> String {
        serde_json::to_string(&State::of(self.game(), self.clock())).unwrap_or_default()
    }

    /// Returns the session's [recent past](jigsvg_game::Session::recent_past) as JSON, if it has
    /// one.
    pub fn recent_past(&self) -> Option<String> {
        let (game, moves) = self.session.recent_past()?;
        let state = State::of(&game, Clock { moves: game.move_count(), ..Clock::default() });
        serde_json::to_string(&RecentPast { state, moves }).ok()
    }

    /// Restores the JSON that [`Document::recent_past`] returned, after [`Document::set_state`].
    ///
    /// Fails, and changes nothing, if `json` is not a past of this puzzle.
    pub fn set_recent_past(&mut self, json: &str) -> Result<(), DocumentError> {
        let RecentPast { state, moves } = serde_json::from_str(json).map_err(unusable)?;
        self.session.set_recent_past(state.into_game(self.game())?, moves);
        Ok(())
    }

    /// Restores the game from JSON that [`Document::state`] returned for this puzzle.
    ///
    /// Fails, and changes nothing, if `json` is not a valid state for this puzzle's cut and rules.
    pub fn set_state(&mut self, json: &str) -> Result<(), DocumentError> {
        self.resume(serde_json::from_str(json).map_err(unusable)?)
    }

    /// Restores the game's progress and tray from a save of the same cut. This puzzle keeps its own
    /// rules and text.
    ///
    /// Fails, and changes nothing, if [`Document::from_save`] fails, if the save has a different
    /// cut, or if a region is rotated by an angle that this puzzle's rules could not undo.
    pub fn load(&mut self, json: &str, limits: &Limits) -> Result<(), DocumentError> {
        let saved = Self::from_save(json, limits)?;
        let [ours, theirs] = [&*self, &saved].map(|one| u32::from(one.game().rules().turns));
        let in_our_steps = |region: &Region| {
            let steps = u32::from(region.pose().turn) * ours;
            let pose = Pose { turn: (steps / theirs) as u16, ..region.pose() };
            steps.is_multiple_of(theirs).then(|| SavedRegion { pieces: region.pieces(), pose })
        };
        let regions = saved.game().regions().into_iter().map(in_our_steps).collect::<Option<_>>();
        let regions = regions.filter(|_| saved.game().cut() == self.game().cut());
        let regions = regions.ok_or(DocumentError::OtherPuzzle)?;
        self.resume(State { table: saved.game().table(), clock: saved.clock(), regions })?;
        self.session.set_tray(saved.session.tray().clone());
        self.session.continue_after(saved.session.sequence());
        Ok(())
    }

    /// Puts the puzzle in its finished state. `clock` is the final [`Clock`], as JSON.
    ///
    /// Fails if `clock` cannot be parsed, or if the puzzle's pieces do not all connect.
    pub fn set_finished(&mut self, clock: &str) -> Result<(), DocumentError> {
        let clock = serde_json::from_str(clock).map_err(unusable)?;
        let pieces = (0..self.game().cut().piece_count()).collect();
        let regions = vec![SavedRegion { pieces, pose: Pose::default() }];
        self.resume(State { table: self.game().table(), clock, regions })
    }

    fn resume(&mut self, state: State) -> Result<(), DocumentError> {
        let clock = state.clock;
        self.session.resume(state.into_game(self.game())?);
        self.set_clock(clock);
        Ok(())
    }

    /// Creates a document from a JSON save, using the cut, the rules and the text stored in the
    /// save.
    ///
    /// Fails if `json` is not a save, has a newer version, or contains an unusable puzzle or
    /// regions.
    pub fn from_save(json: &str, limits: &Limits) -> Result<Self, DocumentError> {
        match serde_json::from_str(json).map_err(unusable)? {
            FormatHeader { format, .. } if format != FORMAT => {
                return Err(unusable("the text is not a jigsvg save"));
            }
            FormatHeader { version, .. } if version > VERSION => {
                return Err(DocumentError::Newer(version));
            }
            _ => {}
        }
        let Save { puzzle, state } = serde_json::from_str(json).map_err(unusable)?;
        let mut document = Self::from_metadata(puzzle.get(), limits)?;
        document.resume(state)?;
        document.restore_session();
        Ok(document)
    }
}

fn unusable(cause: impl ToString) -> DocumentError {
    DocumentError::Save(cause.to_string())
}

#[cfg(test)]
mod tests {
    use jigsvg_game::{Board, Rules, Session, TrayState};

    use super::*;
    use crate::fixture::{cut, played};

    #[test]
    fn a_save_and_a_state_each_give_the_game() {
        let mut document = played();
        (document.milliseconds, document.hints, document.guided) = (5000, 3, true);
        let mut grab = document.session.grab(&[5]);
        grab.drag(1.0, 0.0);
        document.session.drop(&grab).unwrap();

        let mut from_state = played();
        from_state.set_state(&document.state()).unwrap();
        let from_save = Document::from_save(&document.to_save(), &Limits::default()).unwrap();
        for resumed in [from_state, from_save] {
            assert_eq!(
                resumed.clock(),
                Clock { milliseconds: 5000, moves: 2, hints: 3, guided: true }
            );
            assert_eq!(resumed.state(), document.state());
        }
    }

    #[test]
    fn loading_keeps_the_rules_and_refuses_a_turn_that_they_lack() {
        let puzzle = |turns, snap| {
            let mut document = played();
            document.session =
                Session::new(Game::new(cut(), Rules { turns, snap, board: Board::Free }));
            document
        };
        let mut quarters = puzzle(4, 20.0);
        let mut grab = quarters.session.grab(&[0]);
        grab.turn(1, (0.0, 0.0));
        quarters.session.drop(&grab).unwrap();
        let (save, limits) = (quarters.to_save(), Limits::default());

        let mut eighths = puzzle(8, 1.0);
        eighths.load(&save, &limits).unwrap();
        assert_eq!(eighths.game().rules(), Rules { turns: 8, snap: 1.0, board: Board::Free });
        assert_eq!(eighths.game().region_of(0).unwrap().pose().turn, 2);
        assert_eq!(puzzle(1, 1.0).load(&save, &limits), Err(DocumentError::OtherPuzzle));
    }

    #[test]
    fn the_tray_and_the_sequence_number_are_stored_until_they_end() {
        let mut document = played();
        document.session.put_aside(&[1, 4]);
        document.session.continue_after(7);
        let (limits, link) = (Limits::default(), crate::Artwork::link("a.png").unwrap());
        let mut loaded = played();
        loaded.load(&document.to_save(), &limits).unwrap();
        let mut read = Document::read(&document.to_svg(&link, None), &limits).unwrap().document;
        for session in [&loaded.session, &read.session] {
            assert_eq!((session.tray(), session.sequence()), (document.session.tray(), 7));
        }
        assert!(!read.unplayed().metadata().contains("sequence"));

        read.session.dismiss_tray(&[], None);
        loaded.load(&read.to_save(), &limits).unwrap();
        assert_eq!(loaded.session.tray().state, TrayState::Dismissed);
        read.session.solve().unwrap();
        assert!(!read.metadata().contains("tray"));
    }

    #[test]
    fn a_newer_save_and_another_format_are_refused() {
        let error = |json| Document::from_save(json, &Limits::default()).unwrap_err();
        assert_eq!(error(r#"{"format":"jigsvg-save","version":2}"#), DocumentError::Newer(2));
        assert!(matches!(error(&played().metadata()), DocumentError::Save(_)));
    }
}
