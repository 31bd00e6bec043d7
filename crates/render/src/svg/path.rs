//! Draws paths with solid colours and patterns. resvg draws gradients.

use tiny_skia::{
    Color, FillRule, FilterQuality, Paint, PathSegment, Pattern, Pixmap, Shader, SpreadMode,
    Stroke, Transform,
};
use usvg::{Group, Opacity, PaintOrder};

use super::ink::{Ink, TextPart};
use super::tile;

/// A callback that paints a group, such as a pattern's tile, onto a pixmap with a transform.
pub(super) type Draw<'a> = &'a dyn Fn(&Group, Transform, &mut Pixmap);

fn paints(path: &usvg::Path) -> [Option<&usvg::Paint>; 2] {
    [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)]
}

pub(super) fn has_gradient(path: &usvg::Path) -> bool {
    paints(path).into_iter().flatten().any(|paint| {
        matches!(paint, usvg::Paint::LinearGradient(_) | usvg::Paint::RadialGradient(_))
    })
}

pub(super) fn has_pattern(path: &usvg::Path) -> bool {
    paints(path).into_iter().flatten().any(|paint| matches!(paint, usvg::Paint::Pattern(_)))
}

/// If `path` has a pattern whose tile is under half a pixel, returns whether that pattern is
/// painted after the path's other paint. Otherwise returns `None`.
pub(super) fn vanishing_pattern(path: &usvg::Path, transform: Transform) -> Option<bool> {
    let vanishes = |paint: &Option<&usvg::Paint>| match paint {
        Some(usvg::Paint::Pattern(pattern)) => tile::size(pattern, transform).min_side() < 0.5,
        _ => false,
    };
    let is_stroke = paints(path).iter().position(vanishes)? == 1;
    Some(is_stroke == (path.paint_order() == PaintOrder::FillAndStroke))
}

/// The minimum stroke width, in pixels, when a path is drawn as a solid silhouette, so that even a
/// hairline covers some area.
const MIN_LINE_WIDTH: f32 = 0.5;

/// A path with its fill and stroke. This type cannot paint gradients, so a path that has one can be
/// drawn only as a solid silhouette.
pub(super) struct Shape<'a> {
    pub data: &'a tiny_skia::Path,
    pub fill: Option<&'a usvg::Fill>,
    pub stroke: Option<&'a usvg::Stroke>,
    pub order: PaintOrder,
    pub anti_alias: bool,
}

impl<'a> Shape<'a> {
    pub fn of(path: &'a usvg::Path) -> Self {
        let (data, anti_alias) = (path.data(), path.rendering_mode().use_shape_antialiasing());
        Self {
            data,
            fill: path.fill(),
            stroke: path.stroke(),
            order: path.paint_order(),
            anti_alias,
        }
    }

    /// Returns this shape, which outlines glyphs, with only the paints that draw `part` of the
    /// text: the letters, their halo (a stroke with a different paint), or both.
    pub fn text_part(self, part: TextPart) -> Self {
        let fill = self.fill.filter(|fill| fill.opacity() != Opacity::ZERO);
        let has_halo =
            fill.zip(self.stroke).is_some_and(|(fill, stroke)| fill.paint() != stroke.paint());
        let is_behind = has_halo && self.order == PaintOrder::StrokeAndFill;
        match part {
            TextPart::Whole => self,
            TextPart::Letters => Self { stroke: self.stroke.filter(|_| !has_halo), ..self },
            TextPart::Halo => {
                Self { fill: None, stroke: self.stroke.filter(|_| is_behind), ..self }
            }
        }
    }

    pub fn draw(&self, ink: Ink, transform: Transform, canvas: &mut Pixmap, draw_tile: Draw<'_>) {
        if let Some(least) = ink.least_outline
            && self.has_interior()
        {
            let rule = self.filling().map_or(FillRule::EvenOdd, |(_, rule)| rule);
            canvas.fill_path(self.data, &Paint::default(), rule, transform, None);
            if self
                .stroke
                .is_none_or(|stroke| stroke.width().get() * transform.get_scale().0 < least)
            {
                return;
            }
        }
        if ink.is_solid {
            return self.silhouette(ink.zoom, transform, canvas);
        }
        let steps = match self.order {
            PaintOrder::FillAndStroke => [Self::fill, Self::stroke],
            PaintOrder::StrokeAndFill => [Self::stroke, Self::fill],
        };
        for step in steps {
            step(self, transform, canvas, draw_tile);
        }
    }

