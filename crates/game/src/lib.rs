//! The rules of a [jigsvg](https://docs.rs/jigsvg) puzzle: regions, moves, snapping, scattering,
//! undo and the solver. The same code runs natively and, as WebAssembly, in the player.
//!
//! ```
//! use jigsvg_game::{Board, Game, Rules};
//! use jigsvg_geometry::{Cells, Count, Cutter, Tabs};
//!
//! let (count, cells, tabs) = (Count::Pieces(24), Cells::Grid, Tabs::Organic);
//! let figures = Vec::new();
//! let cutter = Cutter { count, cells, tabs, tab_size: 0.25, jitter: 0.5, seed: 0, figures };
//! let cut = cutter.cut(600, 400, None)?;
//! let mut game = Game::new(cut, Rules { turns: 4, snap: 12.0, board: Board::Snap });
//! game.scatter(0, 1.5);
//! game.solve()?;
//! assert!(game.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrange;
mod board;
mod game;
mod grab;
mod history;
mod landing;
mod log;
mod moves;
mod packing;
mod pick;
mod pose;
mod region;
mod seat;
mod sharing;
mod solver;
mod sorting;
mod splitting;
mod table;
mod view;

pub use board::Board;
pub use game::{Game, Rules, StateError};
pub use grab::Grab;
pub use log::{LogError, read_log, shared_log_header, write_log};
pub use moves::{Move, MoveError, MoveKind, Placement};
pub use pose::Pose;
pub use region::Region;
pub use seat::{Seat, SyncMode};
pub use sharing::Expectation;
pub use table::Table;
pub use view::PlayerView;
