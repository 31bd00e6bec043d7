//! SVG: made plain by the style crate, parsed by usvg, and drawn by resvg and our own painter.

mod blend;
mod branch;
mod clip;
mod convert;
mod cost;
mod drawn;
mod filter;
mod fonts;
mod hrefs;
mod ink;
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

use self::branch::Effects;
use self::hrefs::{Form, Hrefs, Rasters};
use self::ink::Ink;
use self::notes::Notes;
pub use self::options::{LinkedFiles, OpenOptions};
use self::painter::{Fitting, Painter, Scope};
pub use self::source::Source;
pub use self::undrawn::Undrawn;
pub use self::warning::{Warning, WarningKind};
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
    form: Form,
    /// The same SVG unfitted, once it has been drawn at another size.
    exact: OnceLock<Box<Self>>,
    /// The same SVG with everything labelled, once elements have been chosen that need it.
    labelled: OnceLock<Box<Self>>,
    /// The XML that its elements are numbered in, once some have been chosen.
    xml: OnceLock<String>,
    rasters: Rasters,
    hinters: text::Hinters,
    notes: Notes,
    /// The id that each group has in the source, by its id in the tree.
    #[cfg(feature = "unstable-scene")]
    source_ids: std::collections::HashMap<String, String>,
}

impl Svg {
    /// The version of the drawing. It rises whenever the same SVG, with the same options and fonts, may
    /// come out as other pixels.
    pub const DRAWING_VERSION: u32 = 2;

    /// Reads an SVG or SVGZ file, which may refer to pictures in its own folder.
    ///
    /// # Errors
    ///
    /// As [`Source::open`]. A raster picture gives [`Corrupt`](crate::ErrorKind::Corrupt).
    pub fn open(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self, Error> {
        match Source::open(&path, options)? {
            Source::Svg(svg) => Ok(*svg),
            _ => Err(Error::invalid_svg("it is a raster picture").in_file(path.as_ref())),
        }
    }

    /// Parses SVG text, or HTML that holds an `<svg>`.
    ///
    /// # Errors
    ///
    /// - [`Corrupt`](crate::ErrorKind::Corrupt) if the text is not valid SVG.
    /// - [`LinkedPicture`](crate::ErrorKind::LinkedPicture) if a picture in it cannot be read or decoded.
    /// - [`UnsupportedFormat`](crate::ErrorKind::UnsupportedFormat) if a font in `options` is unusable.
    /// - [`InvalidValue`](crate::ErrorKind::InvalidValue) if `JIGSVG_FONTS` is neither `web` nor `dejavu`, or an alias leads to no font.
    /// - [`Strict`](crate::ErrorKind::Strict) if it gives a warning and `options` are strict.
    /// - [`Limit`](crate::ErrorKind::Limit) if it is past a limit, or [`InvalidValue`](crate::ErrorKind::InvalidValue) if past the renderer's own.
    pub fn parse(text: impl Into<String>, options: &OpenOptions) -> Result<Self, Error> {
        let text = text.into();
        let fits_pixels = options.settings()?.fonts == Fonts::Web;
        let svg = with_xml(&text, options, |document| {
            // The parser is not shown the white space before an XML file.
            let start = text.find('<').filter(|_| document.root_element().has_tag_name("svg"));
            let blank_lines = text[..start.unwrap_or(0)].matches('\n').count() as u32;
            let form = Form { blank_lines, fits_pixels, labels_everything: false };
            Self::build(document, options, Rasters::default(), form)
        })?;
        Self { text, ..svg }.unless_strict()
    }

    /// Builds the tree and decodes its pictures, reusing those of `earlier`. The text is left
    /// empty.
    fn build(
        document: &roxmltree::Document<'_>,
        options: &OpenOptions,
        earlier: Rasters,
        form: Form,
    ) -> Result<Self, Error> {
        let hrefs = Hrefs::new(options, earlier, form);
        let tree = hrefs.convert(document);
        let ((rasters, notes), (tree, size)) = (hrefs.finish()?, tree?);
        Ok(Self {
            text: String::new(),
            options: options.clone(),
            size: size.unwrap_or((tree.size().width().into(), tree.size().height().into())),
            form,
            exact: OnceLock::new(),
            labelled: OnceLock::new(),
            xml: OnceLock::new(),
            tree,
            rasters,
            hinters: text::Hinters::default(),
            notes,
            #[cfg(feature = "unstable-scene")]
            source_ids: scene::source_ids(document),
        })
    }

    /// The XML tree that this SVG was built from.
    fn document(&self) -> Result<roxmltree::Document<'_>, Error> {
        let xml = match self.xml.get() {
            Some(xml) => xml,
            None => {
                let xml = with_xml(&self.text, &self.options, |it| Ok(it.input_text().to_owned()))?;
                self.xml.get_or_init(|| xml)
            }
        };
        roxmltree::Document::parse(xml).map_err(Error::invalid_svg)
    }

