//! `coverage`: measuring how much of a picture is painted.

use jigsvg_check::CoverageRange;

use crate::operation::options::{Text, text};
use crate::operation::prelude::*;
use crate::{Area, Colour, CoverageOptions, FileWarning, Selector, Source};

/// Measure how much of a picture or an element is painted
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Examples:
  jigsvg coverage icon.svg --min 0.2 --max 0.6
  jigsvg coverage chart.svg --select bar --visible
  jigsvg coverage chart.png --rect 0,0,100,40 --background white")]
pub struct Coverage {
    /// An SVG or a picture
    pub file: Input,
    /// Render this element alone, and measure it over its own box
    #[arg(long)]
    pub id: Option<String>,
    /// The area to measure, and the range that its coverage must lie in.
    #[command(flatten)]
    #[serde(flatten)]
    pub measuring: MeasureOptions,
    /// The fonts, files and styles that drawing may use.
    #[command(flatten)]
    #[serde(flatten)]
    pub drawing: DrawingOptions,
}

/// The area to measure, and the range that its coverage must lie in.
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MeasureOptions {
    /// Render the elements that this CSS selector matches alone, and measure them over their own box
    #[arg(long, value_name = "SELECTOR")]
    pub select: Option<String>,
    /// Count only the parts of the elements that later elements do not hide
    #[arg(long)]
    pub visible: bool,
    /// Measure these pixels of the rendered picture
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true)]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Area>>")]
    pub rect: Option<Area>,
    /// Count this colour as empty
    #[arg(long, value_name = "COLOUR")]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Colour>>")]
    pub background: Option<Colour>,
    /// Fail below this coverage [default: 0]
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    pub min: Option<f64>,
    /// Fail above this coverage [default: 1]
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    pub max: Option<f64>,
}

/// How much of a picture is painted.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
#[schemars(rename = "Coverage")]
pub struct CoverageResult {
    /// Whether the coverage lies in the required range.
    pub ok: bool,
    /// The measurements.
    #[serde(flatten)]
    pub coverage: crate::Coverage,
    #[serde(skip)]
    range: CoverageRange,
}

impl MeasureOptions {
    /// Validates the options, and returns what to measure and the required range. `id` chooses one
    /// element, in place of the selector.
    pub(super) fn read(
        &self,
        id: Option<&String>,
        context: &Context<'_>,
    ) -> Result<(CoverageOptions, CoverageRange)> {
        context.exclude(("id", id.is_some()), ("select", self.select.is_some()))?;
        let mut options = CoverageOptions::default();
        options.select = id.cloned().map(Selector::Id).or(self.select.clone().map(Selector::Css));
        context.require(("visible", self.visible), ("select", options.select.is_some()))?;
        (options.rect, options.visible, options.background) =
            (self.rect, self.visible, self.background);
        Ok((options, CoverageRange::new(self.min.unwrap_or(0.0)..=self.max.unwrap_or(1.0))?))
    }
}

impl Operation for Coverage {
    type Result = CoverageResult;
    const ARGUMENTS: &[&str] = &["file"];

    fn perform(&self, context: &Context<'_>) -> Result<CoverageResult> {
        let (options, range) = self.measuring.read(self.id.as_ref(), context)?;
        context.stage("Measuring");
        let source = context.open(&self.file, &self.drawing.read(context)?)?;
        let whole = Area::new(0, 0, source.size().0.ceil() as u32, source.size().1.ceil() as u32);
        if let Some(rect) = options.rect.filter(|rect| rect.intersection(whole).pixels() == 0) {
            let message = format!("the rectangle, {rect}, lies outside the picture, {whole}");
            context.warn(FileWarning::new(self.file.name(), "outside", message));
        }
        let measure = || match source {
            Source::Svg(svg) => svg.coverage(&options),
            picture => {
                ensure(options.select.is_none(), || {
                    format!("only an SVG has elements; use {}", context.option("rect"))
                })?;
                Ok(picture.into_picture()?.coverage(&options))
            }
        };
        let coverage = measure().map_err(self.file.blame())?;
        Ok(CoverageResult { ok: range.contains(coverage.coverage), coverage, range })
    }
}

impl Summary for CoverageResult {
    fn lines(&self) -> Vec<String> {
        let failure = (!self.ok).then(|| format!("that is outside {}", self.range));
        [self.coverage.to_string()].into_iter().chain(failure).collect()
    }

    fn is_finding(&self) -> bool {
        !self.ok
    }
}
