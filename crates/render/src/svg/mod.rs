//! SVG, parsed by usvg and drawn by resvg, with our own handling of pictures, clips and selection.

mod blend;
mod clip;
mod convert;
mod cost;
mod css;
mod effects;
mod fonts;
mod hrefs;
mod layer;
mod masked;
mod measure;
mod options;
mod painter;
mod paints;
mod plain;
mod raster;
#[cfg(feature = "unstable-scene")]
pub mod scene;
mod select;
mod source;
mod warning;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{fmt, path::Path};

use jigsvg_input::xml;
use tiny_skia::{Pixmap, Transform};

use self::hrefs::{Hrefs, Rasters};
pub use self::options::{LinkedFiles, OpenOptions};
use self::painter::{Painter, Scope};
pub use self::source::Source;
pub use self::warning::Warning;
use crate::{Area, Error, Limit, Picture};

/// Layers that hold more pixels than this are drawn in turn, or each core would hold as many.
const PARALLEL_PIXELS: u64 = 1 << 25;

/// A parsed SVG, with its pictures decoded, ready to be drawn and measured.
///
/// ```
/// use jigsvg_render::{OpenOptions, Svg};
///
/// let text = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="4" height="8"/></svg>"#;
/// let picture = Svg::parse(text, &OpenOptions::default())?.render(1.0)?;
/// assert_eq!(picture.coverage(&Default::default()).coverage, 0.5);
/// # Ok::<(), jigsvg_render::Error>(())
/// ```
///
/// It never uses the network or the system's fonts. A picture that cannot be drawn is an error.
pub struct Svg {
    text: String,
    options: OpenOptions,
    tree: usvg::Tree,
    rasters: Rasters,
    warnings: Vec<Warning>,
}

impl Svg {
    /// Reads an SVG or SVGZ file, which may refer to pictures in its own folder.
    ///
    /// # Errors
    ///
    /// As [`Source::open`]. A raster picture gives [`Error::Svg`] inside [`Error::InFile`].
    pub fn open(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self, Error> {
        match Source::open(&path, options)? {
            Source::Svg(svg) => Ok(*svg),
            _ => Err(Error::Svg("it is a raster picture".to_owned()).in_file(path.as_ref())),
        }
    }

    /// Parses SVG text.
    ///
    /// # Errors
    ///
    /// - [`Error::Svg`] if the text is not valid SVG.
    /// - [`Error::Href`] if a picture in it cannot be read or decoded.
    /// - [`Error::Font`] if a font in `options` is unusable.
    /// - [`Error::Limit`] if it is past a limit, or [`Error::Size`] if past the renderer's own.
    pub fn parse(text: impl Into<String>, options: &OpenOptions) -> Result<Self, Error> {
        let text = text.into();
        let svg = with_xml(&text, options, |document| {
            Self::build(document, options, Rasters::default())
        })?;
        Ok(Self { text, ..svg })
    }

    /// Builds the tree and decodes its pictures, reusing those of `earlier`. The text is left
    /// empty.
    fn build(
        document: &roxmltree::Document<'_>,
        options: &OpenOptions,
        earlier: Rasters,
    ) -> Result<Self, Error> {
        let hrefs = Hrefs::new(options, earlier);
        let tree = hrefs.convert(document);
        let (rasters, tree) = (hrefs.finish()?, tree?);
        let warnings = warning::find(document, &tree);
        Ok(Self { text: String::new(), options: options.clone(), tree, rasters, warnings })
    }

    /// The SVG's source text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The SVG's width and height in pixels, at scale 1.
    pub fn size(&self) -> (f64, f64) {
        (self.tree.size().width().into(), self.tree.size().height().into())
    }

    /// The parts of the SVG that a browser would draw differently.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Draws the SVG at `scale` times its own size, rounded to whole pixels.
    ///
    /// # Errors
    ///
    /// [`Error::Size`] unless `scale` is finite and above 0, and otherwise as
    /// [`Svg::render_sized`].
    pub fn render(&self, scale: f64) -> Result<Picture, Error> {
        let (width, height) = self.scaled_size(scale)?;
        self.render_sized(width, height)
    }

    /// Draws the SVG stretched to this many pixels.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if the picture, or the work of drawing it, is past a limit. [`Error::Size`]
    /// if it is too wide for the renderer, and [`Error::Svg`] if the renderer fails.
    pub fn render_sized(&self, width: u32, height: u32) -> Result<Picture, Error> {
        self.draw(Area::new(0, 0, width, height), self.stretch(width, height), Scope::All)
    }

    /// Draws the SVG at `scale`, but only the pixels in `area`.
    ///
    /// # Errors
    ///
    /// As [`Svg::render`], where only `area` counts as output.
    pub fn render_area(&self, scale: f64, area: Area) -> Result<Picture, Error> {
        let (width, height) = self.scaled_size(scale)?;
        self.draw(area, self.stretch(width, height), Scope::All)
    }

    fn scaled_size(&self, scale: f64) -> Result<(u32, u32), Error> {
        if !(scale > 0.0 && scale.is_finite()) {
            return Err(Error::Size(format!("the scale is {scale}; it must be above 0")));
        }
        let pixels = |length: f64| ((length * scale).round() as u32).max(1);
        Ok((pixels(self.size().0), pixels(self.size().1)))
    }

    fn stretch(&self, width: u32, height: u32) -> Transform {
        Transform::from_scale(
            width as f32 / self.tree.size().width(),
            height as f32 / self.tree.size().height(),
        )
    }

    /// Draws the nodes in `scope` on the pixels of `area`, once the cost is known to be within
    /// limits.
    fn draw(&self, area: Area, transform: Transform, scope: Scope<'_>) -> Result<Picture, Error> {
        self.options.limits.check(Limit::OutputPixels, area.pixels())?;
        if area.pixels() == 0 {
            return Ok(Picture::transparent(area.width, area.height));
        }
        let transform = transform.post_translate(-area.x as f32, -area.y as f32);
        let canvas = Area::new(0, 0, area.width, area.height);
        let held =
            cost::check(self.tree.root(), scope.path(), transform, canvas, &self.options.limits)?;
        let too_wide = || {
            Error::Size(format!("{} pixels is too wide to draw; choose a smaller size", area.width))
        };
        let mut pixmap = Pixmap::new(area.width, area.height).ok_or_else(too_wide)?;
        let painter =
            Painter { rasters: &self.rasters, scope, in_parallel: held <= PARALLEL_PIXELS };
        guarded(|| painter.tree(&self.tree, transform, &mut pixmap))?;
        Ok(blend::into_picture(pixmap))
    }
}

impl fmt::Debug for Svg {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Svg({}×{})", self.size().0, self.size().1)
    }
}

/// Parses `text` within the limits, and hands its tree to `work`.
fn with_xml<T>(
    text: &str,
    options: &OpenOptions,
    work: impl FnOnce(&roxmltree::Document<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let unreadable = |error| match error {
        xml::Error::Limit(error) => error.into(),
        other => Error::Svg(other.to_string()),
    };
    let markup = xml::Markup::new(text, &options.limits).map_err(unreadable)?;
    work(&markup.parse().map_err(unreadable)?)
}

/// Turns a panic inside the renderer into an error.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| Error::Svg("the renderer failed on it".to_owned()))
}
