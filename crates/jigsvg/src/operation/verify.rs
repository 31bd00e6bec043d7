//! `verify`: proving a puzzle file right.

use crate::operation::options::{MaterialOptions, Text, text};
use crate::operation::prelude::*;
use crate::verify::verify_in;
use crate::{Check, Finding, MaterialVerification, Options, SheetSize, Verification};

/// The maximum number of findings that the text output lists.
const MAX_PRINTED: usize = 50;

/// Prove a puzzle file right, or name what is wrong
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Examples:
  jigsvg verify puzzle.svg --report findings.html
  jigsvg verify linked.svg --picture photo.jpg
  jigsvg verify puzzle.svg --size 300mm --kerf 0.15")]
pub struct Verify {
    /// The puzzle file
    pub puzzle: Input,
    /// Show each finding, enlarged and marked, in this HTML file
    #[arg(long, value_name = "OUT")]
    pub report: Option<Output>,
    /// Check that the cut holds at this real size, like 300x200mm [default: the puzzle's, if it has one]
    #[arg(long)]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<SheetSize>>")]
    pub size: Option<SheetSize>,
    /// The limits of the material.
    #[command(flatten)]
    #[serde(flatten)]
    pub material: MaterialOptions,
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
        let material = self.material.apply(self.size, Options::default());
        let verification = verify_in(&text, &options, &material).map_err(self.puzzle.blame())?;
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
        let Verification { pieces, findings, material } = &self.verification;
        let skipped = material.iter().flat_map(|material| &material.skipped);
        let applying = if skipped.clone().count() > 0 { " that applies" } else { "" };
        let mut lines = match self.ok {
            true => vec![format!("right: {pieces} pieces pass every check{applying}")],
            false => first_few(findings, MAX_PRINTED),
        };
        lines.extend(material.iter().map(|material| material_line(material, findings)));
        lines.extend(skipped.map(ToString::to_string));
        lines
    }

    fn is_finding(&self) -> bool {
        !self.ok
    }
}

/// Returns the line that says at which size the material was checked, and how each check ended.
fn material_line(material: &MaterialVerification, findings: &[Finding]) -> String {
    let outcome =
        |check: Check| match findings.iter().filter(|finding| finding.check == check).count() {
            0 => material.passed.contains(&check).then(|| format!("{check} holds")),
            1 => Some(format!("{check} has 1 finding")),
            count => Some(format!("{check} has {count} findings")),
        };
    let outcomes: Vec<_> =
        [Check::Neck, Check::Lock, Check::Unique].into_iter().filter_map(outcome).collect();
    let MaterialVerification { size, kerf, least_neck, .. } = material;
    format!(
        "at {size}, with a kerf of {kerf} mm and a least neck of {least_neck} mm: {}",
        outcomes.join(", ")
    )
}
