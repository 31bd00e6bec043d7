//! The relay of [jigsvg](https://docs.rs/jigsvg): it puts several players' moves in one order, and
//! stores them. `jigsvg serve` runs it.
//!
//! A [`Room`] is all that happens at one table, with no socket, file or clock of its own, so that a
//! simulation can drive it. A [`Relay`] gives each room a thread, a folder and a link.
//!
//! Each table has its own thread because a move waits for the disk before it is confirmed. No
//! other table, and no socket, waits with it.

mod error;
mod identity;
pub mod limits;
mod message;
mod referee;
mod refusal;
mod relay;
mod room;
mod store;
mod table;
mod web;

pub use identity::player_id;
pub use message::{Request, add_schemas};
pub use referee::{Log, Referee};
pub use refusal::{Reason, Refusal};
pub use relay::{Links, Relay, Settings};
pub use room::{Connection, Output, Room};
pub use web::Site;
