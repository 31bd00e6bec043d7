//! The picture of a puzzle's page, which is stored once and not as overlapping tiles.
//!
//! The picture is an `<image>` in a `<pattern>`, and each tile is a `<rect>` that the pattern fills.
//! Reading a page turns those rectangles back into tiles, so no other code knows of this form.

use jigsvg_input::{Limit, Limits, xml};
use svg::node::element::Pattern;

use crate::artwork::file_in;
use crate::jpeg::Jpeg;
use crate::{Artwork, Document, DocumentError, DrawnImage, Tile, TileBox};

const CLASS: &str = "jigsvg-picture";

/// The page's CSS that keeps the pattern empty while the player's script is on its way. Chromium draws
/// the whole picture again for each rectangle, which takes seconds for a thousand pieces.
pub(crate) const HIDING_RULE: &str = "@media(scripting){.jigsvg-picture>image{display:none}}";

impl Document {
    /// Returns the pattern with the whole picture, or `None` unless `artwork` is JPEG tiles that can
    /// be joined with no loss, and split again within the default limits.
    pub(crate) fn pattern(&self, artwork: &Artwork) -> Option<Pattern> {
        let Artwork::Tiles(tiles) = artwork else { return None };
        let length: usize = tiles.iter().map(|tile| tile.url().len()).sum();
        Limits::default().check(Limit::InflatedBytes, 2 * length as u64).ok()?;
        (tiles.len() > 1).then_some(())?;

        let (width, height) = self.game().cut().size();
        let read = |tile: &Tile| Some((tile.place(), Jpeg::read(&tile.file()?)?));
        let whole = TileBox { x: 0, y: 0, width, height };
        let file = Jpeg::join((width, height), tiles.iter().map(read))?.crop(whole)?;
        let pattern = Pattern::new().set("class", CLASS).set("id", self.pattern_id());
        let pattern = pattern.set("patternUnits", "userSpaceOnUse").set("width", width);
        Some(pattern.set("height", height).add(whole.image(Tile::new(whole, &file).url())))
    }

    pub(crate) fn pattern_id(&self) -> String {
        format!("{}-picture", self.id_prefix)
    }
}

/// Returns a tile for each of `places`, from the data URL of a page's picture. Returns `None` if that
/// picture is damaged, or lacks one of the places.
pub fn split_picture(url: &str, places: &[TileBox]) -> Option<Vec<Tile>> {
    let (picture, mut tiles) = (read_picture(url)?, Vec::new());
    for &place in places {
        tiles.push(Tile::new(place, &picture.crop(place)?));
    }
    Some(tiles)
}

fn read_picture(url: &str) -> Option<Jpeg> {
    Jpeg::read(&file_in(url)?)
}

/// Returns the markup `svg` of a page with tiles in place of its whole picture, whatever its metadata.
/// Returns `None` if it has no such picture, or is not XML.
///
/// Fails if the picture is damaged, or if the tiles exceed the limit on inflated bytes.
pub fn svg_with_tiles(svg: &str, limits: &Limits) -> Result<Option<String>, DocumentError> {
    let markup = svg.contains(CLASS).then(|| xml::Markup::new(svg, limits).ok()).flatten();
    let tree = markup.as_ref().and_then(|markup| markup.parse().ok());
    tree.map_or(Ok(None), |tree| with_tiles(&tree, limits))
}

/// Returns the text of `svg` with a tile in place of each rectangle of its picture, and with all other
/// markup as it is. Returns `None` if `svg` does not have its picture in this form.
///
/// Fails if the picture is damaged, or if the tiles exceed the limit on inflated bytes.
pub(crate) fn with_tiles(
    svg: &roxmltree::Document<'_>,
    limits: &Limits,
) -> Result<Option<String>, DocumentError> {
    let root = svg.root_element();
    let Some(pattern) = root.children().find(|node| xml::has_class(*node, CLASS)) else {
        return Ok(None);
    };
    let picture = pattern.first_element_child().and_then(xml::href).and_then(read_picture);
    let picture = picture.ok_or_else(|| DocumentError::damaged("the picture does not decode"))?;

    let (source, mut text, mut copied) = (svg.input_text(), String::new(), 0);
    let mut replace = |range: std::ops::Range<usize>, new: &str| {
        text.extend([source.get(copied..range.start).unwrap_or_default(), new]);
        copied = copied.max(range.end);
        limits.check(Limit::InflatedBytes, text.len() as u64)
    };
    for node in root.descendants() {
        if node == pattern {
            replace(node.range(), "")?;
        } else if node.has_tag_name("rect") && node.has_attribute("data-piece") {
            let place = DrawnImage::new(node).place;
            // A rectangle that is no part of the picture stays, and its piece then has no tile.
            let Some((place, file)) = place.and_then(|at| Some((at, picture.crop(at)?))) else {
                continue;
            };
            let mut image = format!("<image href=\"{}\"", Tile::new(place, &file).url());
            for attribute in node.attributes().filter(|attribute| attribute.name() != "fill") {
                image.extend([" ", &source[attribute.range()]]);
            }
            replace(node.range(), &(image + "/>"))?;
        }
    }
    replace(source.len()..source.len(), "")?;
    Ok(Some(text))
}
