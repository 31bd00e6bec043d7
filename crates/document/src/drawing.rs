//! Reads the SVG elements of a puzzle file as they are written, without validating them.

use jigsvg_geometry::{Matrix, Piece};
use jigsvg_input::{Limits, xml};
use roxmltree::Node;

use crate::whole_picture::with_tiles;
use crate::{Document, DocumentError, Tile, TileBox};

/// The parsed SVG elements of a puzzle file. Only the metadata is validated, so that `verify` can
/// report what is wrong with the rest.
#[derive(Clone, Debug)]
pub struct Drawing<'a, 'input> {
    /// The puzzle that the file's metadata describes, with every piece at its solved position
    /// rather than where the file draws it.
    pub document: Document,
    /// The puzzle file's root `<svg>` element.
    pub root: Node<'a, 'input>,
    /// The regions that the file draws, ordered from back to front.
    pub regions: Vec<DrawnRegion<'a, 'input>>,
}

/// A region as a puzzle file draws it: an SVG group of class `jigsvg-region`, not yet validated.
#[derive(Clone, Debug)]
pub struct DrawnRegion<'a, 'input> {
    /// The region's `<g>` element.
    pub group: Node<'a, 'input>,
    /// The pieces listed in the region's `data-pieces` attribute, in ascending order. It is empty
    /// if the attribute cannot be parsed.
    pub pieces: Vec<Piece>,
    /// The region's `transform` attribute, or `None` if the attribute cannot be parsed.
    pub matrix: Option<Matrix>,
    /// The `<image>` elements inside the region's group.
    pub images: Vec<DrawnImage<'a, 'input>>,
}

/// An `<image>` element inside a region of a puzzle file: a tile, or the linked picture.
#[derive(Clone, Debug)]
pub struct DrawnImage<'a, 'input> {
    /// The `<image>` element.
    pub element: Node<'a, 'input>,
    /// The piece that this image is the tile of, from `data-piece`. It is `None` for a linked
    /// picture.
    pub piece: Option<Piece>,
    /// The image's rectangle in the picture, or `None` unless its position and size are whole
    /// pixels.
    pub place: Option<TileBox>,
    /// The image's `href`: a data URL for a tile, or the URL of a linked picture.
    pub url: &'a str,
}

/// Returns whether `text` is a puzzle's SVG file or HTML page, even a damaged one.
///
/// The test looks for a `class` attribute that marks a puzzle's root or one of its regions. The
/// text is not parsed, because a truncated puzzle must be recognised too.
pub fn is_puzzle(text: &str) -> bool {
    let values = Drawing::svg_of(text).split("class=").skip(1);
    let mut classes =
        values.filter_map(|rest| rest.split(['"', '\'']).nth(1)).flat_map(str::split_whitespace);
    classes.any(|class| matches!(class, "jigsvg" | "jigsvg-region"))
}

impl<'a, 'input> Drawing<'a, 'input> {
    /// Parses a puzzle's SVG file, or the HTML page that `cut` writes around one. Passes the parsed
    /// drawing to the callback `work`, and returns the callback's result. A picture that a page
    /// stores once is split into tiles first.
    ///
    /// Fails if the XML is malformed or exceeds the limits, or if the puzzle's metadata is missing
    /// or unusable.
    pub fn read<T>(
        text: &str,
        limits: &Limits,
        work: impl FnOnce(Drawing<'_, '_>) -> T,
    ) -> Result<T, DocumentError> {
        let unreadable = |error| match error {
            xml::Error::Limit(error) => error.into(),
            error if is_puzzle(text) => {
                DocumentError::Damaged(format!("the file's XML is broken ({error})"))
            }
            _ => DocumentError::NotAPuzzle("the text is not SVG".to_owned()),
        };
        let markup = xml::Markup::new(Self::svg_of(text), limits).map_err(unreadable)?;
        let tree = markup.parse().map_err(unreadable)?;
        let tiled = match with_tiles(&tree, limits) {
            Ok(Some(tiled)) => tiled,
            Ok(None) => return Ok(work(Drawing::new(&tree, limits)?)),
            // A newer format may store its picture in another way, and is not damaged.
            Err(error) => return Drawing::new(&tree, limits).and(Err(error)),
        };
        let markup = xml::Markup::new(&tiled, limits).map_err(unreadable)?;
        Ok(work(Drawing::new(&markup.parse().map_err(unreadable)?, limits)?))
    }

