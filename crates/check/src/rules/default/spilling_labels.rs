//! The default rule `fits`: a label must not spill out of its node, button or bar.
//!
//! For example, a service's long name sticks out of both sides of its box in a diagram, and runs
//! into whatever lies beside the box.
//!
//! An SVG does not say which shape a label belongs to. The rule takes the topmost visible box,
//! ellipse or diamond behind the label that the label is aligned with: centred on it, or set just
//! inside one of its ends. A label that merely happens to lie across a shape is not aligned with
//! it.

use jigsvg_render::scene::Leaf;
use kurbo::{BezPath, PathEl, Point, Rect, Shape, Vec2};

use super::Label;
use crate::element::Element;
use crate::labels::Lettering;
use crate::rules::prelude::*;

/// How far a centred label may be from its shape's centre, as a fraction of the font size.
const CENTRE_SLACK: f64 = 0.3;

/// The widest padding between a shape's end and a label that starts there, in font sizes.
const WIDEST_PADDING: f64 = 1.5;

/// A shape is too small to hold a label if a side is shorter than this many font sizes. Such a
/// shape is a marker that the label names.
const SMALLEST_SIDE: f64 = 1.0;

/// A shape is visible if it changes some channel by at least this many levels.
const LEAST_CHANGE: u8 = 12;

/// The maximum number of shapes behind a label that are considered, from the top down.
const MOST_SHAPES: usize = 32;

pub fn find(measurer: &Measurer<'_>, labels: &[&Label]) -> Result<Vec<Fault>, Error> {
    find_in(labels, |Label { item, lettering, .. }| {
        let Some(lettering) = lettering else { return Ok(None) };
        let behind = measurer.index.leaves_in(item.bounds()).filter(|leaf| !leaf.is_text);
        let behind: Vec<_> = behind.take_while(|leaf| leaf.part < item.leaves[0].part).collect();
        let is_backdrop =
            |leaf: &Leaf| leaf.bounds.contains_rect(measurer.index.scene.picture().rect());
        for &leaf in behind.iter().rev().take(MOST_SHAPES).filter(|leaf| !is_backdrop(leaf)) {
            let Some(shape) = container(measurer, leaf.part, lettering)? else { continue };
            let outside = lettering.letters().filter(|letter| !shape.contains(letter.center()));
            let mut outside = outside.map(|letter| lettering.to_frame.inverse() * letter.center());
            if outside.all(|point| is_continued_at(measurer, leaf, &behind, point)) {
                break;
            }
            if measurer.effect_of(leaf.part, item)?.largest_change() < LEAST_CHANGE
                || measurer.visible(item)? == 0.0
            {
                continue;
            }
            let [label, holder] =
                [lettering.ink, shape.bounding_box()].map(|rect| rect.size().round());
            return Ok(Some(Fault::new(
                Check::Fits,
                item,
                measurer.index.owner(leaf),
                move |_, other| {
                    let other = other.map(Element::short_name).unwrap_or_default();
                    format!(
                        "spills out of {other}: it takes {}×{} px of {}×{}",
                        label.width, label.height, holder.width, holder.height
                    )
                },
            )));
        }
        Ok(None)
    })
}

/// Returns whether one of `others` continues the shape `leaf` at `point` with no visible seam, as
/// the tiles of a timing diagram do.
fn is_continued_at(measurer: &Measurer<'_>, leaf: &Leaf, others: &[&Leaf], point: Point) -> bool {
    let scene = &measurer.index.scene;
    let plain_fill = |one: &Leaf| {
        scene.outlines(one.part).pop().filter(|outline| outline.stroke_width.is_none())
    };
    let mut alike = others.iter().filter(|other| {
        other.bounds.contains(point) && scene.colours(other.part) == scene.colours(leaf.part)
    });
    plain_fill(leaf).is_some()
        && alike
            .any(|other| plain_fill(other).is_some_and(|outline| outline.curves.contains(point)))
}

/// Returns the closed contour of the shape at index `part` that the label is meant to lie in, in
/// the label's frame, or `None` if the shape has no such contour.
fn container(
    measurer: &Measurer<'_>,
    part: usize,
    label: &Lettering,
) -> Result<Option<BezPath>, Error> {
    let Some(outline) = measurer.index.scene.outlines(part).pop() else { return Ok(None) };
    measurer.count_work(20 * outline.curves.elements().len() as u64)?;
    let curves = label.to_frame * outline.curves;
    let contours = curves.subpaths().filter(|contour| is_aligned(label, contour.bounding_box()));
    let closed =
        contours.filter(|contour| outline.is_filled || is_closed(contour)).map(|contour| {
            contour
                .iter()
                .copied()
                .filter(|step| *step != PathEl::ClosePath)
                .chain([PathEl::ClosePath])
                .collect::<BezPath>()
        });
    Ok(closed.filter(is_box_like).max_by(|a, b| a.area().abs().total_cmp(&b.area().abs())))
}

fn is_aligned(&Lettering { ink, size, .. }: &Lettering, shape: Rect) -> bool {
    let offset = ink.center() - shape.center();
    let is_centred = offset.x.abs() <= CENTRE_SLACK * size;
    let is_padded = [ink.x0 - shape.x0, shape.x1 - ink.x1]
        .iter()
        .any(|padding| (0.0..=WIDEST_PADDING * size).contains(padding));
    let is_level = shape.y0 <= ink.y0 + 0.1 * size && ink.y1 - 0.25 * size <= shape.y1;
    let is_mostly_along = ink.intersect(shape).width() >= 0.5 * ink.width().min(shape.width());
    shape.size().min_side() >= SMALLEST_SIDE * size
        && is_mostly_along
        && ((is_centred || is_padded) && is_level
            || is_centred && offset.y.abs() <= CENTRE_SLACK * size)
}

fn is_closed(contour: &[PathEl]) -> bool {
    match (contour.first().and_then(PathEl::end_point), contour.last().map(PathEl::end_point)) {
        (Some(start), Some(Some(end))) => start.distance(end) < 0.5,
        _ => true,
    }
}

/// Returns whether `shape` reaches the middle of each side of its bounding box, as a box, an
/// ellipse and a diamond do. A slice of a pie, a country or the area under a curve usually does
/// not.
fn is_box_like(shape: &BezPath) -> bool {
    let bounds = shape.bounding_box();
    let (across, down) =
        (Vec2::new(0.45 * bounds.width(), 0.0), Vec2::new(0.0, 0.45 * bounds.height()));
    [across, -across, down, -down].into_iter().all(|step| shape.contains(bounds.center() + step))
}
