//! SVG: made plain by the style crate, parsed by usvg, and drawn by resvg and our own painter.

mod blend;
mod clip;
mod convert;
mod cost;
mod filter;
mod fonts;
mod hrefs;
mod layer;
mod links;
mod masked;
mod measure;
mod notes;
mod options;
mod painter;
mod path;
mod raster;
#[cfg(feature = "unstable-scene")]
pub mod scene;
mod select;
mod source;
mod text;
mod undrawn;
mod warning;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::{fmt, path::Path};

pub use jigsvg_style::{Fonts, Scheme};
use tiny_skia::{Pixmap, Transform};

use self::hrefs::{Hrefs, Rasters};
use self::notes::Notes;
pub use self::options::{LinkedFiles, OpenOptions};
use self::painter::{Fitting, Painter, Scope};
pub use self::source::Source;
pub use self::undrawn::Undrawn;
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
    size: (f64, f64),
    /// Whether the tree is fitted to the pixels of the SVG at its own size.
    is_fitted: bool,
    /// The same SVG unfitted, once it has been drawn at another size.
    exact: OnceLock<Box<Self>>,
    rasters: Rasters,
    notes: Notes,
    /// The id that each group has in the source, by its id in the tree.
    #[cfg(feature = "unstable-scene")]
    source_ids: std::collections::HashMap<String, String>,
}

impl Svg {
    /// The version of the drawing. It rises whenever the same SVG may come out as other pixels.
    pub const DRAWING_VERSION: u32 = 2;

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

    /// Parses SVG text, or HTML that holds an `<svg>`.
    ///
    /// # Errors
    ///
    /// - [`Error::Svg`] if the text is not valid SVG.
    /// - [`Error::Href`] if a picture in it cannot be read or decoded.
    /// - [`Error::Font`] if a font in `options` is unusable.
    /// - [`Error::Setting`] if `JIGSVG_FONTS` is neither `web` nor `dejavu`, or an alias leads to no font.
    /// - [`Error::Strict`] if it gives a warning and `options` are strict.
    /// - [`Error::Limit`] if it is past a limit, or [`Error::Size`] if past the renderer's own.
    pub fn parse(text: impl Into<String>, options: &OpenOptions) -> Result<Self, Error> {
        let text = text.into();
        let fits_pixels = options.settings()?.fonts == Fonts::Web;
        let svg = with_xml(&text, options, |document| {
            // The parser is not shown the white space before an XML file.
            let start = text.find('<').filter(|_| document.root_element().has_tag_name("svg"));
            let blank_lines = text[..start.unwrap_or(0)].matches('\n').count() as u32;
            Self::build(document, options, Rasters::default(), blank_lines, fits_pixels)
        })?;
        Self { text, ..svg }.unless_strict()
    }

    /// Builds the tree and decodes its pictures, reusing those of `earlier`. The text is left
    /// empty.
    fn build(
        document: &roxmltree::Document<'_>,
        options: &OpenOptions,
        earlier: Rasters,
        blank_lines: u32,
        fits_pixels: bool,
    ) -> Result<Self, Error> {
        let hrefs = Hrefs::new(options, earlier, fits_pixels);
        let tree = hrefs.convert(document, blank_lines);
        let ((rasters, notes), (tree, size)) = (hrefs.finish()?, tree?);
        Ok(Self {
            text: String::new(),
            options: options.clone(),
            size: size.unwrap_or((tree.size().width().into(), tree.size().height().into())),
            is_fitted: fits_pixels,
            exact: OnceLock::new(),
            tree,
            rasters,
            notes,
            #[cfg(feature = "unstable-scene")]
            source_ids: scene::source_ids(document),
        })
    }

    fn unless_strict(self) -> Result<Self, Error> {
        if !self.options.strict || self.warnings().is_empty() {
            return Ok(self);
        }
        let described: Vec<_> =
            self.warnings().iter().map(|warning| warning.on_line(self.line_of(warning))).collect();
        Err(Error::Strict(described.join(". And ")))
    }

    /// The SVG's source text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The SVG's width and height in pixels, at scale 1.
    pub fn size(&self) -> (f64, f64) {
        self.size
    }

    /// The parts of the SVG that a browser would draw differently.
    pub fn warnings(&self) -> &[Warning] {
        &self.notes.warnings.list
    }

    /// The line at which one of its warnings first applies. What is in a page's style has none.
    pub fn line_of(&self, warning: &Warning) -> Option<u32> {
        self.notes.warnings.lines[self.warnings().iter().position(|one| one == warning)?]
    }

    /// What it holds and its picture does not show.
    pub fn undrawn(&self) -> &Undrawn {
        &self.notes.undrawn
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
        let svg = self.for_size(width, height)?;
        svg.draw(Area::new(0, 0, width, height), svg.stretch(width, height), Scope::All)
    }

    /// Draws the SVG at `scale`, but only the pixels in `area`.
    ///
    /// # Errors
    ///
    /// As [`Svg::render`], where only `area` counts as output.
    pub fn render_area(&self, scale: f64, area: Area) -> Result<Picture, Error> {
        let (width, height) = self.scaled_size(scale)?;
        let svg = self.for_size(width, height)?;
        svg.draw(area, svg.stretch(width, height), Scope::All)
    }

    /// The form of this SVG to draw at a size. Text that was fitted to the pixels at its own size
    /// would be unevenly spaced at any other.
    fn for_size(&self, width: u32, height: u32) -> Result<&Self, Error> {
        if !self.is_fitted || (width, height) == self.scaled_size(1.0)? {
            return Ok(self);
        }
        if let Some(exact) = self.exact.get() {
            return Ok(exact);
        }
        let build = |document: &roxmltree::Document<'_>| {
            Self::build(document, &self.options, self.rasters.clone(), 0, false)
        };
        let exact = with_xml(&self.text, &self.options, build)?;
        Ok(self.exact.get_or_init(|| Box::new(exact)))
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
        // A filter may bring in what lies outside, so its layer reaches two pictures beyond each side.
        let whole = convert::affine(transform)
            .transform_rect_bbox(kurbo::Size::from(self.size()).to_rect());
        let reach = canvas.rect().inflate(2.0 * whole.width(), 2.0 * whole.height());
        let held = cost::check(
            self.tree.root(),
            scope.path(),
            transform,
            canvas,
            reach,
            &self.options.limits,
        )?;
        let too_wide = || {
            Error::Size(format!("{} pixels is too wide to draw; choose a smaller size", area.width))
        };
        let mut pixmap = Pixmap::new(area.width, area.height).ok_or_else(too_wide)?;
        let hinters = text::Hinters::default();
        let painter = Painter {
            rasters: &self.rasters,
            scope,
            reach,
            tree: &self.tree,
            fitting: if self.is_fitted { Fitting::Hints(&hinters) } else { Fitting::Baselines },
            in_parallel: held <= PARALLEL_PIXELS,
        };
        guarded(|| painter.paint(transform, &mut pixmap))?;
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
    jigsvg_style::with_document(text, &options.limits, work)?
}

/// Turns a panic inside the renderer into an error.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| Error::Svg("the renderer failed on it".to_owned()))
}
