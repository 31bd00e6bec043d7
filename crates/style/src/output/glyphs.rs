//! Text that has been laid out, as `<text>` in which every run has its own place and its own face.

use std::fmt::Write;
use std::rc::Rc;

use jigsvg_input::xml::Escaped;
use kurbo::{Affine, Point, Rect, Size};
use roxmltree::NodeId;

use super::{Number, Output};
use crate::fonts::{Cluster, Extent, Font, family_of_face};
use crate::property::{Property, Style};
use crate::undrawn::Kind;
use crate::value::transform::rotation;
use crate::value::{Length, Value};

/// How far a face without an italic leans.
const SLANT: f64 = 0.25;

#[derive(Clone)]
pub struct Placed {
    pub cluster: Cluster,
    /// What it is painted with.
    pub style: Rc<Style>,
    /// The elements inside its `<text>` that it lies in, from the outermost.
    pub parts: Rc<[NodeId]>,
    /// The left end of its baseline.
    pub at: Point,
    /// Degrees clockwise about that point.
    pub turn: f64,
    /// A factor for its width.
    pub stretch: f64,
}

impl Placed {
    /// The box of its advance and its font's height.
    pub fn cell(&self) -> Rect {
        let Extent { ascent, descent } = self.cluster.font.extent(None);
        self.frame().transform_rect_bbox(Rect::new(0.0, -ascent, self.cluster.advance, descent))
    }

    fn frame(&self) -> Affine {
        rotation(self.turn).then_translate(self.at.to_vec2())
    }

    /// What a `<tspan>` cannot do, and the `<text>` around it must.
    fn distortion(&self) -> Option<Affine> {
        let slant = if self.cluster.font.is_slanted { -SLANT } else { 0.0 };
        let own = Affine::new([self.stretch, 0.0, slant * self.stretch, 1.0, 0.0, 0.0]);
        (own != Affine::IDENTITY).then(|| self.frame() * own * self.frame().inverse())
    }

    /// Whether a gradient or a pattern paints it.
    pub fn has_server(&self) -> bool {
        [Property::Fill, Property::Stroke]
            .iter()
            .any(|&paint| matches!(self.style.get(paint), Value::List(_)))
    }

    /// Whether `next` lies on the same straight line, `advance` further along it.
    fn is_followed_by(&self, next: &Self, advance: f64) -> bool {
        Rc::ptr_eq(&self.style, &next.style)
            && (self.turn, next.turn) == (0.0, 0.0)
            && next.at.y == self.at.y
            && (next.at.x - self.at.x - advance).abs() < 1e-6 * self.cluster.font.size
    }

    /// Whether usvg would put `next` where it belongs, if both were in one run.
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
    /// Writes text with its decorations. Each baseline gets a `<text>`, so that the painter can put
    /// it on a whole pixel, unless a gradient or a pattern must span them all.
    pub fn glyphs(&mut self, placed: &[Placed], parent: &Style, viewport: Size, is_html: bool) {
        self.decorations(placed, &["underline", "overline"], parent, viewport, is_html);
        let has_server = placed.iter().any(Placed::has_server);
        let belong_together = |a: &Placed, b: &Placed| {
            a.distortion() == b.distortion() && (has_server || a.at.y == b.at.y || a.turn != 0.0)
        };
        for line in placed.chunk_by(belong_together) {
            self.start("text", None);
            if let Some(distortion) = line[0].distortion() {
                self.transform(distortion);
                if has_server {
                    self.cascade.log.add(
                        Kind::Css,
                        "a gradient or pattern on stretched or slanted text",
                        self.source,
                    );
                }
            }
            self.runs(line, parent, viewport);
        }
        self.decorations(placed, &["line-through"], parent, viewport, is_html);
    }

    /// Fills and closes a `<text>` whose tag is open.
    pub fn runs(&mut self, placed: &[Placed], parent: &Style, viewport: Size) {
        self.attribute("xml:space", "preserve");
        if placed.iter().any(|one| one.style.word(Property::TextRendering) == "geometricPrecision")
        {
            self.attribute("text-rendering", "geometricPrecision");
        }
        self.enter();
        for run in placed.chunk_by(Placed::runs_into) {
            let text: String = run.iter().map(|one| one.cluster.text.as_str()).collect();
            let Placed { cluster: Cluster { font, is_right_to_left, .. }, style, at, turn, .. } =
                &run[0];
            if text.trim().is_empty() || font.size <= 0.0 || style.is_hidden {
                continue;
            }
            self.start("tspan", None);
            self.attribute("x", Number(at.x));
            self.attribute("y", Number(at.y));
            if *turn != 0.0 {
                self.attribute("rotate", Number(*turn));
            }
            self.font(font);
            self.inherited(thickened(style, font).as_ref().unwrap_or(style), parent, viewport);
            self.enter();
            // Marks of direction make a bracket face the right way.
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

    fn decorations(
        &mut self,
        placed: &[Placed],
        lines: &[&str],
        parent: &Style,
        viewport: Size,
        is_html: bool,
    ) {
        for run in placed.chunk_by(|a, b| a.is_followed_by(b, a.cluster.advance)) {
            let first = &run[0];
            for decoration in first.style.decorations.iter().filter(|one| lines.contains(&one.line))
            {
                let font = self.cascade.fonts.primary(&first.style);
                let (thickness, ascent) = (font.size / 10.0, font.extent(None).ascent);
                let top = match decoration.line {
                    "underline" => thickness / 2.0,
                    "overline" => -ascent - thickness,
                    _ => -ascent / 3.0 - thickness / 2.0,
                };
                // HTML's lines lie on whole pixels.
                let (top, thickness) = match is_html {
                    true => (top.ceil(), thickness.floor().max(1.0)),
                    false => (top, thickness),
                };
                let width = run.iter().map(|one| one.cluster.advance).sum();
                let mut style = (*first.style).clone();
                style.set(Property::Fill, decoration.fill.clone());
                self.start("rect", None);
                self.rect_attributes(Rect::new(0.0, top, width, top + thickness));
                self.transform(first.frame());
                self.inherited(&style, parent, viewport);
                self.end();
            }
        }
    }
}

/// The style that makes a face without a bold thicker, by a stroke in its own paint.
fn thickened(style: &Style, font: &Font) -> Option<Style> {
    if !font.is_thickened || style.word(Property::Stroke) != "none" {
        return None;
    }
    // The stroke is a 24th of the size at 9 px, and falls to a 32nd at 36 px.
    let along = ((font.size - 9.0) / 27.0).clamp(0.0, 1.0);
    let width = font.size * ((1.0 - along) / 24.0 + along / 32.0);
    let mut bold = style.clone();
    bold.set(Property::Stroke, style.get(Property::Fill).clone());
    bold.set(Property::StrokeOpacity, style.get(Property::FillOpacity).clone());
    bold.set(Property::StrokeWidth, Value::Length(Length::px(width)));
    bold.set(Property::StrokeDasharray, Value::Word("none"));
    Some(bold)
}
