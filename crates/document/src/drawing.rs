//! A file's elements as they stand, right or wrong.

use jigsvg_geometry::{Matrix, Piece};
use jigsvg_input::{Limits, xml};
use roxmltree::Node;

use crate::{Document, DocumentError, Tile, TileBox};

/// What a puzzle file draws. Reading it trusts nothing but the metadata, so that `verify` can say
/// what is wrong with the rest.
#[derive(Clone, Debug)]
pub struct Drawing<'a, 'input> {
    /// What the metadata says, with every piece in place.
    pub document: Document,
    /// The `<svg>` element.
    pub root: Node<'a, 'input>,
    /// The regions, back to front.
    pub regions: Vec<DrawnRegion<'a, 'input>>,
}

/// A group of class `jigsvg-region`.
#[derive(Clone, Debug)]
pub struct DrawnRegion<'a, 'input> {
    /// The `<g>` element.
    pub group: Node<'a, 'input>,
    /// The pieces that it claims, in ascending order. Empty if they cannot be read.
    pub pieces: Vec<Piece>,
    /// Its transform, if that can be read.
    pub matrix: Option<Matrix>,
    /// Its pictures.
    pub images: Vec<DrawnImage<'a, 'input>>,
}

/// An `<image>` in a region.
#[derive(Clone, Debug)]
pub struct DrawnImage<'a, 'input> {
    /// The element.
    pub element: Node<'a, 'input>,
    /// The piece whose tile it is. A linked picture has none.
    pub piece: Option<Piece>,
    /// Its box, if that is in whole pixels.
    pub place: Option<TileBox>,
    /// Its URL.
    pub url: &'a str,
}

/// Whether `text` is a puzzle file or a puzzle page, even a damaged one.
///
/// It looks for a `class` attribute that names a puzzle's root or one of its regions. The text is not
/// parsed, because a truncated puzzle must be recognised too.
pub fn is_puzzle(text: &str) -> bool {
    let values = Drawing::svg_of(text).split("class=").skip(1);
    let mut classes =
        values.filter_map(|rest| rest.split(['"', '\'']).nth(1)).flat_map(str::split_whitespace);
    classes.any(|class| matches!(class, "jigsvg" | "jigsvg-region"))
}

impl<'a, 'input> Drawing<'a, 'input> {
    /// Reads a puzzle file, or the page that `cut` writes around one, and hands it to `work`.
    ///
    /// Fails if the XML is broken or past the limits, or if its metadata is missing or unusable.
    pub fn read<T>(
        text: &str,
        limits: &Limits,
        work: impl FnOnce(Drawing<'_, '_>) -> T,
    ) -> Result<T, DocumentError> {
        let unreadable = |error| match error {
            xml::Error::Limit(error) => error.into(),
            error if is_puzzle(text) => {
                DocumentError::Damaged(format!("its XML is broken ({error})"))
            }
            _ => DocumentError::NotAPuzzle("it is not SVG".to_owned()),
        };
        let markup = xml::Markup::new(Self::svg_of(text), limits).map_err(unreadable)?;
        let tree = markup.parse().map_err(unreadable)?;
        Ok(work(Drawing::new(&tree, limits)?))
    }

    /// The SVG inside a web page, or all of `text` if it is no page.
    pub fn svg_of(text: &str) -> &str {
        let text = jigsvg_input::without_bom(text);
        let start = text.trim_start();
        let is_page =
            start.get(..14).is_some_and(|start| start.eq_ignore_ascii_case("<!doctype html"));
        let inside = || text.get(text.find("<svg")?..text.rfind("</svg>")? + "</svg>".len());
        is_page.then(inside).flatten().unwrap_or(text)
    }

    /// Finds the metadata and the regions.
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
            // Other programs keep JSON in their metadata too.
            Err(DocumentError::Stripped | DocumentError::Damaged(_))
                if !is_puzzle(xml.input_text()) =>
            {
                Err(DocumentError::NotAPuzzle("it has no puzzle metadata".to_owned()))
            }
            Err(error) => Err(error),
        }
    }

    /// The pictures of all its regions.
    pub fn images(&self) -> impl Iterator<Item = &DrawnImage<'a, 'input>> {
        self.regions.iter().flat_map(|region| &region.images)
    }

    /// The URL of the picture, if that is linked and not in tiles.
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
    fn new(element: Node<'a, 'input>) -> Self {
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

    /// The tile, if this is one.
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
