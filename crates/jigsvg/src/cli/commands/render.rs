use std::path::PathBuf;

use crate::{Fit, Limits, Picture, Selector, Source};
use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::drawing::Drawing;
use crate::cli::{Outcome, outputs, paths};

/// Rasterise any SVG
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg render puzzle.svg --width 2000 -o table.png
  jigsvg render chart.svg --id legend --scale 4 -o legend.png")]
pub struct Render {
    /// An SVG or SVGZ file, or any picture
    file: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Scale it to this width
    #[arg(long, value_name = "PX", conflicts_with = "scale", value_parser = clap::value_parser!(u32).range(1..))]
    width: Option<u32>,
    /// Scale it by this factor
    #[arg(long, value_name = "F", default_value_t = 1.0, allow_negative_numbers = true)]
    scale: f64,
    /// Draw only this element, cropped to what it paints
    #[arg(long)]
    id: Option<String>,
    #[command(flatten)]
    drawing: Drawing,
}

impl Render {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        outputs::check(&self.output, &["png"], self.drawing.inputs().chain([&self.file]))?;
        ensure!(
            self.scale > 0.0 && self.scale.is_finite(),
            "the scale is {}; it must be above 0",
            self.scale
        );
        console.plan(3);
        console.stage("Reading");
        let source = console.open(&self.file, &self.drawing.options(console)?)?;
        console.stage("Drawing");
        let picture = self
            .draw(&source, &console.limits)
            .with_context(|| paths::name(&self.file).display().to_string())?;
        drop(source);
        console.stage("Writing");
        console.write(&self.output, picture.to_png()?)?;
        let (output, width, height) =
            (self.output.to_string_lossy(), picture.width(), picture.height());
        console.report_json(json!({ "output": output, "width": width, "height": height }))?;
        Ok(Outcome::Done)
    }

    fn draw(&self, source: &Source, limits: &Limits) -> Result<Picture> {
        let scale_for =
            |own_width: f64| self.width.map_or(self.scale, |width| f64::from(width) / own_width);
        Ok(match (source, &self.id) {
            (Source::Svg(svg), Some(id)) => {
                let selector = Selector::Id(id.clone());
                let own_width = svg.render_element(&selector, 1.0)?.0.width();
                ensure!(
                    own_width > 0,
                    "the element {id:?} paints nothing, so there is no picture to write"
                );
                let (picture, _) = svg.render_element(&selector, scale_for(own_width.into()))?;
                let (width, height) = (self.width.unwrap_or(picture.width()), picture.height());
                picture.fit(width, height, Fit::Contain, limits)?
            }
            (_, Some(_)) => bail!("only an SVG has ids; leave out --id"),
            (_, None) => {
                let (width, height) = source.size();
                let pixels = |length: f64| ((length * scale_for(width)).round() as u32).max(1);
                source.to_picture(pixels(width), pixels(height), limits)?
            }
        })
    }
}
