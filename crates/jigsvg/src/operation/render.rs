//! `render`: drawing an SVG or a picture as a PNG.

use crate::operation::prelude::*;
use crate::{Fit, Picture, Selector, Source};

/// Draw an SVG, or any other picture, as a PNG
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Examples:
  jigsvg render puzzle.svg --width 2000 -o table.png
  jigsvg render chart.svg --id legend --scale 4 -o legend.png")]
pub struct Render {
    /// An SVG or SVGZ file, or any picture
    pub file: Input,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT")]
    #[serde(skip)]
    pub output: Output,
    /// Scale the picture to this width
    #[arg(long, value_name = "PX")]
    pub width: Option<u32>,
    /// Scale the picture by this factor [default: 1]
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    pub scale: Option<f64>,
    /// Draw only this element, cropped to what it paints
    #[arg(long)]
    pub id: Option<String>,
    /// The fonts, files and styles that drawing may use.
    #[command(flatten)]
    #[serde(flatten)]
    pub drawing: DrawingOptions,
}

/// A picture that has been drawn.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RenderResult {
    /// The file that was written, unless the output was returned in memory.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// The picture's width in pixels.
    pub width: u32,
    /// The picture's height in pixels.
    pub height: u32,
}

impl Operation for Render {
    type Result = RenderResult;
    const ARGUMENTS: &[&str] = &["file"];

    fn perform(&self, context: &Context<'_>) -> Result<RenderResult> {
        context.exclude(("width", self.width.is_some()), ("scale", self.scale.is_some()))?;
        ensure(self.width != Some(0), || "the width is 0; it must be at least 1")?;
        let scale = self.scale.unwrap_or(1.0);
        ensure(scale > 0.0 && scale.is_finite(), || {
            format!("the scale is {scale}; it must be above 0")
        })?;
        let options = self.drawing.read(context)?;
        context.protect([&self.file]);
        context.check_output(&self.output, &["png"])?;
        context.progress.plan(3);
        context.stage("Reading");
        let source = context.open(&self.file, &options)?;
        context.stage("Drawing");
        let picture = self.draw(source, scale, context).map_err(self.file.blame())?;
        context.stage("Writing");
        context.write(&self.output, picture.to_png()?)?;
        Ok(RenderResult {
            output: self.output.written(),
            width: picture.width(),
            height: picture.height(),
        })
    }
}

impl Render {
    fn draw(&self, source: Source, scale: f64, context: &Context<'_>) -> Result<Picture> {
        let scale_for =
            |own_width: f64| self.width.map_or(scale, |width| f64::from(width) / own_width);
        match (&source, &self.id) {
            (Source::Svg(svg), Some(id)) => {
                let selector = Selector::Id(id.clone());
                let own_width = svg.render_element(&selector, 1.0)?.0.width();
                ensure(own_width > 0, || {
                    format!("the element {id:?} paints nothing, so there is no picture to write")
                })?;
                let (picture, _) = svg.render_element(&selector, scale_for(own_width.into()))?;
                let (width, height) = (self.width.unwrap_or(picture.width()), picture.height());
                picture.fit(width, height, Fit::Contain, &context.limits)
            }
            (_, Some(_)) => Err(Error::invalid(format!(
                "only an SVG has ids; leave out {}",
                context.option("id")
            ))),
            (_, None) => {
                let (width, height) = source.size();
                let pixels = |length: f64| ((length * scale_for(width)).round() as u32).max(1);
                source.to_picture(pixels(width), pixels(height), &context.limits)
            }
        }
    }
}

impl Summary for RenderResult {}
