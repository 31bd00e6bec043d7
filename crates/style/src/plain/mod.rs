//! Traverses an SVG in drawing order, and writes each element as plain SVG that usvg can read.
//!
//! Only elements that are drawn are visited: hidden elements are skipped, and a resource such as a
//! gradient or a clip path is written only if something refers to it. So everything that is logged
//! as undrawn applies to a part of the picture.

mod bounds;
mod copies;
mod defects;
mod digest;
mod elements;
mod geometry;
mod image_box;
mod markers;
mod resources;
mod root;
mod size;

use std::collections::{HashMap, HashSet};

use kurbo::{Affine, Size};
use roxmltree::{Document, Node, NodeId};

use self::copies::Copies;
pub use self::defects::{Defect, DefectKind};
use self::digest::VisibleArea;
pub use self::elements::is_drawn_by_parent;
pub use self::image_box::ImageBox;
use self::size::{Sides, size_by_attributes};
use crate::budget::Budget;
use crate::cascade::{self, Cascade, DocumentIndex};
use crate::fonts::{FontDatabase, FontFile, Substitutes};
use crate::output::Output;
use crate::property::Style;
use crate::text::TextContext;
use crate::undrawn::{Undrawn, UndrawnLog};
use crate::{Error, Scheme, Settings, markup};

/// The empty HTML page that a standalone SVG is assumed to be in when page style sheets are given.
const PAGE: &str = r#"<html xmlns="http://www.w3.org/1999/xhtml"><body/></html>"#;

/// A simplified SVG that usvg reads as a browser reads the original, with the resources that it
/// refers to.
pub struct Plain {
    /// The markup of the simplified SVG. Each element that is drawn directly, rather than through a
    /// reference such as `<use>`, has its [`generated_id`](crate::generated_id) as its `id`.
    pub text: String,
    /// The roots of the source subtrees that are drawn at least once without generated ids, so that
    /// the drawing cannot be traced back to them. With [`Settings::ids_on_everything`], few remain.
    pub without_ids: HashSet<NodeId>,
    /// The source elements that link to pictures, such as `<image>`, each with its box.
    /// [`picture_of_link`] maps a link in the plain SVG to an index in this list.
    pub pictures: Vec<(NodeId, ImageBox)>,
    /// The font faces that the text uses. [`face_of_family`](crate::face_of_family) maps a
    /// `font-family` in the plain SVG to an index in this list.
    pub faces: Vec<FontFile>,
    /// The features of the original SVG that the plain SVG does not draw.
    pub undrawn: Vec<Undrawn>,
    /// The `<text>` and `<foreignObject>` elements of which some style or content is not drawn.
    pub incomplete: HashSet<NodeId>,
    /// The mistakes in the markup of displayed elements. An element that is drawn several times may
    /// be listed several times.
    pub defects: Vec<Defect>,
    /// The fonts that the SVG's text requests but that are replaced by others, or `None` if there
    /// is no text.
    pub substitutes: Option<Substitutes>,
    /// Whether the SVG has a view box but no fixed width or height, so that the embedding page
    /// decides its size.
    pub is_unsized: bool,
    /// The SVG's size in pixels before any rounding. `None` if the SVG leaves its width or height
    /// to the page and [`Settings::fallback_size`] is not set.
    pub size: Option<Size>,
}

/// Returns the index in [`Plain::pictures`] that an `href` in the plain SVG refers to, or `None` if
/// `link` is not a picture placeholder.
pub fn picture_of_link(link: &str) -> Option<usize> {
    link.strip_prefix("picture-")?.parse().ok()
}

