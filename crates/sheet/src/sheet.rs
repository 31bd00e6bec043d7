//! The cut lines of a sheet. Each edge is drawn once, since outlining every piece would burn shared
//! edges twice.

use jigsvg_geometry::Cut;
use jigsvg_input::option::{MILLIMETRE, SheetSize, Unit};
use jigsvg_maker::material;
use kurbo::{Affine, BezPath, Shape, Size, Vec2};

use crate::paths::{self, Layer, LayerColour};
use crate::{dxf, marks, route};

/// A cut at a real size.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub cut: &'a Cut,
    pub size: SheetSize,
    /// Whether the page has registration marks, and a margin for them.
    pub has_marks: bool,
}

impl Sheet<'_> {
    /// Returns the total length of the lines that are cut, in millimetres.
    pub fn length(&self) -> f64 {
        let lines = [self.cut.inner_lines(), self.cut.shape()];
        paths::length(&lines.map(|lines| self.scale(MILLIMETRE) * lines.path()))
    }

    /// Returns the cut lines as an SVG, in the unit that the size was given in.
    pub fn to_svg(self) -> String {
        let unit = self.size.unit;
        format!("{}\n", paths::to_svg(&self.layers(unit), self.page(unit), unit))
    }

    /// Returns the cut lines as a DXF file of polylines, in millimetres.
    pub fn to_dxf(self) -> String {
        dxf::write(&self.layers(MILLIMETRE), self.page(MILLIMETRE))
    }

    /// Returns the transform from the picture's pixels to the physical `unit`, with the puzzle's
    /// top left corner as the origin.
    pub fn scale(&self, unit: Unit) -> Affine {
        let (sides, picture) = (self.sides(unit), self.cut.picture());
        Affine::scale_non_uniform(sides.width / picture.width(), sides.height / picture.height())
    }

    /// Returns the size of the page in `unit`: the puzzle plus any margin for registration marks.
    pub(crate) fn page(&self, unit: Unit) -> Size {
        self.sides(unit) + 2.0 * self.corner(unit).to_size()
    }

    /// Returns the offset of the puzzle's top left corner from the page's, in `unit`.
    fn corner(&self, unit: Unit) -> Vec2 {
        Vec2::splat(if self.has_marks { marks::MARGIN / unit.1 } else { 0.0 })
    }

    /// Returns every line on the page in `unit`, as layers in cutting order: any registration
    /// marks, the inner edges, and then the border.
    pub(crate) fn layers(&self, unit: Unit) -> Vec<Layer> {
        let layer = |name, colour, scale: Affine, paths: Vec<BezPath>| {
            let to_page = scale.then_translate(self.corner(unit));
            Layer { name, colour, paths: paths.into_iter().map(|path| to_page * path).collect() }
        };
        let edges = self.cut.inner_lines().split().map(|stroke| stroke.path()).collect();
        // Cut the outer border last, since after that the sheet no longer holds the puzzle still.
        let border = self.cut.shape().split().map(|outline| outline.path());
        let (outer, holes) = border.partition(|outline| outline.area() > 0.0);
        let [edges, holes, outer] = route::in_turn([edges, holes, outer]);

        let mut layers = Vec::new();
        if self.has_marks {
            let marks = marks::around(self.sides(MILLIMETRE));
            layers.push(layer(
                marks::LAYER,
                LayerColour::Green,
                Affine::scale(1.0 / unit.1),
                marks,
            ));
        }
        layers.push(layer("edges", LayerColour::Blue, self.scale(unit), edges));
        layers.push(layer("border", LayerColour::Red, self.scale(unit), [holes, outer].concat()));
        layers
    }

    /// Returns the puzzle's width and height in `unit`, without any margin.
    pub fn sides(&self, unit: Unit) -> Size {
        material::sides(&self.size, self.cut.size()) * (self.size.unit.1 / unit.1)
    }
}
