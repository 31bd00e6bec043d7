//! Walking an SVG as it is drawn, and writing each element in its plain form.
//!
//! Only what is drawn is visited: hidden elements are passed over, and a gradient, a clip or the
//! like is written when something refers to it. So whatever is logged as undrawn does apply.

mod bounds;
mod copies;
mod elements;
mod geometry;
mod resources;
mod root;
mod unseen;

use std::collections::{HashMap, HashSet};

use kurbo::{Affine, Size};
use roxmltree::{Document, Node, NodeId};

use self::copies::Copies;
pub use self::elements::is_drawn_by_parent;
use self::unseen::View;
use crate::budget::Budget;
use crate::cascade::{self, Cascade, Survey};
use crate::fonts::{Book, FontFile, Substitutes};
use crate::output::Output;
use crate::text::Setting;
use crate::undrawn::{Log, Undrawn};
use crate::{Error, Scheme, Settings, markup};

/// The page that an SVG file is taken to lie in, when a page's style is given.
const PAGE: &str = r#"<html xmlns="http://www.w3.org/1999/xhtml"><body/></html>"#;

/// An SVG that usvg reads as a browser reads the original.
pub struct Plain {
    /// Its text. Each element that is drawn where it stands has its [`label`](crate::label) as its id.
    pub text: String,
    /// The elements that are drawn somewhere without a label, with all that they hold. Few are
    /// left with [`Settings::labels_everything`].
    pub unlabelled: HashSet<NodeId>,
    /// The elements whose links lead to pictures. See [`picture_of_link`].
    pub pictures: Vec<NodeId>,
    /// The faces that its text uses. See [`face_of_family`](crate::face_of_family).
    pub faces: Vec<FontFile>,
    /// What the original holds and this does not show.
    pub undrawn: Vec<Undrawn>,
    /// The fonts that its text asks for and is not drawn in, if it has any text.
    pub substitutes: Option<Substitutes>,
    /// Whether it has a view box and no size, so that a page decides how large it is shown.
    pub is_unsized: bool,
    /// The SVG's size before any rounding, unless it leaves a side open and no size was given for that.
    pub size: Option<Size>,
}

/// The index in [`Plain::pictures`] that a link in the plain SVG stands for.
pub fn picture_of_link(link: &str) -> Option<usize> {
    link.strip_prefix("picture-")?.parse().ok()
}

/// Rewrites the SVG in `document`. `read` gives the file at a font's URL.
///
/// # Errors
///
/// If the document holds no SVG, is past a limit, or a supplied font or an alias is unusable.
pub fn simplify(
    document: &Document<'_>,
    settings: &Settings<'_>,
    read: &dyn Fn(&str) -> Option<Vec<u8>>,
) -> Result<Plain, Error> {
    let (budget, log) =
        (Budget::new(settings.limits), Log::new(document.input_text(), settings.hidden));
    let svg =
        root::find(document, &log).ok_or_else(|| Error::invalid_svg("it has no <svg> element"))?;
    markup::log_scripts(document, &log);
    let window = settings.open_size.unwrap_or_else(|| root::size_by_attributes(svg));
    let screen = cascade::screen(window, settings.scheme == Scheme::Dark);
    let survey = Survey::new(document, settings.styles, &screen);
    survey.sheets.doubts.iter().for_each(|doubt| log.add(doubt.kind, &doubt.what, doubt.source));
    let fonts = Book::new(settings, &survey.sheets.faces, read, &budget, &log)?;

    let needs_page = !settings.styles.is_empty() && svg == document.root_element();
    let page = Document::parse(PAGE).ok().filter(|_| needs_page);
    let body = page.as_ref().and_then(|page| page.root_element().first_child());
    let cascade = Cascade::new(&survey, &fonts, screen, body);

    let (copies, pictures, picture_indices, unlabelled) = Default::default();
    let mut writer = Writer {
        output: Output::new(&cascade),
        cascade: &cascade,
        copies,
        pictures,
        picture_indices,
        unlabelled,
        view: View::default(),
        is_unsized: false,
        fits_pixels: settings.fits_pixels,
        labels_everything: settings.labels_everything,
    };
    let size = writer.root(svg, settings.open_size)?;
    budget.spend(0)?;
    Ok(Plain {
        text: writer.output.text,
        unlabelled: writer.unlabelled,
        pictures: writer.pictures,
        faces: fonts.files(),
        undrawn: log.entries(),
        substitutes: fonts.substitutes(),
        is_unsized: writer.is_unsized,
        size,
    })
}

struct Writer<'a> {
    output: Output<'a>,
    cascade: &'a Cascade<'a>,
    copies: Copies<'a>,
    pictures: Vec<NodeId>,
    picture_indices: HashMap<NodeId, usize>,
    unlabelled: HashSet<NodeId>,
    view: View,
    is_unsized: bool,
    fits_pixels: bool,
    labels_everything: bool,
}

/// Where in the walk an element is drawn.
#[derive(Clone, Copy, PartialEq)]
struct Place<'a> {
    /// What percentages refer to.
    viewport: Size,
    /// How its units are scaled and turned on the screen. In a marker or the like, that varies.
    to_screen: Option<Affine>,
    /// The top of the copy that a `<use>` has made of it.
    top: Option<Node<'a, 'a>>,
    /// Whether its drawing gets its label. A marker or a shared copy has none.
    is_labelled: bool,
    /// A clip path holds no groups.
    is_in_clip: bool,
    depth: u64,
}

impl<'a> Writer<'a> {
    fn setting(&self, place: Place<'a>) -> Setting<'a> {
        let grid = place.to_screen.filter(|_| self.fits_pixels).map(geometry::mean_scale);
        Setting {
            viewport: place.viewport,
            top: place.top,
            grid: grid.filter(|grid| grid.is_normal()),
        }
    }
}
