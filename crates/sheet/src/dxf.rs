//! Writes cut lines as DXF, a text format in which each value follows a line with its numeric group
//! code.
//!
//! The output is AutoCAD R12 with polylines only, since cutting programs differ in their support
//! for later versions and for splines.

use std::fmt::Display;

use jigsvg_geometry::number;
use kurbo::{Point, Size};

use super::VERSION;
use super::paths::{self, Layer};

// DXF group codes, each of which identifies the meaning of the value that follows it.
const KIND: u16 = 0;
const TEXT: u16 = 1;
const NAME: u16 = 2;
const DESCRIPTION: u16 = 3;
const LINE_TYPE: u16 = 6;
const LAYER: u16 = 8;
const VARIABLE: u16 = 9;
const COORDINATES: [u16; 3] = [10, 20, 30];
const PATTERN_LENGTH: u16 = 40;
const COLOUR: u16 = 62;
const HAS_VERTICES: u16 = 66;
const INTEGER: u16 = 70;
const ALIGNMENT: u16 = 72;
const DASH_COUNT: u16 = 73;
const COMMENT: u16 = 999;

/// The value of the DXF header variable `$INSUNITS` that means millimetres.
const MILLIMETRES: u8 = 4;

/// The value of the DXF header variable `$MEASUREMENT` that means metric units.
const METRIC: u8 = 1;

const SOLID: &str = "CONTINUOUS";

/// Returns the text of a DXF file that draws `layers`, whose coordinates are in millimetres from
/// the top left of `page`.
pub fn write(layers: &[Layer], page: Size) -> String {
    let mut file = Dxf::default();
    file.section("HEADER", |file| {
        file.add(VARIABLE, "$ACADVER").add(TEXT, "AC1009");
        file.add(VARIABLE, "$INSUNITS").add(INTEGER, MILLIMETRES);
        file.add(VARIABLE, "$MEASUREMENT").add(INTEGER, METRIC);
        file.add(VARIABLE, "$EXTMIN").point(Point::ZERO);
        file.add(VARIABLE, "$EXTMAX").point(page.to_vec2().to_point());
    });
    file.add(COMMENT, format_args!("jigsvg cut lines, version {VERSION}"));
    file.section("TABLES", |file| file.tables(layers));
    file.section("ENTITIES", |file| {
        for layer in layers {
            for mut points in layer.paths.iter().flat_map(paths::polylines) {
                // In DXF, y grows upwards.
                points.iter_mut().for_each(|point| point.y = page.height - point.y);
                file.polyline(layer, &points);
            }
        }
    });
    file.add(KIND, "EOF");
    file.0
}

#[derive(Default)]
struct Dxf(String);

impl Dxf {
    fn add(&mut self, code: u16, value: impl Display) -> &mut Self {
        self.0 += &format!("{code:>3}\n{value}\n");
        self
    }

    fn point(&mut self, point: Point) -> &mut Self {
        for (code, value) in COORDINATES.into_iter().zip([point.x, point.y, 0.0]) {
            self.add(code, number(value, 4));
        }
        self
    }

    fn section(&mut self, name: &str, fill: impl FnOnce(&mut Self)) {
        fill(self.add(KIND, "SECTION").add(NAME, name));
        self.add(KIND, "ENDSEC");
    }

    /// Writes the DXF tables that declare the layers and the solid line type that they all use.
    fn tables(&mut self, layers: &[Layer]) {
        self.add(KIND, "TABLE").add(NAME, "LTYPE").add(INTEGER, 1);
        self.add(KIND, "LTYPE").add(NAME, SOLID).add(INTEGER, 0).add(DESCRIPTION, "Solid line");
        self.add(ALIGNMENT, b'A').add(DASH_COUNT, 0).add(PATTERN_LENGTH, 0);
        self.add(KIND, "ENDTAB");

        self.add(KIND, "TABLE").add(NAME, "LAYER").add(INTEGER, layers.len());
        for layer in layers {
            self.add(KIND, "LAYER").add(NAME, layer.name).add(INTEGER, 0);
            self.add(COLOUR, layer.colour as u8).add(LINE_TYPE, SOLID);
        }
        self.add(KIND, "ENDTAB");
    }

    fn polyline(&mut self, layer: &Layer, points: &[Point]) {
        let is_closed = matches!(*points, [first, _, .., last] if paths::is_same(first, last));
        // Repeat the layer's colour on each polyline, for programs that group lines by colour and
        // ignore layers.
        self.add(KIND, "POLYLINE").add(LAYER, layer.name).add(COLOUR, layer.colour as u8);
        self.add(HAS_VERTICES, 1).point(Point::ZERO).add(INTEGER, u8::from(is_closed));
        for &point in &points[..points.len() - usize::from(is_closed)] {
            self.add(KIND, "VERTEX").add(LAYER, layer.name).point(point);
        }
        self.add(KIND, "SEQEND").add(LAYER, layer.name);
    }
}
