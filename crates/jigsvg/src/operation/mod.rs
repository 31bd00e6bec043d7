//! The commands, each as a typed request and a typed result.
//!
//! A request's fields are its command's arguments and flags. The command line, Node and Python all
//! build these requests, so the three cannot disagree.
//!
//! ```
//! use jigsvg::Limits;
//! use jigsvg::operation::{Check, Input, Operation};
//!
//! let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">
//!   <text y="15">Gooseberries</text>
//! </svg>"#;
//! let request = Check { file: Input::text("chart.svg", svg), ..Check::default() };
//! let response = request.run(&Limits::default())?;
//! assert!(response.result.verdict.findings[0].message.contains("is cut off"));
//! assert!(response.remarks.warnings.is_empty());
//! # Ok::<(), jigsvg::Error>(())
//! ```
//!
//! Later releases add fields to requests, so end each with `..Default::default()`.

// The types and helpers that all operations share.
mod context;
mod input;
mod options;
mod output;
mod prelude;
mod response;
mod threads;

// One module for each operation, or for a few that share their code.
mod assertions;
mod check;
mod collide;
mod coverage;
mod cut;
mod decide;
mod diff;
mod export;
mod inspect;
mod maker;
mod mask;
mod play;
mod render;
mod review;
mod save;
mod serve;
mod verify;

pub(crate) use self::assertions::*;
pub(crate) use self::context::Progress;
#[doc(hidden)]
pub use self::context::{Context, Spelling};
pub use self::input::Input;
pub(crate) use self::maker::Maker;
pub use self::options::{
    CutOptions, Declared, DrawingOptions, FigureInput, FontAlias, MaterialOptions, MaxPixels,
};
pub(crate) use self::options::{LimitOptions, untranslated};
pub use self::output::Output;
pub(crate) use self::response::{Batch, Summary};
pub use self::response::{Operation, Remarks, Response};
pub(crate) use self::save::Save;
pub(crate) use self::serve::Serve;
pub use self::{
    check::*, collide::*, coverage::*, cut::*, decide::*, diff::*, export::*, inspect::*, mask::*,
    play::*, render::*, review::*, verify::*,
};

/// Passes the list of operations to another macro, which builds the subcommands or the functions.
///
/// `Cut as CutMany` means that the command takes several files, and the function takes one.
macro_rules! with_operations {
    ($consumer:ident) => {
        $consumer! {
            both: [
                Cut as CutMany, Render, Solve, Replay, Upgrade, Verify, Check as CheckMany, Inspect,
                Coverage, Diff, Review, Accept, Reject, Collide, Mask, Export,
            ]
            commands: [Maker, Serve]
            helpers: [
                AssertCheck, AssertCollides, AssertCoverage, AssertSnapshot, RemoveSnapshot,
                ObsoleteSnapshots, Save,
            ]
        }
    };
}
pub(crate) use with_operations;
