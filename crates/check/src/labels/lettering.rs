//! [`Lettering`], the positions of a label's letters along the label's own direction.

use jigsvg_render::scene::{Leaf, Scene};
use kurbo::{Affine, BezPath, Rect, Shape, Vec2};

/// The height of a capital letter or a digit in most fonts, as a fraction of the font size.
const CAPITAL_HEIGHT: f64 = 0.72;

/// The geometry of a label's letters. The rectangles are in the label's frame: the picture's
/// pixels, rotated so that the text runs from left to right.
pub struct Lettering {
    /// The rotation from the picture's pixels to the label's frame.
    pub to_frame: Affine,
    /// The bounding box of each contour of the letters.
    pub contours: Vec<Rect>,
    /// The bounding box of all the letters.
    pub ink: Rect,
    /// The font size in pixels. For glyph outlines, the size is estimated from the tallest contour.
    pub size: f64,
}

impl Lettering {
    /// Measures the letters that `leaves` draw. Returns `None` if the leaves have no outlines.
    pub fn new(scene: &Scene<'_>, leaves: &[Leaf]) -> Option<Self> {
        let [x, y, ..] = scene.matrix(leaves.first()?.part).as_coeffs();
        let Vec2 { x: cos, y: sin } = Vec2::new(x, y).normalize();
        let to_frame = Affine::new([cos, -sin, sin, cos, 0.0, 0.0]);
        let mut contours = Vec::new();
        for outline in leaves.iter().flat_map(|leaf| scene.outlines(leaf.part)) {
            let curves: BezPath = to_frame * outline.curves;
            contours.extend(curves.subpaths().map(|contour| contour.bounding_box()));
        }
        contours.retain(|contour| contour.area() > 0.0);
        let ink = contours.iter().copied().reduce(|a, b| a.union(b))?;
        let tallest = || contours.iter().map(Rect::height).fold(0.0, f64::max) / CAPITAL_HEIGHT;
        let sizes = leaves.iter().filter_map(|leaf| scene.font_size(leaf.part));
        let size = sizes.reduce(f64::max).unwrap_or_else(tallest);
        Some(Self { to_frame, contours, ink, size })
    }

    /// Returns the bounding boxes of the letters, without dots, dashes and accents.
    pub fn letters(&self) -> impl Iterator<Item = Rect> {
        self.contours.iter().copied().filter(|contour| contour.height() >= 0.35 * self.size)
    }

    /// Returns the bounding boxes of the letters without their descenders. A letter's baseline is
    /// taken from the highest bottom edge among its neighbours on the same line.
    pub fn letter_bodies(&self) -> Vec<Rect> {
        let letters: Vec<_> = self.letters().collect();
        let body = |(index, letter): (usize, &Rect)| {
            let neighbours = letters.iter().skip(index.saturating_sub(3)).take(7);
            let bottoms =
                neighbours.map(|one| one.y1).filter(|bottom| letter.y1 - bottom < 0.3 * self.size);
            Rect { y1: bottoms.fold(letter.y1, f64::min), ..*letter }
        };
        letters.iter().enumerate().map(body).collect()
    }

    /// Returns whether `other` runs in the same direction, to within about a degree.
    pub fn is_parallel_to(&self, other: &Self) -> bool {
        let direction =
            |one: &Self| Vec2::new(one.to_frame.as_coeffs()[0], one.to_frame.as_coeffs()[1]);
        (direction(self) - direction(other)).hypot() < 0.02
    }
}
