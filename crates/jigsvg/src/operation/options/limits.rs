//! The option that changes the limits, which every command has.

use std::str::FromStr;

use clap::Args;
use heck::ToKebabCase;
use schemars::JsonSchema;
use serde::Deserialize;

use super::text;
use crate::{Limit, Limits};

#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LimitOptions {
    /// Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work
    #[arg(long, global = true, value_name = "NAME=N")]
    #[serde(deserialize_with = "text::list")]
    #[schemars(schema_with = "text::pairs")]
    limit: Vec<LimitSetting>,
}

#[derive(Clone, Copy, Debug)]
struct LimitSetting(Limit, u64);

impl LimitOptions {
    pub fn limits(&self) -> Limits {
        self.limit.iter().fold(Limits::default(), |limits, one| limits.with(one.0, one.1))
    }
}

impl FromStr for LimitSetting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, most) = text.split_once('=').ok_or("write it like pixels=500000000")?;
        Ok(Self(
            name.to_kebab_case().parse()?,
            most.parse().map_err(|_| format!("{most:?} is not a whole number"))?,
        ))
    }
}
