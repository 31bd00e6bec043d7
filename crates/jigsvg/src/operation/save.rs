//! Writing a picture that Node or Python holds in memory.

use crate::operation::prelude::*;

/// Write a file whole or not at all
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Save {
    file: Input,
    output: Output,
    /// The extension that the output's name must have.
    ending: String,
}

impl Operation for Save {
    type Result = ();
    const ARGUMENTS: &[&str] = &["file", "output", "ending"];

    fn perform(&self, context: &Context<'_>) -> Result<()> {
        context.check_output(&self.output, &[&self.ending])?;
        context.write(&self.output, context.read(&self.file)?)
    }
}
