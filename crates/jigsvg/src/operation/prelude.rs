//! The names that most operations need. The modules named here must not import this one.

pub use clap::Args;
pub use schemars::JsonSchema;
pub use serde::{Deserialize, Serialize};

pub use super::context::{Context, ensure};
pub use super::input::Input;
pub use super::options::DrawingOptions;
pub use super::output::Output;
pub use super::response::{Batch, Emit, Operation, Summary, first_few};
pub(crate) use crate::{Error, Result};
