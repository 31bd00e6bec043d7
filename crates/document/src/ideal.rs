//! What a file's regions should look like, for `verify` to compare the file with.

use std::fmt::Write as _;

use jigsvg_game::Pose;
use svg::node::element::SVG;

use crate::write::{Pictures, RegionParts};
use crate::{Drawing, DrawnImage, DrawnRegion};

impl Drawing<'_, '_> {
    /// An SVG of this `size` that holds only `regions`, as jigsvg writes them.
    ///
    /// Each comes with its outline's path data. That, its transform and the viewBox keep the file's
    /// own numbers, so that a right file is drawn exactly alike and no tolerance is needed.
    pub fn ideal<'a>(
        &self,
        size: (f64, f64),
        regions: impl IntoIterator<Item = (&'a DrawnRegion<'a, 'a>, Pose, String)>,
    ) -> String {
        let mut root = SVG::new().set("width", size.0).set("height", size.1);
        if let Some(view_box) = self.root.attribute("viewBox") {
            root = root.set("viewBox", view_box);
        }
        // The root is empty so far, so it is written as one self-closing tag. This reopens it.
        let mut svg = root.to_string().replace("/>", ">");
        let link = self.link();
        for (region, pose, outline) in regions {
            let tile =
                |image: &'a DrawnImage<'a, 'a>| Some((image.piece?, image.place?, image.url));
            let tiles = || Pictures::Tiles(region.images.iter().filter_map(tile).collect());
            let parts = RegionParts {
                pieces: &region.pieces,
                pose,
                transform: region.group.attribute("transform").unwrap_or_default(),
                outline: &outline,
                pictures: link.map_or_else(tiles, Pictures::Link),
            };
            write!(svg, "{}", self.document.group(&parts)).ok();
        }
        svg + "</svg>"
    }
}
