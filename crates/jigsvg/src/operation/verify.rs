//! `verify`: proving a puzzle file right.

use crate::Verification;
use crate::operation::prelude::*;

/// The maximum number of findings that the text output lists.
const MAX_PRINTED: usize = 50;

/// Prove a puzzle file right, or name what is wrong
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Examples:
  jigsvg verify puzzle.svg --report findings.html
  jigsvg verify linked.svg --picture photo.jpg")]
pub struct Verify {
    /// The puzzle file
    pub puzzle: Input,
    /// Show each finding, enlarged and marked, in this HTML file
    #[arg(long, value_name = "OUT")]
    pub report: Option<Output>,
    /// The fonts, files and styles that drawing may use.
    #[command(flatten)]
    #[serde(flatten)]
    pub drawing: DrawingOptions,
}

/// The findings in a puzzle file.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
#[schemars(rename = "Verification")]
pub struct VerifyResult {
    /// Whether every check passed.
    pub ok: bool,
    /// The number of pieces, and the findings.
    #[serde(flatten)]
    pub verification: Verification,
}

impl Operation for Verify {
    type Result = VerifyResult;
    const ARGUMENTS: &[&str] = &["puzzle"];

    fn perform(&self, context: &Context<'_>) -> Result<VerifyResult> {
        let options = self.puzzle.beside(&self.drawing.read(context)?);
        context.protect([&self.puzzle]);
        context.check_output(&self.report, &["html", "htm"])?;
        context.progress.plan(1);
        context.stage("Verifying");
        let text = context.read_puzzle_text(&self.puzzle)?;
        let verification = crate::verify(&text, &options).map_err(self.puzzle.blame())?;
        if let Some(output) = &self.report {
            context.write(output, verification.report(&text, &options)?.to_html())?;
        }
        Ok(VerifyResult::new(verification))
    }
}

impl VerifyResult {
    pub(super) fn new(verification: Verification) -> Self {
        Self { ok: verification.is_right(), verification }
    }
}

impl Summary for VerifyResult {
    fn lines(&self) -> Vec<String> {
        let Verification { pieces, findings } = &self.verification;
        match self.ok {
            true => vec![format!("right: {pieces} pieces pass every check")],
            false => first_few(findings, MAX_PRINTED),
        }
    }

    fn is_finding(&self) -> bool {
        !self.ok
    }
}
