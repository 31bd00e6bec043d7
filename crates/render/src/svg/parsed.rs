//! [`Svg`], the parsed form of an SVG.

use std::collections::HashMap;
use std::fmt;
use std::sync::OnceLock;

use jigsvg_style::{Fonts, with_document};

use super::notes::Notes;
use super::options::OpenOptions;
use super::rasters::Rasters;
use super::text;
use super::tree::{self, BuildMode, BuiltTree};
use super::undrawn::Undrawn;
use super::warning::Warning;
use crate::{Error, Selector};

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
/// Parsing and rendering never use the network or the system's fonts. A linked or embedded picture
/// that cannot be drawn is an error.
pub struct Svg {
    pub(super) text: String,
    pub(super) options: OpenOptions,
    pub(super) tree: usvg::Tree,
    pub(super) size: (f64, f64),
    pub(super) mode: BuildMode,
    /// The cached copy of this SVG whose text and size are not snapped to whole pixels. The copy is
    /// built when the SVG is first rendered at a size other than its own.
    pub(super) unfitted: OnceLock<Box<Self>>,
    /// The cached rebuild of this SVG with a generated id on every element, to link nodes of usvg's
    /// tree to XML elements. The rebuild happens when a selector first matches an element that has
    /// no such id.
    pub(super) with_all_ids: OnceLock<Box<Self>>,
    /// The cached XML text that the elements' node ids refer to. It is set when elements are first
    /// selected.
    pub(super) xml: OnceLock<String>,
    pub(super) rasters: Rasters,
    pub(super) hinters: text::Hinters,
    pub(super) notes: Notes,
    /// Maps each group's generated id in usvg's tree to the group's `id` attribute in the source.
    pub(super) source_ids: HashMap<String, String>,
}

impl Svg {
    /// The version of the renderer's output. It is increased whenever the same SVG, with the same
    /// options and fonts, may render to different pixels.
    pub const DRAWING_VERSION: u32 = 3;

    /// Parses SVG text, or HTML that contains an `<svg>` element.
    ///
    /// # Errors
    ///
    /// - [`Corrupt`](crate::ErrorKind::Corrupt) if the text is not valid SVG.
    /// - [`LinkedPicture`](crate::ErrorKind::LinkedPicture) if a picture in the SVG cannot be read
    ///   or decoded.
    /// - [`UnsupportedFormat`](crate::ErrorKind::UnsupportedFormat) if a font in `options` is
    ///   unusable.
    /// - [`InvalidValue`](crate::ErrorKind::InvalidValue) if `JIGSVG_FONTS` is neither `web` nor
    ///   `dejavu`, a font alias names no known font, or the SVG exceeds a fixed limit of the
    ///   renderer.
    /// - [`Strict`](crate::ErrorKind::Strict) if the SVG has a warning and `options` are strict.
    /// - [`Limit`](crate::ErrorKind::Limit) if the SVG exceeds one of the limits in `options`.
    pub fn parse(text: impl Into<String>, options: &OpenOptions) -> Result<Self, Error> {
        let text = text.into();
        let fits_pixels = options.settings()?.fonts == Fonts::Web;
        let svg = with_document(&text, &options.limits, |document| {
            // The parser does not see white space before the XML, so count those lines to correct
            // line numbers.
            let start = text.find('<').filter(|_| document.root_element().has_tag_name("svg"));
            let blank_lines = text[..start.unwrap_or(0)].matches('\n').count() as u32;
            let mode = BuildMode { blank_lines, fits_pixels, ids_on_everything: false };
            Self::build(document, options, Rasters::default(), mode)
        })??;
        Self { text, ..svg }.check_strict()
    }

    /// Builds an SVG from an already parsed XML document. The result can be rendered, but it keeps
    /// no source text, so selectors do not work on it.
    ///
    /// # Errors
    ///
    /// The same errors as [`Svg::parse`].
    pub fn from_xml(
        document: &roxmltree::Document<'_>,
        options: &OpenOptions,
    ) -> Result<Self, Error> {
        Self::build(document, options, Rasters::default(), BuildMode::default())
    }

    /// Builds another SVG from `text`, reusing this SVG's options and decoded pictures. As with
    /// [`Svg::from_xml`], selectors do not work on the result.
    ///
    /// # Errors
    ///
    /// The same errors as [`Svg::parse`].
    pub fn with_other_text(&self, text: &str) -> Result<Self, Error> {
        with_document(text, &self.options.limits, |document| {
            Self::build(document, &self.options, self.rasters.clone(), BuildMode::default())
        })?
    }