    /// Returns whether the path is closed, or is filled and has more than separate straight lines.
    fn has_interior(&self) -> bool {
        let mut later = self.data.segments().zip(self.data.segments().skip(1));
        later.any(|pair| match pair {
            (_, PathSegment::Close) => true,
            (_, PathSegment::MoveTo(_)) | (PathSegment::MoveTo(_), PathSegment::LineTo(_)) => false,
            _ => self.filling().is_some(),
        })
    }

    fn silhouette(&self, zoom: f32, transform: Transform, canvas: &mut Pixmap) {
        let (black, (across, down)) = (Paint::default(), transform.get_scale());
        let thinnest = MIN_LINE_WIDTH * zoom.max(1.0) / (across * down).sqrt();
        if let Some((_, rule)) = self.filling().filter(|(fill, _)| fill.opacity() != Opacity::ZERO)
        {
            canvas.fill_path(self.data, &black, rule, transform, None);
            // A very thin filled shape is also a hairline, so stroke it up to the minimum width.
            let bounds = self.data.bounds();
            let thickness = bounds.width().min(bounds.height());
            if thickness < thinnest {
                let stroke = Stroke { width: thinnest - thickness, ..Stroke::default() };
                canvas.stroke_path(self.data, &black, &stroke, transform, None);
            }
        }
        if let Some(stroke) = self.stroke.filter(|stroke| stroke.opacity() != Opacity::ZERO) {
            let own = stroke.to_tiny_skia();
            let stroke = Stroke { width: own.width.max(thinnest), ..own };
            canvas.stroke_path(self.data, &black, &stroke, transform, None);
        }
    }

    fn filling(&self) -> Option<(&usvg::Fill, FillRule)> {
        let bounds = self.data.bounds();
        let fill = self.fill.filter(|_| bounds.width() > 0.0 && bounds.height() > 0.0)?;
        let is_even_odd = fill.rule() == usvg::FillRule::EvenOdd;
        Some((fill, if is_even_odd { FillRule::EvenOdd } else { FillRule::Winding }))
    }

    fn fill(&self, transform: Transform, canvas: &mut Pixmap, draw_tile: Draw<'_>) -> Option<()> {
        let (fill, rule) = self.filling()?;
        with_shader(fill.paint(), fill.opacity(), transform, draw_tile, |shader| {
            let paint = Paint { shader, anti_alias: self.anti_alias, ..Paint::default() };
            canvas.fill_path(self.data, &paint, rule, transform, None);
        })
    }

    fn stroke(&self, transform: Transform, canvas: &mut Pixmap, draw_tile: Draw<'_>) -> Option<()> {
        let stroke = self.stroke?;
        with_shader(stroke.paint(), stroke.opacity(), transform, draw_tile, |shader| {
            let paint = Paint { shader, anti_alias: self.anti_alias, ..Paint::default() };
            canvas.stroke_path(self.data, &paint, &stroke.to_tiny_skia(), transform, None);
        })
    }
}

fn with_shader(
    paint: &usvg::Paint,
    opacity: Opacity,
    transform: Transform,
    draw_tile: Draw<'_>,
    work: impl FnOnce(Shader<'_>),
) -> Option<()> {
    match paint {
        usvg::Paint::Color(colour) => {
            work(Shader::SolidColor(Color::from_rgba8(
                colour.red,
                colour.green,
                colour.blue,
                opacity.to_u8(),
            )));
        }
        usvg::Paint::Pattern(pattern) => {
            let (tile, place) = tile::draw(pattern, transform, draw_tile)?;
            let quality = FilterQuality::Bilinear;
            work(Pattern::new(tile.as_ref(), SpreadMode::Repeat, quality, opacity.get(), place));
        }
        _ => return None,
    }
    Some(())
}
