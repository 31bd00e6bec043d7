//! The multiplayer server of [jigsvg](https://docs.rs/jigsvg), which `jigsvg serve` runs. The relay
//! puts several players' moves in one order, and stores them.
//!
//! A [`Room`] holds all the logic of one table (one shared game). It uses no socket, file or clock,
//! so that a simulation can drive it. A [`Relay`] gives each room a thread, a folder and a link.
//!
//! Each table has its own thread because a move is confirmed only after it is written to disk. That
//! write then blocks no other table and no socket.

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
