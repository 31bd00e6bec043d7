//! Renders one SVG with both this crate's painter and resvg, so that tests can compare the two.

use crate::Picture;
use crate::svg::blend;
use crate::svg::branch::Effects;
use crate::svg::ink::Ink;
use crate::svg::painter::{Fitting, PaintScope, Painter};
use crate::svg::parsed::Svg;

/// Renders `svg` at its own size with this crate's painter and with resvg, in that order, for tests
/// to compare. Neither fits text to the pixel grid. Returns `None` if the size is too large for a
/// canvas.
pub fn by_both_painters(svg: &Svg) -> Option<[Picture; 2]> {
    let size = svg.tree.size().to_int_size();
    let (mut ours, identity) =
        (tiny_skia::Pixmap::new(size.width(), size.height())?, tiny_skia::Transform::identity());
    let (mut theirs, canvas) = (ours.clone(), blend::area_of(&ours).rect());
    let reach = canvas.inflate(2.0 * canvas.width(), 2.0 * canvas.height());
    let painter = Painter {
        rasters: &svg.rasters,
        scope: PaintScope::All,
        reach,
        fitting: Fitting::None,
        tree: &svg.tree,
        ink: Ink::REAL,
        is_in_text: false,
        effects: Effects::ALL,
        in_parallel: true,
    };
    painter.children(svg.tree.root(), identity, &mut ours);
    resvg::render(&svg.tree, identity, &mut theirs.as_mut());
    Some([ours, theirs].map(blend::into_picture))
}
