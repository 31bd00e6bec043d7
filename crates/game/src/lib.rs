//! The rules of a [jigsvg](https://docs.rs/jigsvg) puzzle. The same code runs natively and, as
//! WebAssembly, in the player.
//!
//! A [`Game`] is the state of the table, and changes only by [`Game::apply`] and [`Game::revert`].
//! After every move, the regions that the move placed have joined the neighbours that they fit
//! exactly, and no piece is hidden under a larger region.
//!
//! A [`Session`] is one player's side of a game. It turns gestures into moves, and holds the undo
//! stack, the tray, and the order of the moves that are shared with other players.
//!
//! ```
//! use jigsvg_game::{Board, Game, Rules, Session};
//! use jigsvg_geometry::{Cells, Count, Cutter, Tabs};
//!
//! let (count, cells, tabs) = (Count::Pieces(24), Cells::Grid, Tabs::Organic);
//! let figures = Vec::new();
//! let cutter = Cutter { count, cells, tabs, tab_size: 0.25, jitter: 0.5, seed: 0, figures };
//! let cut = cutter.cut(600, 400, None)?;
//! let game = Game::new(cut, Rules { turns: 4, snap: 12.0, board: Board::Snap });
//! let mut session = Session::new(game);
//! session.scatter(0, 1.5);
//! session.solve()?;
//! assert!(session.game().is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apply;
mod arrange;
mod board;
mod game;
mod inverse;
mod joining;
mod log;
mod moves;
mod packing;
mod parking;
mod placing;
mod pose;
mod preconditions;
mod region;
mod rollback;
mod session;
mod sorting;
mod splitting;
mod stacking;
mod table;

pub use apply::Applied;
pub use board::Board;
pub use game::{Game, Rules, StateError};
pub use log::{LogError, read_log, shared_log_header, write_log};
pub use moves::{Move, MoveError, MoveKind, Placement};
pub use pose::Pose;
pub use preconditions::Expectation;
pub use region::Region;
pub use session::{Grab, PlayerView, Session, SyncMode, Tray, TrayState};
pub use table::Table;
