//! The limits of a material, which `export` and `verify` may give in place of a puzzle's own.

use clap::Args;
use schemars::JsonSchema;
use serde::Deserialize;

use super::text::{self, Text};
use crate::{Length, Options, SheetSize};

/// The limits of a material and its cutter.
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MaterialOptions {
    /// The width that the cutter burns away [default: the puzzle's, or else plan for 0.2]
    #[arg(long, value_name = "MM", allow_hyphen_values = true)]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Length>>")]
    pub kerf: Option<Length>,
    /// The least width of any part of a piece after the kerf [default: the puzzle's, or else 2]
    #[arg(long, value_name = "MM", allow_hyphen_values = true)]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Length>>")]
    pub least_neck: Option<Length>,
}

impl MaterialOptions {
    /// Returns `options` with `size`, and with any of these limits that is given.
    pub(crate) fn apply(&self, size: Option<SheetSize>, mut options: Options) -> Options {
        (options.size, options.kerf) = (size, self.kerf.or(options.kerf));
        options.least_neck = self.least_neck.or(options.least_neck);
        options
    }
}
