use jigsvg_check::CoverageRange;
use std::path::PathBuf;

use crate::{Area, Colour, CoverageOptions, Selector, Source};
use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use crate::cli::Outcome;
use crate::cli::console::Console;
use crate::cli::drawing::Drawing;
use crate::cli::paths;

/// Measure how much of a picture or an element is painted
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg coverage icon.svg --min 0.2 --max 0.6
  jigsvg coverage chart.svg --select bar --visible
  jigsvg coverage chart.png --rect 0,0,100,40 --background white")]
pub struct Coverage {
    /// An SVG or a picture
    file: PathBuf,
    /// Render this element alone, and measure it over its own box
    #[arg(long, group = "elements")]
    id: Option<String>,
    #[command(flatten)]
    measuring: CoverageFlags,
    #[command(flatten)]
    drawing: Drawing,
}

/// What to measure, and what it must come to.
#[derive(Args)]
pub struct CoverageFlags {
    /// Render the elements that this CSS selector matches alone, and measure them over their own box
    #[arg(long, group = "elements", value_name = "SELECTOR")]
    pub select: Option<String>,
    /// Count only what later elements leave showing
    #[arg(long, requires = "elements")]
    visible: bool,
    /// Measure these pixels of the rendered picture
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true)]
    rect: Option<Area>,
    /// Count this colour as empty
    #[arg(long, value_name = "COLOUR")]
    background: Option<Colour>,
    /// Fail below this coverage
    #[arg(long, value_name = "F", default_value_t = 0.0, allow_negative_numbers = true)]
    min: f64,
    /// Fail above this coverage
    #[arg(long, value_name = "F", default_value_t = 1.0, allow_negative_numbers = true)]
    max: f64,
}

impl CoverageFlags {
    pub fn read(&self) -> Result<(CoverageOptions, CoverageRange)> {
        let mut options = CoverageOptions::default();
        options.select = self.select.clone().map(Selector::Css);
        (options.rect, options.visible, options.background) =
            (self.rect, self.visible, self.background);
        Ok((options, CoverageRange::new(self.min..=self.max)?))
    }
}

impl Coverage {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        let (mut options, range) = self.measuring.read()?;
        options.select = self.id.clone().map(Selector::Id).or(options.select);
        console.stage("Measuring");
        let name = paths::name(&self.file);
        let source = console.open(&self.file, &self.drawing.options(console)?)?;
        let whole = Area::new(0, 0, source.size().0.ceil() as u32, source.size().1.ceil() as u32);
        if let Some(rect) = options.rect.filter(|rect| rect.intersection(whole).pixels() == 0) {
            console.note(format_args!(
                "warning: the rectangle, {rect}, lies outside the picture, {whole}"
            ));
        }
        let found = match source {
            Source::Svg(svg) => svg.coverage(&options).map_err(|error| error.in_file(name))?,
            other => {
                ensure!(
                    options.select.is_none(),
                    "{}: only an SVG has elements; use --rect",
                    name.display()
                );
                other.into_picture()?.coverage(&options)
            }
        };
        let passed = range.contains(found.coverage);
        let mut json = json!(found);
        json["ok"] = passed.into();
        let verdict = (!passed).then(|| format!("that is outside {range}"));
        console.report([found.to_string()].into_iter().chain(verdict), json)?;
        Ok(Outcome::passed(passed))
    }
}
