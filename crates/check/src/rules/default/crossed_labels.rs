//! The default rule `crossed`: no strong line may run through a label's letters.
//!
//! For example, a diagram's edge passes through the label of another edge, which then looks struck
//! out and is hard to read.
//!
//! The rule walks along each nearby line, and keeps the points that lie within letters. It then
//! renders the label's surroundings with and without the line. So a line counts only as much as it
//! shows: a pale grid line, or one behind the label's background or halo, is no fault.

use jigsvg_render::scene::{Leaf, Outline};
use kurbo::{BezPath, Line, ParamCurve, PathEl, Point, Rect, Shape};

use super::Label;
use crate::element::Element;
use crate::labels::Lettering;
use crate::measure::{PaintEffect, brightness};
use crate::rules::prelude::*;

/// The distance between the points that are tested along a line, as a fraction of the font size.
const STEP: f64 = 0.025;

/// The least length of line that must lie within letters, as a fraction of the font size.
const LEAST_LENGTH: f64 = 0.3;

/// The fraction of a letter's height, at its top and at its bottom, in which a line only touches
/// it.
const FRINGE: f64 = 0.15;

/// A stroke that is wider than this fraction of the font size is a background, and not a line.
const WIDEST_LINE: f64 = 0.45;

/// The least strength of a line that disturbs reading. A line of the text's own colour that is one
/// pixel wide has a strength of 1, and a mid-grey one behind black text just under 0.5.
const LEAST_STRENGTH: f64 = 0.5;

/// Letters whose brightness differs from their background's by less than this are left to the rule
/// `contrast`, which names the real fault.
const FAINT_LETTERS: f64 = 64.0;

/// The maximum number of lines that are rendered for one label, starting with the longest crossing.
const MOST_LINES: usize = 6;

/// The part of one line that lies within a label's letters.
struct Crossing<'a> {
    leaf: &'a Leaf,
    /// The line's width in pixels.
    width: f64,
    /// Evenly spaced points of the line, in the picture's pixels.
    points: Vec<Point>,
}

pub fn find(measurer: &Measurer<'_>, labels: &[&Label]) -> Result<Vec<Fault>, Error> {
    let mut glyphs: Vec<_> = labels.iter().flat_map(|label| label.item.parts()).collect();
    glyphs.sort_unstable();
    find_in(labels, |Label { item, lettering, .. }| {
        let Some(lettering) = lettering else { return Ok(None) };
        let is_shape = |leaf: &&Leaf| {
            !leaf.is_text && !item.owns_part(leaf.part) && glyphs.binary_search(&leaf.part).is_err()
        };
        let mut crossings = Vec::new();
        for leaf in measurer.index.leaves_in(item.bounds()).filter(is_shape) {
            let Some(outline) = measurer.index.scene.outlines(leaf.part).pop() else { continue };
            measurer.count_work(20 * outline.curves.elements().len() as u64)?;
            let Some((line, width)) = as_line(outline, lettering.size) else { continue };
            crossings.push(Crossing { leaf, width, points: points_in_letters(line, lettering) });
        }
        crossings.retain(|crossing| crossing.points.len() as f64 * STEP >= LEAST_LENGTH);
        crossings.sort_by_key(|crossing| std::cmp::Reverse(crossing.points.len()));
        for crossing in crossings.iter().take(MOST_LINES) {
            let effect = measurer.effect_of(crossing.leaf.part, item)?;
            if strength(crossing, &effect).is_some_and(|strength| strength >= LEAST_STRENGTH) {
                let line = measurer.index.owner(crossing.leaf);
                return Ok(Some(Fault::new(Check::Crossed, item, line, |_, line| {
                    format!("is crossed by {}", line.map(Element::short_name).unwrap_or_default())
                })));
            }
        }
        Ok(None)
    })
}

/// Returns the centre line and the width of a stroke, or of a filled shape that is long and thin.
/// Returns `None` for anything too wide to look like a line beside a font of this `size`.
fn as_line(outline: Outline, size: f64) -> Option<(BezPath, f64)> {
    let bounds = outline.curves.bounding_box();
    let (line, width) = match outline.stroke_width {
        Some(width) => (outline.curves, width),
        None if bounds.size().max_side() < 2.0 * size => return None,
        None => {
            let half = bounds.size().min_side() / 2.0;
            let middle = bounds.inset(-half);
            (Line::new(middle.origin(), (middle.x1, middle.y1)).to_path(0.0), 2.0 * half)
        }
    };
    (width <= WIDEST_LINE * size).then_some((line, width))
}

/// Returns evenly spaced points of `line` that lie within the label's letters.
fn points_in_letters(line: BezPath, label: &Lettering) -> Vec<Point> {
    let letters: Vec<_> = label
        .letter_bodies()
        .into_iter()
        .map(|letter| letter.inflate(0.04 * label.size, -FRINGE * letter.height()))
        .collect();
    let (step, to_picture, mut points) = (STEP * label.size, label.to_frame.inverse(), Vec::new());
    let curves = label.to_frame * line;
    for curve in curves.segments().filter(|curve| Shape::bounding_box(curve).overlaps(label.ink)) {
        let mut flat = Vec::<PathEl>::new();
        kurbo::flatten(curve.path_elements(0.0), 0.1, |element| flat.push(element));
        let corners: Vec<_> = flat.iter().filter_map(PathEl::end_point).collect();
        for piece in
            corners.windows(2).filter_map(|ends| clipped(Line::new(ends[0], ends[1]), label.ink))
        {
            let count = (piece.length() / step).round();
            let along = (0..count as usize).map(|index| piece.eval((index as f64 + 0.5) / count));
            let within = along.filter(|point| letters.iter().any(|letter| letter.contains(*point)));
            points.extend(within.map(|point| to_picture * point));
        }
    }
    points
}

/// Returns the part of `line` that lies inside `rect`, by the Liang–Barsky method.
fn clipped(line: Line, rect: Rect) -> Option<Line> {
    let (mut enter, mut leave, Line { p0, p1 }) = (0.0f64, 1.0f64, line);
    for (start, run, low, high) in
        [(p0.x, p1.x - p0.x, rect.x0, rect.x1), (p0.y, p1.y - p0.y, rect.y0, rect.y1)]
    {
        let (a, b) = ((low - start) / run, (high - start) / run);
        (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
    }
    (enter < leave).then(|| line.subsegment(enter..leave))
}

/// Returns how strongly a line shows between the letters, relative to the letters themselves: the
/// line's change in brightness times its width, over the letters' difference from their background.
/// Returns `None` if the line shows nowhere between the letters, or the letters are too faint.
fn strength(crossing: &Crossing<'_>, effect: &PaintEffect) -> Option<f64> {
    let (letters, mut is_readable) = (effect.letter_brightness()?, false);
    let (mut line, mut text, mut count) = (0.0, 0.0, 0.0);
    for (with, without) in crossing.points.iter().filter_map(|point| effect.between_letters(*point))
    {
        line += (brightness(with) - brightness(without)).abs();
        // Pale letters must not make every grid line strong.
        text += (letters - brightness(without)).abs().max(128.0);
        is_readable |= (letters - brightness(without)).abs() >= FAINT_LETTERS;
        count += 1.0;
    }
    // Beyond two pixels, more width does not make a pale line any more disturbing.
    let width = crossing.width.max(effect.resolution()).min(2.0);
    (is_readable && count * STEP >= LEAST_LENGTH / 2.0).then(|| width * line / text)
}
