//! Draws on a PDF page, with coordinates in millimetres from the page's top left.

use jigsvg_input::option::INCH;
use kurbo::{Affine, BezPath, PathEl, Rect, Size};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name};

/// The resource name by which a PDF page refers to the file's only image.
pub(super) const PICTURE: Name<'static> = Name(b"Picture");

/// Returns the transform from millimetres, measured from the top left of `page`, to PDF's
/// coordinates, which are points (1/72 inch) from the bottom left.
pub(super) fn to_points(page: Size) -> Affine {
    Affine::scale(72.0 / INCH.1) * Affine::FLIP_Y.then_translate((0.0, page.height).into())
}

pub(super) struct Page {
    content: Content,
    pub has_picture: bool,
}

impl Page {
    pub fn new(size: Size) -> Self {
        let mut content = Content::new();
        content.transform(coefficients(to_points(size)));
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        Self { content, has_picture: false }
    }

    /// Draws the puzzle's picture on the PDF page, stretched over `place` and clipped to `clip`.
    pub fn picture(&mut self, place: Rect, clip: &BezPath) {
        self.has_picture = true;
        self.content.save_state();
        self.trace(clip);
        self.content.clip_nonzero().end_path();
        // A PDF image fills the unit square, with its first row at y = 1.
        let matrix = Affine::new([place.width(), 0.0, 0.0, -place.height(), place.x0, place.y1]);
        self.content.transform(coefficients(matrix)).x_object(PICTURE).restore_state();
    }

    pub fn stroke(&mut self, paths: &[BezPath], colour: [u8; 3], width: f64) {
        let [red, green, blue] = colour.map(|channel| f32::from(channel) / 255.0);
        self.content.set_stroke_rgb(red, green, blue).set_line_width(width as f32);
        for path in paths {
            self.trace(path);
            self.content.stroke();
        }
    }

    /// Returns the bytes of the PDF page's content stream, uncompressed.
    pub fn finish(self) -> Vec<u8> {
        self.content.finish().into_vec()
    }

    fn trace(&mut self, path: &BezPath) {
        for element in path {
            match element {
                PathEl::MoveTo(to) => self.content.move_to(to.x as f32, to.y as f32),
                PathEl::LineTo(to) => self.content.line_to(to.x as f32, to.y as f32),
                PathEl::CurveTo(a, b, to) => {
                    let [ax, ay, bx, by, x, y] =
                        [a.x, a.y, b.x, b.y, to.x, to.y].map(|value| value as f32);
                    self.content.cubic_to(ax, ay, bx, by, x, y)
                }
                PathEl::QuadTo(..) => unreachable!("edges and marks are lines and cubics"),
                PathEl::ClosePath => self.content.close_path(),
            };
        }
    }
}

fn coefficients(matrix: Affine) -> [f32; 6] {
    matrix.as_coeffs().map(|value| value as f32)
}