    /// Parses this SVG again with [`Fonts::Web`] as the generic fonts. Returns `None` if the SVG
    /// already uses those fonts.
    ///
    /// # Errors
    ///
    /// The same errors as [`Svg::parse`].
    pub fn with_web_fonts(&self) -> Result<Option<Self>, Error> {
        let options = self.options.clone().generic_fonts(Fonts::Web).strict(false);
        (self.options.settings()?.fonts != Fonts::Web)
            .then(|| Self::parse(self.text(), &options))
            .transpose()
    }

    /// Builds an SVG from `document` and decodes its pictures, reusing those in the cache
    /// `earlier`. The result's source text is left empty.
    fn build(
        document: &roxmltree::Document<'_>,
        options: &OpenOptions,
        earlier: Rasters,
        mode: BuildMode,
    ) -> Result<Self, Error> {
        let BuiltTree { tree, size, rasters, notes } =
            tree::build(document, options, earlier, mode)?;
        Ok(Self {
            text: String::new(),
            options: options.clone(),
            size: size.unwrap_or((tree.size().width().into(), tree.size().height().into())),
            mode,
            unfitted: OnceLock::new(),
            with_all_ids: OnceLock::new(),
            xml: OnceLock::new(),
            tree,
            rasters,
            hinters: text::Hinters::default(),
            notes,
            source_ids: source_ids(document),
        })
    }

    /// Parses and returns the XML document that this SVG was built from.
    pub(super) fn document(&self) -> Result<roxmltree::Document<'_>, Error> {
        let xml = match self.xml.get() {
            Some(xml) => xml,
            None => {
                let xml = with_document(&self.text, &self.options.limits, |it| {
                    it.input_text().to_owned()
                })?;
                self.xml.get_or_init(|| xml)
            }
        };
        roxmltree::Document::parse(xml).map_err(Error::invalid_svg)
    }

    /// Returns this SVG rebuilt from `document` in the given `mode`. The result is cached in
    /// `slot`, so it is built only once.
    pub(super) fn rebuilt<'a>(
        &self,
        document: &roxmltree::Document<'_>,
        slot: &'a OnceLock<Box<Self>>,
        mode: BuildMode,
    ) -> Result<&'a Self, Error> {
        if let Some(built) = slot.get() {
            return Ok(built);
        }
        let built = Self::build(document, &self.options, self.rasters.clone(), mode)?;
        Ok(slot.get_or_init(|| Box::new(built)))
    }

    pub(super) fn check_strict(self) -> Result<Self, Error> {
        if !self.options.strict || self.warnings().is_empty() {
            return Ok(self);
        }
        let described: Vec<_> = self.warnings().iter().map(Warning::to_string).collect();
        Err(Error::strict(described.join(". And ")))
    }

    /// Returns the SVG's source text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the SVG's width and height in pixels, at scale 1.
    pub fn size(&self) -> (f64, f64) {
        self.size
    }

    /// Returns warnings about the parts of the SVG that a browser would draw differently.
    pub fn warnings(&self) -> &[Warning] {
        &self.notes.warnings.list
    }

    /// Returns a record of the content that the SVG has but its rendering does not show.
    pub fn undrawn(&self) -> &Undrawn {
        &self.notes.undrawn
    }

    /// Returns descriptions of the animations and media queries that may make a browser show a
    /// different picture, at another time or on another screen.
    pub fn changeable(&self) -> &[String] {
        &self.notes.changeable
    }

    /// Returns the selectors in [`OpenOptions::hidden`] that match no element of this SVG.
    pub fn unmatched_hidden(&self) -> &[Selector] {
        &self.notes.unmatched_hidden
    }

    /// Returns whether the SVG has a `viewBox` but no size, so that the page decides how large it
    /// is.
    pub fn is_unsized(&self) -> bool {
        self.notes.is_unsized
    }
}

impl fmt::Debug for Svg {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Svg({}×{})", self.size().0, self.size().1)
    }
}

/// Returns a map from each group's generated id in usvg's tree to its `id` attribute in `document`.
fn source_ids(document: &roxmltree::Document<'_>) -> HashMap<String, String> {
    let groups = document
        .descendants()
        .filter(|node| matches!(node.tag_name().name(), "g" | "a" | "svg" | "use"));
    groups
        .filter_map(|node| {
            Some((jigsvg_style::generated_id(node.id()), node.attribute("id")?.to_owned()))
        })
        .collect()
}