/// Rewrites the SVG in `document` as plain SVG that usvg can read. The callback `read` returns the
/// bytes of the font file at a URL.
///
/// # Errors
///
/// Fails if the document contains no SVG or exceeds a limit, or if a supplied font or a font alias
/// is unusable.
pub fn simplify(
    document: &Document<'_>,
    settings: &Settings<'_>,
    read: &dyn Fn(&str) -> Option<Vec<u8>>,
) -> Result<Plain, Error> {
    let (budget, log) =
        (Budget::new(settings.limits), UndrawnLog::new(document.input_text(), settings.hidden));
    let svg = root::find(document, &log).ok_or_else(markup::no_svg)?;
    markup::log_scripts(document, &log);
    // Media queries need the window's size before any style is computed.
    let in_image =
        settings.image_box.and_then(|frame| Sides::of_attributes(svg).in_image(frame).window);
    let window = in_image.or(settings.fallback_size).unwrap_or_else(|| size_by_attributes(svg));
    let screen = cascade::screen(window, settings.scheme == Scheme::Dark);
    let document_index = DocumentIndex::new(document, settings.styles, &screen);
    document_index
        .sheets
        .diagnostics
        .iter()
        .for_each(|doubt| log.add(doubt.kind, &doubt.what, doubt.source));
    let fonts = FontDatabase::new(settings, &document_index.sheets.faces, read, &budget, &log)?;

    let needs_page = !settings.styles.is_empty() && svg == document.root_element();
    let page = Document::parse(PAGE).ok().filter(|_| needs_page);
    let body = page.as_ref().and_then(|page| page.root_element().first_child());
    let cascade = Cascade::new(&document_index, &fonts, screen, body);

    let (copies, pictures, picture_indices, without_ids) = Default::default();
    let mut writer = Writer {
        output: Output::new(&cascade),
        cascade: &cascade,
        copies,
        pictures,
        picture_indices,
        without_ids,
        incomplete: HashSet::new(),
        defects: defects::bad_numbers(svg).collect(),
        view: VisibleArea::default(),
        is_unsized: false,
        fits_pixels: settings.fits_pixels,
        image_box: settings.image_box,
        ids_on_everything: settings.ids_on_everything,
    };
    let size = writer.root(svg, settings.fallback_size)?;
    budget.spend(0).and(budget.inflate(0))?;
    Ok(Plain {
        text: writer.output.text,
        without_ids: writer.without_ids,
        pictures: writer.pictures,
        faces: fonts.files(),
        undrawn: log.entries(),
        incomplete: writer.incomplete,
        defects: writer.defects,
        substitutes: fonts.substitutes(),
        is_unsized: writer.is_unsized,
        size,
    })
}

/// The state of the traversal that converts a source SVG to plain SVG.
struct Writer<'a> {
    output: Output<'a>,
    cascade: &'a Cascade<'a>,
    copies: Copies<'a>,
    pictures: Vec<(NodeId, ImageBox)>,
    /// The index of each entry of `pictures`, by its element and the key of its box.
    picture_indices: HashMap<(NodeId, [u64; 3]), usize>,
    without_ids: HashSet<NodeId>,
    incomplete: HashSet<NodeId>,
    defects: Vec<Defect>,
    view: VisibleArea,
    is_unsized: bool,
    fits_pixels: bool,
    image_box: Option<ImageBox>,
    ids_on_everything: bool,
}

/// The context in which an element is drawn, passed from parent to child during the traversal.
#[derive(Clone, Copy, PartialEq)]
struct DrawContext<'a> {
    /// The viewport size that percentage lengths are relative to.
    viewport: Size,
    /// The transform from the element's coordinates to screen pixels, without translation. `None`
    /// inside a resource such as a marker, where the transform differs with each use.
    to_screen: Option<Affine>,
    /// The root of the subtree that a `<use>` is copying, or `None` if the element is not drawn
    /// through a `<use>`.
    use_root: Option<Node<'a, 'a>>,
    /// Whether the element is written with a generated `id` that identifies its source element. The
    /// contents of a marker or of a shared `<use>` copy have no such ids.
    has_generated_id: bool,
    /// Whether the element is inside a `<clipPath>`, which cannot contain groups.
    is_in_clip: bool,
    depth: u64,
}

/// A source element, with its computed style and the context in which it is drawn.
#[derive(Clone, Copy)]
struct StyledNode<'a, 'b> {
    node: Node<'a, 'a>,
    style: &'b Style,
    context: DrawContext<'a>,
}

impl<'a> Writer<'a> {
    fn text_context(&self, context: DrawContext<'a>) -> TextContext<'a> {
        let pixel_scale = context.to_screen.filter(|_| self.fits_pixels).map(geometry::mean_scale);
        TextContext {
            viewport: context.viewport,
            use_root: context.use_root,
            pixel_scale: pixel_scale.filter(|pixel_scale| pixel_scale.is_normal()),
        }
    }
}