    /// This SVG in another form, which is built from `document` once and then kept in `slot`.
    fn rebuilt<'a>(
        &self,
        document: &roxmltree::Document<'_>,
        slot: &'a OnceLock<Box<Self>>,
        form: Form,
    ) -> Result<&'a Self, Error> {
        if let Some(built) = slot.get() {
            return Ok(built);
        }
        let built = Self::build(document, &self.options, self.rasters.clone(), form)?;
        Ok(slot.get_or_init(|| Box::new(built)))
    }

    fn unless_strict(self) -> Result<Self, Error> {
        if !self.options.strict || self.warnings().is_empty() {
            return Ok(self);
        }
        let described: Vec<_> = self.warnings().iter().map(Warning::to_string).collect();
        Err(Error::strict(described.join(". And ")))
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

    /// What it holds and its picture does not show.
    pub fn undrawn(&self) -> &Undrawn {
        &self.notes.undrawn
    }

    /// Draws the SVG at `scale` times its own size, rounded to whole pixels.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](crate::ErrorKind::InvalidValue) unless `scale` is finite and above 0, and otherwise as
    /// [`Svg::render_sized`].
    pub fn render(&self, scale: f64) -> Result<Picture, Error> {
        let (width, height) = self.scaled_size(scale)?;
        self.render_sized(width, height)
    }

    /// Draws the SVG stretched to this many pixels.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if the picture, or the work of drawing it, is past a limit. [`InvalidValue`](crate::ErrorKind::InvalidValue)
    /// if it is too wide for the renderer, and [`Corrupt`](crate::ErrorKind::Corrupt) if the renderer fails.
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
        let is_fitted = self.form.fits_pixels && self.notes.is_changed_by_fitting;
        if !is_fitted || (width, height) == self.scaled_size(1.0)? {
            return Ok(self);
        }
        if let Some(exact) = self.exact.get() {
            return Ok(exact);
        }
        self.rebuilt(&self.document()?, &self.exact, Form { fits_pixels: false, ..self.form })
    }

    fn scaled_size(&self, scale: f64) -> Result<(u32, u32), Error> {
        if !(scale > 0.0 && scale.is_finite()) {
            return Err(Error::invalid(format!("the scale is {scale}; it must be above 0")));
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

    /// Draws the nodes in `scope` on the pixels of `area`, as they are in the picture.
    fn draw(&self, area: Area, transform: Transform, scope: Scope<'_>) -> Result<Picture, Error> {
        // A filter may bring in what lies outside, so its layer reaches two pictures beyond each side.
        let whole = convert::affine(transform)
            .transform_rect_bbox(kurbo::Size::from(self.size()).to_rect());
        Ok(self.draw_with(Ink::REAL, whole.size() * 2.0, area, transform, scope)?.0)
    }

    /// Draws with `ink`, once the cost is known to be within limits, and also gives the steps of
    /// work that it took. Filters see `margin` beyond each side of `area`.
    fn draw_with(
        &self,
        ink: Ink,
        margin: kurbo::Size,
        area: Area,
        transform: Transform,
        scope: Scope<'_>,
    ) -> Result<(Picture, u64), Error> {
        self.options.limits.check(Limit::OutputPixels, area.pixels())?;
        if area.pixels() == 0 || matches!(scope, Scope::Only([])) {
            return Ok((Picture::transparent(area.width, area.height), 0));
        }
        let transform = transform.post_translate(-area.x as f32, -area.y as f32);
        let canvas = Area::new(0, 0, area.width, area.height);
        let reach = canvas.rect().inflate(margin.width, margin.height);
        let cost = cost::check(
            self.tree.root(),
            if let Scope::Only(branches) = scope { branches } else { &[] },
            transform,
            canvas,
            reach,
            &self.options.limits,
        )?;
        let too_wide = || {
            Error::invalid(format!(
                "{} pixels is too wide to draw; choose a smaller size",
                area.width
            ))
        };
        let mut pixmap = Pixmap::new(area.width, area.height).ok_or_else(too_wide)?;
        let painter = Painter {
            rasters: &self.rasters,
            scope,
            reach,
            tree: &self.tree,
            fitting: if self.form.fits_pixels {
                Fitting::Hints(&self.hinters)
            } else {
                Fitting::Baselines
            },
            ink,
            is_in_text: false,
            effects: Effects::ALL,
            in_parallel: cost.held <= PARALLEL_PIXELS,
        };
        guarded(|| painter.paint(transform, &mut pixmap))?;
        Ok((blend::into_picture(pixmap), cost.steps + area.pixels()))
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
        .map_err(|_| Error::invalid_svg("the renderer failed on it"))
}
