//! Drawing the elements of an SVG that become a puzzle's pieces.

use jigsvg_geometry::{ShapeMap, ShapeName};
use jigsvg_input::xml;
use jigsvg_maker::Framing;
use jigsvg_render::scene::{Effects, Ink, Instance, Leaf, Scene};
use rayon::prelude::*;
use roxmltree::Node;

use crate::{Area, Error, Limit, Selector, Svg};

/// The width from which a stroke is part of its shape, as a fraction of the picture's longer side.
/// A thick stroke is a drawing's outline, and a thin one is a border that two neighbours share.
const LEAST_OUTLINE: f32 = 0.006;

/// About the number of samples that are drawn in parallel before they are painted, which bounds the
/// memory.
const BATCH_SAMPLES: u64 = 1 << 23;

/// Returns the map of the shapes that `selector` chooses in `svg`, for the part that `framing`
/// cuts.
///
/// Fails if the selector is invalid or chooses too few or too many shapes, or if drawing them
/// exceeds the limits.
pub(crate) fn draw(svg: &Svg, selector: &str, framing: &Framing) -> Result<ShapeMap, Error> {
    let scene = Scene::new(svg)?;
    let mut shapes = scene.select(&Selector::Css(selector.to_owned()))?;
    jigsvg_maker::check_shape_count(selector, shapes.len(), &scene.options().limits)?;
    shapes.sort_by_key(|shape| shape.parts.first().map(|parts| parts.start));

    let (width, height) = framing.size;
    let map = paint(&scene, &shapes, framing, ShapeMap::size_for(width, height))?;
    map.finer_size(width, height).map_or(Ok(map), |size| paint(&scene, &shapes, framing, size))
}

/// Returns a map of `shapes` that has `width` × `height` samples.
fn paint(
    scene: &Scene<'_>,
    shapes: &[Instance],
    framing: &Framing,
    (width, height): (u32, u32),
) -> Result<ShapeMap, Error> {
    let mut map =
        ShapeMap::new(width, height, shapes.iter().map(|shape| name(scene, shape)).collect());
    let zoom = f64::from(width) / f64::from(framing.crop.width);
    let origin = (framing.crop.rect().origin().to_vec2() * zoom).round();
    let frame = Area::new(origin.x as i32, origin.y as i32, width, height);
    let least_outline = Some(LEAST_OUTLINE * width.max(height) as f32);
    let (leaves, ink) =
        (scene.leaves(), Ink { is_solid: true, least_outline, zoom: zoom as f32, ..Ink::REAL });

    // Each shape that shows, as its batch, its index, its parts and its area of the map.
    let (mut jobs, mut samples) = (Vec::new(), 0);
    for (index, shape) in shapes.iter().enumerate() {
        let own = outline_leaves(shape, &leaves);
        let bounds = own.iter().map(|leaf| leaf.bounds).reduce(|a, b| a.union(b));
        let area =
            Area::around(bounds.unwrap_or_default().scale_from_origin(zoom)).intersection(frame);
        let parts: Vec<_> = own.iter().map(|leaf| leaf.part).collect();
        jobs.extend((area.pixels() > 0).then_some((samples / BATCH_SAMPLES, index, parts, area)));
        samples += area.pixels();
    }
    // Painting takes about a step for each sample.
    let (mut work, effects) = (samples, |_| Effects { look: false, ..Effects::ALL });
    for batch in jobs.chunk_by(|a, b| a.0 == b.0) {
        scene.options().limits.check(Limit::Work, work)?;
        let drawn =
            batch.par_iter().map(|(_, _, parts, area)| scene.draw(parts, ink, effects, *area));
        for ((picture, steps), (_, index, _, area)) in
            drawn.collect::<Result<Vec<_>, _>>()?.iter().zip(batch)
        {
            work += steps;
            for (y, row) in (area.y - frame.y..).zip(picture.pixels().chunks(area.width as usize)) {
                map.paint_row(
                    *index,
                    (area.x - frame.x) as u32,
                    y as u32,
                    row.iter().map(|pixel| pixel[3]),
                );
            }
        }
    }
    Ok(map)
}

/// Returns the leaves that make up the outline of `shape`. A label in a group is not part of that
/// outline, unless the group has nothing else.
fn outline_leaves<'a>(shape: &Instance, leaves: &'a [Leaf]) -> Vec<&'a Leaf> {
    let position = |part: usize| leaves.partition_point(|leaf| leaf.part < part);
    let mut own: Vec<_> = shape
        .parts
        .iter()
        .flat_map(|parts| &leaves[position(parts.start)..position(parts.end)])
        .collect();
    if own.iter().any(|leaf| !leaf.is_text) {
        own.retain(|leaf| !leaf.is_text);
    }
    own
}

/// Returns the name in the `<title>` or `aria-label` of the `<use>` that copies `shape`, or else of
/// the shape itself, or else of the element that the shape copies.
fn name(scene: &Scene<'_>, shape: &Instance) -> ShapeName {
    let own_name = |node: Node<'_, '_>| {
        let title = node.children().find(|child| child.has_tag_name("title"));
        let title: String = title
            .iter()
            .flat_map(Node::descendants)
            .filter(Node::is_text)
            .filter_map(|text| text.text())
            .collect();
        [title, node.attribute("aria-label").unwrap_or_default().to_owned()]
            .into_iter()
            .find(|name| !name.trim().is_empty())
    };
    let element = scene.source(shape.element);
    let target = || {
        let id = xml::href(element).filter(|_| element.has_tag_name("use"))?.strip_prefix('#')?;
        own_name(element.document().descendants().find(|node| node.attribute("id") == Some(id))?)
    };
    let name = shape
        .copied_by
        .and_then(|copy| own_name(scene.source(copy)))
        .or_else(|| own_name(element))
        .or_else(target);
    let fallback = match element.attribute("id") {
        Some(id) => format!("#{id}"),
        None => format!("<{}> on line {}", element.tag_name().name(), scene.line(shape.element)),
    };
    ShapeName::new(&name.unwrap_or_default(), fallback)
}
