//! Writes laid-out text as `<text>` elements in which every run has an explicit position and font
//! face.

use std::fmt::Write;
use std::rc::Rc;

use jigsvg_input::xml::Escaped;
use kurbo::{Affine, Point, Rect, Size};
use roxmltree::NodeId;

use super::{LineGrid, Number, Output};
use crate::fonts::{Cluster, Extent, Font, family_of_face};
use crate::property::{Property, Style};
use crate::undrawn::UndrawnKind;
use crate::value::transform::rotation;
use crate::value::{Length, Value};

/// The skew of simulated italics: the horizontal shift per unit of height.
const SLANT: f64 = 0.25;

/// A glyph cluster after layout, with its position and its paint style.
#[derive(Clone)]
pub struct PlacedCluster {
    pub cluster: Cluster,
    /// The style that the cluster is painted with.
    pub style: Rc<Style>,
    /// The elements inside the `<text>`, such as `<tspan>`, that contain the cluster, outermost
    /// first.
    pub parts: Rc<[NodeId]>,
    /// The left end of the cluster's baseline, in user units.
    pub at: Point,
    /// The cluster's clockwise rotation about the left end of its baseline, in degrees.
    pub angle: f64,
    /// The cluster's horizontal scale factor, where 1 is its natural width.
    pub stretch: f64,
}

impl PlacedCluster {
    /// Returns the bounding box of the cluster's glyph cell, which is as wide as the advance and as
    /// high as the font's ascent plus descent.
    pub fn cell(&self) -> Rect {
        let Extent { ascent, descent } = self.cluster.font.extent(None);
        self.frame().transform_rect_bbox(Rect::new(0.0, -ascent, self.cluster.advance, descent))
    }

    pub(super) fn frame(&self) -> Affine {
        rotation(self.angle).then_translate(self.at.to_vec2())
    }

    /// Returns the transform that stretches or slants this cluster, or `None` if it needs neither.
    /// A `<tspan>` cannot be transformed, so the enclosing `<text>` must carry the transform.
    fn distortion(&self) -> Option<Affine> {
        let slant = if self.cluster.font.is_synthetic_italic { -SLANT } else { 0.0 };
        let own = Affine::new([self.stretch, 0.0, slant * self.stretch, 1.0, 0.0, 0.0]);
        (own != Affine::IDENTITY).then(|| self.frame() * own * self.frame().inverse())
    }

    /// Returns whether `next` has the same style as this cluster and starts `advance` further along
    /// the same unrotated baseline.
    pub(super) fn is_followed_by(&self, next: &Self, advance: f64) -> bool {
        Rc::ptr_eq(&self.style, &next.style)
            && (self.angle, next.angle) == (0.0, 0.0)
            && next.at.y == self.at.y
            && (next.at.x - self.at.x - advance).abs() < 1e-6 * self.cluster.font.size
    }

    /// Returns whether usvg would position `next` correctly if it followed this cluster in one
    /// `<tspan>`.
    fn runs_into(&self, next: &Self) -> bool {
        Rc::ptr_eq(&self.cluster.font, &next.cluster.font)
            && next.cluster.natural_advance.is_some()
            && self
                .cluster
                .natural_advance
                .is_some_and(|advance| self.is_followed_by(next, advance))
    }
}

impl Output<'_> {
    /// Writes laid-out text and its decoration lines. Each baseline gets its own `<text>`, so that
    /// the renderer can snap it to a whole pixel, unless a gradient or a pattern must span all the
    /// lines.
    pub fn glyphs(
        &mut self,
        placed: &[PlacedCluster],
        parent: &Style,
        viewport: Size,
        grid: LineGrid,
    ) {
        self.decorations(placed, &["underline", "overline"], parent, viewport, grid);
        let has_paint_server = placed.iter().any(|one| one.style.has_paint_server());
        let belong_together = |a: &PlacedCluster, b: &PlacedCluster| {
            a.distortion() == b.distortion()
                && (has_paint_server || a.at.y == b.at.y || a.angle != 0.0)
        };
        for line in placed.chunk_by(belong_together) {
            self.start("text", None);
            if let Some(distortion) = line[0].distortion() {
                self.transform(distortion);
                if has_paint_server {
                    self.cascade.log.add(
                        UndrawnKind::Css,
                        "a gradient or pattern on stretched or slanted text",
                        self.source,
                    );
                }
            }
            self.runs(line, parent, viewport);
        }
        self.decorations(placed, &["line-through"], parent, viewport, grid);
    }

    /// Writes the clusters as `<tspan>` children of a `<text>` whose start tag is still open, and
    /// then closes the `<text>`.
    pub fn runs(&mut self, placed: &[PlacedCluster], parent: &Style, viewport: Size) {
        self.attribute("xml:space", "preserve");
        if placed.iter().any(|one| one.style.has_exact_glyphs()) {
            self.attribute("text-rendering", "geometricPrecision");
        }
        self.enter();
        for run in placed.chunk_by(PlacedCluster::runs_into) {
            let text: String = run.iter().map(|one| one.cluster.text.as_str()).collect();
            let PlacedCluster {
                cluster: Cluster { font, is_right_to_left, .. },
                style,
                at,
                angle,
                ..
            } = &run[0];
            if text.trim().is_empty() || font.size <= 0.0 || style.is_hidden {
                continue;
            }
            self.start("tspan", None);
            self.attribute("x", Number(at.x));
            self.attribute("y", Number(at.y));
            if *angle != 0.0 {
                self.attribute("rotate", Number(*angle));
            }
            self.font(font);
            self.inherited(
                synthetic_bold_style(style, font).as_ref().unwrap_or(style),
                parent,
                viewport,
            );
            self.enter();
            // Right-to-left marks around the text make brackets mirror correctly.
            let mark = if *is_right_to_left { "\u{200f}" } else { "" };
            write!(self.text, "{mark}{}{mark}", Escaped(text)).ok();
            self.leave("tspan");
        }
        self.leave("text");
    }

    fn font(&mut self, font: &Font) {
        self.attribute("font-family", family_of_face(font.file));
        self.attribute("font-size", Number(font.size));
        if !font.variations.is_empty() {
            let axes: Vec<_> =
                font.variations.iter().map(|(tag, value)| format!("'{tag}' {value}")).collect();
            self.attribute("font-variation-settings", axes.join(","));
        }
    }
}

/// Returns a copy of `style` that simulates bold by stroking the glyphs with their fill paint.
/// Returns `None` if `font` needs no simulated bold or the text already has a stroke.
fn synthetic_bold_style(style: &Style, font: &Font) -> Option<Style> {
    if !font.is_synthetic_bold || style.word(Property::Stroke) != "none" {
        return None;
    }
    // The stroke width is 1/24 of the font size at 9 px, and falls to 1/32 at 36 px.
    let along = ((font.size - 9.0) / 27.0).clamp(0.0, 1.0);
    let width = font.size * ((1.0 - along) / 24.0 + along / 32.0);
    let mut bold = style.clone();
    bold.set(Property::Stroke, style.get(Property::Fill).clone());
    bold.set(Property::StrokeOpacity, style.get(Property::FillOpacity).clone());
    bold.set(Property::StrokeWidth, Value::Length(Length::px(width)));
    bold.set(Property::StrokeDasharray, Value::Word("none"));
    Some(bold)
}
