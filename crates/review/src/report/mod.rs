//! The HTML report, which shows differences and findings on one page that makes no network
//! requests.

mod change;
mod page;
mod pictures;
mod text;

pub use self::change::{Change, Note, Status, change_id};
pub use self::page::{Report, add_schemas};
