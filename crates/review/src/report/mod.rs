//! The report: differences and findings as one HTML page that makes no network request.

mod change;
mod page;
mod pictures;
mod text;

pub use self::change::{Change, Note, Status, change_id};
pub use self::page::{Report, add_schemas};
