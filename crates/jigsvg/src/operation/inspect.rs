//! `inspect`: listing and measuring an SVG's elements.

use crate::Selector;
use crate::check::{Element, Inspector};
use crate::operation::prelude::*;

/// List an SVG's elements: where each lies, how much of it shows, and its colour
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Examples:
  jigsvg inspect chart.svg
  jigsvg inspect chart.svg --select '.axis text' --json")]
pub struct Inspect {
    /// The SVG
    pub file: Input,
    /// The elements that this CSS selector matches [default: every text, shape and picture]
    #[arg(long, value_name = "SELECTOR")]
    pub select: Option<String>,
    /// The fonts, files and styles that drawing may use.
    #[command(flatten)]
    #[serde(flatten)]
    pub drawing: DrawingOptions,
}

/// An SVG's elements, with their measurements.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Inspection {
    /// The elements, in the document's order.
    pub elements: Vec<Element>,
}

impl Operation for Inspect {
    type Result = Inspection;
    const ARGUMENTS: &[&str] = &["file"];

    fn perform(&self, context: &Context<'_>) -> Result<Inspection> {
        context.stage("Measuring");
        let svg = context.open_svg(&self.file, &self.drawing.read(context)?)?;
        context.warn_of(&self.file, &svg);
        let selector = self.select.clone().map(Selector::Css);
        let elements =
            Inspector::new(&svg).and_then(|inspector| inspector.inspect(selector.as_ref()));
        Ok(Inspection { elements: elements.map_err(self.file.blame())? })
    }
}

impl Summary for Inspection {
    fn lines(&self) -> Vec<String> {
        self.elements.iter().map(Element::to_string).collect()
    }

    fn status(&self) -> Option<String> {
        self.elements.is_empty().then(|| "the SVG draws nothing".to_owned())
    }
}
