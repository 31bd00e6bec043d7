//! `mask`: showing a picture through a mask.

use std::str::FromStr;

use crate::operation::options::{Declared, text};
use crate::operation::prelude::*;
use crate::{Count, MaskOptions, OpenOptions, Source};

/// Show a picture through a mask
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Examples:
  jigsvg mask photo.jpg frame.png -o framed.png
  jigsvg mask photo.jpg heart.svg --size 1200x1200 --fit cover -o hearted.png
  jigsvg mask photo.jpg fade.jpg --mode luminance --invert -o faded.svg")]
pub struct Mask {
    /// A picture or an SVG
    #[arg(value_name = "PICTURE")]
    pub source: Input,
    /// A picture or an SVG
    pub mask: Input,
    /// The .png or .svg file to write
    #[arg(short, long, value_name = "OUT")]
    #[serde(skip)]
    pub output: Output,
    /// The format of a result in memory [default: png]
    #[arg(skip)]
    pub format: MaskFormat,
    /// The result's size [default: the mask's]
    #[arg(long, value_name = "WxH")]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<String>")]
    pub size: Option<PixelSize>,
    /// How the mask is read and fitted.
    #[command(flatten)]
    #[serde(flatten)]
    pub masking: Declared<MaskOptions>,
    /// The fonts, files and styles that drawing may use.
    #[command(flatten)]
    #[serde(flatten)]
    pub drawing: DrawingOptions,
}

/// The format of a masked picture. An output on disk takes the format of its extension instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the variants are the formats' names")]
pub enum MaskFormat {
    #[default]
    Png,
    Svg,
}

/// A width and a height in pixels. It parses from text like `800x600`.
#[derive(Clone, Copy, Debug)]
pub struct PixelSize(pub u32, pub u32);

/// A picture that has been masked.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MaskResult {
    /// The file that was written, unless the output was returned in memory.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
}

impl FromStr for PixelSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(Count::Grid { columns: width @ 1.., rows: height @ 1.. }) => Ok(Self(width, height)),
            _ => Err("write a size in pixels like 800x600"),
        }
    }
}

impl Operation for Mask {
    type Result = MaskResult;
    const ARGUMENTS: &[&str] = &["source", "mask"];

    fn perform(&self, context: &Context<'_>) -> Result<MaskResult> {
        let options = self.drawing.read(context)?;
        context.protect([&self.source, &self.mask]);
        context.check_output(&self.output, &["png", "svg"])?;
        context.progress.plan(2);
        context.stage("Reading");
        let (picture, mask) = rayon::join(
            || context.open(&self.source, &options),
            || self.open_mask(&options, context),
        );
        let (picture, mask, fit) = (picture?.into_picture()?, mask?, self.masking.options.fit);
        context.stage("Masking");
        let is_svg = self.output.has_ending(&["svg"])
            || self.output == Output::Memory && self.format == MaskFormat::Svg;
        match is_svg {
            true => context.write(&self.output, mask.to_svg(picture, fit)?)?,
            false => context.write(&self.output, mask.apply(picture, fit)?.to_png()?)?,
        }
        Ok(MaskResult { output: self.output.written() })
    }
}

impl Mask {
    /// Opens the mask at the requested output size, if there is one. An SVG mask is rendered
    /// directly at that size, so that it stays sharp.
    fn open_mask(&self, options: &OpenOptions, context: &Context<'_>) -> Result<crate::Mask> {
        let read = |pixels| {
            jigsvg_maker::mask::read(&pixels, &self.masking.options).map_err(self.mask.blame())
        };
        match (context.open(&self.mask, options)?, self.size) {
            (Source::Svg(svg), Some(PixelSize(width, height))) => {
                read(svg.render_sized(width, height)?)
            }
            (source, Some(PixelSize(width, height))) => {
                read(source.into_picture()?)?.resize(width, height, &context.limits)
            }
            (source, None) => read(source.into_picture()?),
        }
    }
}

impl Summary for MaskResult {}
