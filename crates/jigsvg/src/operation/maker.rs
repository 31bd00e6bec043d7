//! `maker`: writing the maker page.

use crate::operation::prelude::*;

/// Write a web page that makes puzzles, offline and with no other tool
#[derive(Args)]
#[command(after_help = "Example:\n  jigsvg maker -o maker.html")]
pub struct Maker {
    /// The page's file
    #[arg(short, long, value_name = "OUT", default_value = "maker.html")]
    output: Output,
}

/// The page that has been written.
#[derive(Serialize)]
pub struct MakerResult {
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
}

impl Batch for Maker {
    type Item = MakerResult;

    fn perform_each(&self, context: &Context<'_>, emit: Emit<'_, MakerResult>) -> Result<()> {
        context.check_output(&self.output, &["html", "htm"])?;
        context.write(&self.output, jigsvg_element::MAKER_PAGE.to_vec())?;
        emit(Ok(MakerResult { output: self.output.written() }))
    }
}

impl Summary for MakerResult {
    fn status(&self) -> Option<String> {
        Some(format!("{}: open it in a browser", self.output.as_ref()?))
    }
}
