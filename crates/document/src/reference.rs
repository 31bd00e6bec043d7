//! Writes the reference SVG that `verify` compares a puzzle file with: a clean copy of the file's
//! regions and nothing else.

use std::fmt::Write as _;

use jigsvg_game::Pose;
use svg::node::element::SVG;

use crate::write::{RegionImages, RegionParts};
use crate::{Drawing, DrawnImage, DrawnRegion};

impl Drawing<'_, '_> {
    /// Returns a reference SVG of `size` pixels that contains only `regions`, written as jigsvg
    /// writes them.
    ///
    /// Each region is given with its pose and its outline's path data. The outlines, the transforms
    /// and the viewBox are copied from the puzzle file without rounding, so that a correct file
    /// renders identically to the reference and no tolerance is needed.
    pub fn ideal<'a>(
        &self,
        size: (f64, f64),
        regions: impl IntoIterator<Item = (&'a DrawnRegion<'a, 'a>, Pose, String)>,
    ) -> String {
        let mut root = SVG::new().set("width", size.0).set("height", size.1);
        if let Some(view_box) = self.root.attribute("viewBox") {
            root = root.set("viewBox", view_box);
        }
        // The root has no children yet, so it is written as a self-closing tag. Turn that into an
        // opening tag.
        let mut svg = root.to_string().replace("/>", ">");
        let link = self.link();
        for (region, pose, outline) in regions {
            let tile =
                |image: &'a DrawnImage<'a, 'a>| Some((image.piece?, image.place?, image.url));
            let tiles = || RegionImages::Tiles(region.images.iter().filter_map(tile).collect());
            let parts = RegionParts {
                pieces: &region.pieces,
                pose,
                transform: region.group.attribute("transform").unwrap_or_default(),
                outline: &outline,
                images: link.map_or_else(tiles, RegionImages::Link),
            };
            write!(svg, "{}", self.document.group(&parts)).ok();
        }
        svg + "</svg>"
    }
}
