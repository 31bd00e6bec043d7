use std::path::PathBuf;

use crate::{Count, MaskOptions, Picture, Source};
use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::declared::Flags;
use crate::cli::drawing::Drawing;
use crate::cli::{Outcome, outputs, paths};

/// Show a picture through a mask
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg mask photo.jpg frame.png -o framed.png
  jigsvg mask photo.jpg heart.svg --size 1200x1200 --fit cover -o hearted.png
  jigsvg mask photo.jpg fade.jpg --mode luminance --invert -o faded.svg")]
pub struct Mask {
    /// A picture or an SVG
    #[arg(id = "source", value_name = "PICTURE")]
    picture: PathBuf,
    /// A picture or an SVG
    mask: PathBuf,
    /// The .png or .svg file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The result's size [default: the mask's]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,
    #[command(flatten)]
    masking: Flags<MaskOptions>,
    #[command(flatten)]
    drawing: Drawing,
}

fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    match text.parse() {
        Ok(Count::Grid { columns: width @ 1.., rows: height @ 1.. }) => Ok((width, height)),
        _ => Err("write a size in pixels like 800x600"),
    }
}

impl Mask {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        outputs::check(
            &self.output,
            &["png", "svg"],
            self.drawing.inputs().chain([&self.picture, &self.mask]),
        )?;
        console.plan(2);
        console.stage("Reading");
        let options = self.drawing.options(console)?;
        let masking = self.masking.read(console)?;
        let read = |pixels: Picture| {
            jigsvg_maker::mask::read(&pixels, &masking)
                .map_err(|error| error.in_file(paths::name(&self.mask)))
        };
        let mask = || -> Result<_> {
            Ok(match (console.open(&self.mask, &options)?, self.size) {
                (Source::Svg(svg), Some((width, height))) => {
                    read(svg.render_sized(width, height)?)?
                }
                (source, Some((width, height))) => {
                    read(source.into_picture()?)?.resize(width, height, &console.limits)?
                }
                (source, None) => read(source.into_picture()?)?,
            })
        };
        let (picture, mask) = rayon::join(|| console.open(&self.picture, &options), mask);
        let (picture, mask) = (picture?.into_picture()?, mask?);
        console.stage("Masking");
        match paths::has_ending(&self.output, &["svg"]) {
            true => console.write(&self.output, mask.to_svg(picture, masking.fit)?)?,
            false => console.write(&self.output, mask.apply(picture, masking.fit)?.to_png()?)?,
        }
        console.report_json(json!({ "output": self.output.to_string_lossy() }))?;
        Ok(Outcome::Done)
    }
}