    /// Returns the `<svg>` markup inside the HTML page `text`, or all of `text` if it is not a
    /// page.
    pub fn svg_of(text: &str) -> &str {
        let text = jigsvg_input::without_bom(text);
        let start = text.trim_start();
        let is_page =
            start.get(..14).is_some_and(|start| start.eq_ignore_ascii_case("<!doctype html"));
        let inside = || text.get(text.find("<svg")?..text.rfind("</svg>")? + "</svg>".len());
        is_page.then(inside).flatten().unwrap_or(text)
    }

    /// Reads the puzzle's metadata and finds its region groups in a parsed SVG file.
    fn new(xml: &'a roxmltree::Document<'input>, limits: &Limits) -> Result<Self, DocumentError> {
        let root = xml.root_element();
        let groups = || root.descendants().filter(|node| xml::has_class(*node, "jigsvg-region"));
        let texts = root
            .children()
            .filter(|node| node.has_tag_name("metadata"))
            .flat_map(|node| node.children());
        let json = texts
            .filter(Node::is_text)
            .filter_map(|node| node.text())
            .find(|text| text.trim_start().starts_with('{'));
        let read = json.ok_or(DocumentError::Stripped);
        match read.and_then(|json| Document::from_metadata(json, limits)) {
            Ok(document) => {
                Ok(Self { document, root, regions: groups().map(DrawnRegion::new).collect() })
            }
            // Other programs store JSON in `<metadata>` too, so a file without jigsvg's classes is
            // not a damaged puzzle.
            Err(DocumentError::Stripped | DocumentError::Damaged(_))
                if !is_puzzle(xml.input_text()) =>
            {
                Err(DocumentError::NotAPuzzle("the SVG has no puzzle metadata".to_owned()))
            }
            Err(error) => Err(error),
        }
    }

    /// Returns the `<image>` elements of all the regions.
    pub fn images(&self) -> impl Iterator<Item = &DrawnImage<'a, 'input>> {
        self.regions.iter().flat_map(|region| &region.images)
    }

    /// Returns the URL of the linked picture, or `None` if the puzzle embeds tiles or has no
    /// images.
    pub fn link(&self) -> Option<&'a str> {
        let untiled = self.images().all(|image| image.piece.is_none());
        self.images().next().filter(|_| untiled).map(|image| image.url)
    }
}

impl<'a, 'input> DrawnRegion<'a, 'input> {
    fn new(group: Node<'a, 'input>) -> Self {
        let numbers =
            group.attribute("data-pieces").unwrap_or_default().split_whitespace().map(str::parse);
        let mut pieces: Vec<Piece> = numbers.collect::<Result<_, _>>().unwrap_or_default();
        pieces.sort_unstable();
        let images = group
            .descendants()
            .filter(|node| node.has_tag_name("image"))
            .map(DrawnImage::new)
            .collect();
        Self {
            group,
            pieces,
            matrix: group.attribute("transform").unwrap_or_default().parse().ok(),
            images,
        }
    }
}

impl<'a, 'input> DrawnImage<'a, 'input> {
    pub(crate) fn new(element: Node<'a, 'input>) -> Self {
        let whole = |name| {
            let value: f64 = element.attribute(name).unwrap_or("0").trim().parse().ok()?;
            (f64::from(value as u32) == value && value < 1e9).then_some(value as u32)
        };
        let place = || {
            Some(TileBox {
                x: whole("x")?,
                y: whole("y")?,
                width: whole("width")?,
                height: whole("height")?,
            })
        };
        let piece = element.attribute("data-piece").and_then(|piece| piece.trim().parse().ok());
        Self { element, piece, place: place(), url: xml::href(element).unwrap_or_default() }
    }

    /// Returns this image as a tile, or `None` unless it is an embedded PNG or JPEG whose rectangle
    /// is in whole pixels.
    pub fn tile(&self) -> Option<Tile> {
        Tile::from_url(self.place?, self.url)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_is_known_by_its_classes_and_not_by_its_words() {
        assert!(is_puzzle("<svg><g class='wide jigsvg-region'"));
        assert!(!is_puzzle(r#"<svg class="chart"><text>.jigsvg-region</text></svg>"#));
    }
}
