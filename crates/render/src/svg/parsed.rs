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
/// It never uses the network or the system's fonts. A picture that cannot be drawn is an error.
pub struct Svg {
    pub(super) text: String,
    pub(super) options: OpenOptions,
    pub(super) tree: usvg::Tree,
    pub(super) size: (f64, f64),
    pub(super) form: BuildMode,
    /// The same SVG unfitted, once it has been drawn at another size.
    pub(super) exact: OnceLock<Box<Self>>,
    /// The same SVG with everything labelled, once elements have been chosen that need it.
    pub(super) labelled: OnceLock<Box<Self>>,
    /// The XML that its elements are numbered in, once some have been chosen.
    pub(super) xml: OnceLock<String>,
    pub(super) rasters: Rasters,
    pub(super) hinters: text::Hinters,
    pub(super) notes: Notes,
    /// The id that each group has in the source, by its id in the tree.
    pub(super) source_ids: HashMap<String, String>,
}

impl Svg {
    /// The version of the drawing. It rises whenever the same SVG, with the same options and fonts, may
    /// come out as other pixels.
    pub const DRAWING_VERSION: u32 = 2;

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
        let svg = with_document(&text, &options.limits, |document| {
            // The parser is not shown the white space before an XML file.
            let start = text.find('<').filter(|_| document.root_element().has_tag_name("svg"));
            let blank_lines = text[..start.unwrap_or(0)].matches('\n').count() as u32;
            let form = BuildMode { blank_lines, fits_pixels, labels_everything: false };
            Self::build(document, options, Rasters::default(), form)
        })??;
        Self { text, ..svg }.unless_strict()
    }

    /// Builds an SVG from XML that is parsed already. The result can be drawn, but it keeps no
    /// source text, so selectors do not work on it.
    ///
    /// # Errors
    ///
    /// As [`Svg::parse`].
    pub fn from_xml(
        document: &roxmltree::Document<'_>,
        options: &OpenOptions,
    ) -> Result<Self, Error> {
        Self::build(document, options, Rasters::default(), BuildMode::default())
    }

    /// Like [`Svg::from_xml`] for `text`, but reuses this SVG's options and decoded pictures.
    ///
    /// # Errors
    ///
    /// As [`Svg::parse`].
    pub fn with_other_text(&self, text: &str) -> Result<Self, Error> {
        with_document(text, &self.options.limits, |document| {
            Self::build(document, &self.options, self.rasters.clone(), BuildMode::default())
        })?
    }

    /// Parses this SVG again with web fonts. Returns `None` if it uses them already.
    ///
    /// # Errors
    ///
    /// As [`Svg::parse`].
    pub fn with_web_fonts(&self) -> Result<Option<Self>, Error> {
        let options = self.options.clone().generic_fonts(Fonts::Web).strict(false);
        (self.options.settings()?.fonts != Fonts::Web)
            .then(|| Self::parse(self.text(), &options))
            .transpose()
    }

    /// Builds the tree and decodes its pictures, reusing those of `earlier`. The text is left
    /// empty.
    fn build(
        document: &roxmltree::Document<'_>,
        options: &OpenOptions,
        earlier: Rasters,
        form: BuildMode,
    ) -> Result<Self, Error> {
        let BuiltTree { tree, size, rasters, notes } =
            tree::build(document, options, earlier, form)?;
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
            source_ids: source_ids(document),
        })
    }

    /// The XML tree that this SVG was built from.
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

    /// This SVG in another form, which is built from `document` once and then kept in `slot`.
    pub(super) fn rebuilt<'a>(
        &self,
        document: &roxmltree::Document<'_>,
        slot: &'a OnceLock<Box<Self>>,
        form: BuildMode,
    ) -> Result<&'a Self, Error> {
        if let Some(built) = slot.get() {
            return Ok(built);
        }
        let built = Self::build(document, &self.options, self.rasters.clone(), form)?;
        Ok(slot.get_or_init(|| Box::new(built)))
    }

    pub(super) fn unless_strict(self) -> Result<Self, Error> {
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

    /// The animations and media queries that may make a browser show another picture, at another
    /// time or on another screen.
    pub fn changeable(&self) -> &[String] {
        &self.notes.changeable
    }

    /// The selectors in [`OpenOptions::hidden`] that match no element of this SVG.
    pub fn unmatched_hidden(&self) -> &[Selector] {
        &self.notes.hides_nothing
    }

    /// Whether the SVG has a view box and no size, so that a page decides how large it is shown.
    pub fn is_unsized(&self) -> bool {
        self.notes.is_unsized
    }
}

impl fmt::Debug for Svg {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Svg({}×{})", self.size().0, self.size().1)
    }
}

/// The id of each group in `document`, by its label.
fn source_ids(document: &roxmltree::Document<'_>) -> HashMap<String, String> {
    let groups = document
        .descendants()
        .filter(|node| matches!(node.tag_name().name(), "g" | "a" | "svg" | "use"));
    groups
        .filter_map(|node| Some((jigsvg_style::label(node.id()), node.attribute("id")?.to_owned())))
        .collect()
}
