//! Finds the elements that changed inside each changed area of two SVGs.
//!
//! In both SVGs, each element that intersects the area is rendered alone, and its pixels are
//! hashed. A diff of the two lists of hashes finds the elements that changed appearance, were added
//! or removed, or moved in the drawing order. Only appearance matters, not ids or markup.

use jigsvg_render::scene::{Effects, TextPart};
use jigsvg_render::{Area, CoverageOptions, Error, Svg};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use similar::DiffTag;
use similar::algorithms::{Capture, Compact, Replace, patience};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::options::DiffOptions;
use crate::drawn_element::{BoxIndex, DrawnElement};
use crate::element::{Element, quoted};
use crate::index::ElementIndex;
use crate::labels;
use crate::measure::{Measurer, Viewport};

/// The maximum number of elements that are named in the description of one changed area.
const MOST_NAMED: usize = 3;

/// How an element changed between two versions of an SVG.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ElementChange {
    /// The element's appearance changed.
    Changed,
    /// Only the later SVG draws the element in the changed area.
    Added,
    /// Only the earlier SVG draws the element in the changed area.
    Removed,
}

/// An element that differs between two SVGs inside one changed area. The fields describe the
/// element in the later SVG, or in the earlier SVG if the element was removed.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChangedElement {
    /// The bounding box of the changed pixels in which the element was found.
    pub area: Area,
    /// Whether the element was changed, added or removed.
    pub change: ElementChange,
    /// The element's tag name, such as `rect`.
    pub tag: String,
    /// The element's `id` attribute, if it has one.
    pub id: Option<String>,
    /// The element's text content, if it has any.
    pub text: Option<String>,
    /// The element's text content in the earlier SVG, if the text changed.
    pub was: Option<String>,
    /// The line of the SVG source on which the element starts, counted from 1.
    pub line: u32,
    /// A description that identifies the element in messages, such as
    /// `the text "Apples" (line 13)`.
    pub name: String,
}

/// Returns the elements that differ between `before` and `after` in each of `areas`. Returns an
/// empty list if the search exceeds a limit, since the pixel difference is still valid without the
/// elements.
pub fn changed_elements(
    before: &Svg,
    after: &Svg,
    areas: &[Area],
    options: &DiffOptions,
) -> Vec<ChangedElement> {
    let (before, after) = rayon::join(
        || element_hashes(before, areas, options),
        || element_hashes(after, areas, options),
    );
    let mut changed = Vec::new();
    for ((&area, before), after) in
        areas.iter().zip(before.unwrap_or_default()).zip(after.unwrap_or_default())
    {
        let [old, new] = [&before, &after]
            .map(|hashes| hashes.iter().map(|(hash, _)| *hash).collect::<Vec<_>>());
        let mut edits = Compact::new(Replace::new(Capture::new()), &old[..], &new[..]);
        let Ok(()) = patience::diff(&mut edits, &old[..], 0..old.len(), &new[..], 0..new.len());
        for operation in edits.into_inner().into_inner().into_ops() {
            let (tag, removed, added) = operation.as_tag_tuple();
            if tag == DiffTag::Equal {
                continue;
            }
            // An added element that replaces a removed element with the same tag counts as one
            // changed element.
            let mut removed: Vec<_> =
                before[removed].iter().rev().map(|(_, element)| element).collect();
            for (_, element) in &after[added] {
                let earlier = removed
                    .iter()
                    .rposition(|old| old.tag == element.tag)
                    .map(|at| removed.remove(at));
                let change =
                    if earlier.is_some() { ElementChange::Changed } else { ElementChange::Added };
                let was = earlier
                    .and_then(|old| old.text.clone())
                    .filter(|old| Some(old) != element.text.as_ref());
                changed.push(ChangedElement { was, ..ChangedElement::new(area, change, element) });
            }
            changed.extend(
                removed
                    .iter()
                    .rev()
                    .map(|old| ChangedElement::new(area, ElementChange::Removed, old)),
            );
        }
    }
    changed
}

/// Returns a line of text for each changed area, paired with that area. The line names the first
/// few of `elements` that are in the area.
pub fn describe_changes(elements: &[ChangedElement]) -> Vec<(String, Area)> {
    let words = |element: &ChangedElement| match element.change {
        ElementChange::Changed => match &element.was {
            Some(was) => format!("{} changed from {}", element.name, quoted(was)),
            None => format!("{} changed", element.name),
        },
        ElementChange::Added => format!("{} is new", element.name),
        ElementChange::Removed => format!("{} is gone", element.name),
    };
    let note = |run: &[ChangedElement]| {
        let mut named: Vec<_> = run.iter().take(MOST_NAMED).map(words).collect();
        named.extend(
            (run.len() > MOST_NAMED).then(|| format!("and {} more", run.len() - MOST_NAMED)),
        );
        (format!("in {}: {}", run[0].area, named.join(", ")), run[0].area)
    };
    elements.chunk_by(|a, b| a.area == b.area).map(note).collect()
}

impl ChangedElement {
    fn new(area: Area, change: ElementChange, element: &Element) -> Self {
        let Element { tag, id, text, line, .. } = element.clone();
        Self { area, change, tag, id, text, was: None, line, name: element.name() }
    }
}

/// Returns, for each of `areas`, the elements that paint inside the area, each with a hash of the
/// pixels that it paints there and their position.
fn element_hashes(
    svg: &Svg,
    areas: &[Area],
    options: &DiffOptions,
) -> Result<Vec<Vec<(u64, Element)>>, Error> {
    let elements = ElementIndex::new(svg)?;
    let background = elements.leaves.iter().filter(|leaf| leaf.instance.is_none());
    let items: Vec<_> = background
        .filter_map(|leaf| elements.owner(leaf))
        .chain(labels::with_shapes(&elements))
        .collect();
    let reach = |item: &DrawnElement| {
        item.leaves.iter().fold(item.bounds(), |all, leaf| all.union(leaf.reach))
    };
    let (measurer, index, zoom) =
        (Measurer::new(&elements), BoxIndex::new(items.iter().map(reach)), options.scale);

    let hash_element = |item: &DrawnElement, area: Area| {
        let area = Viewport::at(zoom, reach(item)).area.intersection(area);
        // Text is snapped to the pixel grid, so the viewport must start on a whole pixel. The
        // viewport is larger than the area, since a hairline along a viewport's edge is not drawn.
        let viewport =
            Viewport::at(zoom, area.rect().inflate(2.0, 2.0).scale_from_origin(1.0 / zoom));
        let drawn = measurer.paint(&item.parts(), TextPart::Whole, |_| Effects::ALL, viewport)?;
        let drawn =
            drawn.crop(Area { x: area.x - viewport.area.x, y: area.y - viewport.area.y, ..area });
        let moved =
            |ignored: &Area| Area { x: ignored.x - area.x, y: ignored.y - area.y, ..*ignored };
        let ignored = DiffOptions {
            ignored: options.ignored.iter().map(moved).collect(),
            ..DiffOptions::default()
        };
        let drawn = ignored.blanked(&drawn);
        Ok(drawn.coverage(&CoverageOptions::default()).painted.map(|painted| {
            let (x, y) = (area.x + painted.x, area.y + painted.y);
            let place = (x as u64) << 40 ^ (y as u64) << 20 ^ u64::from(painted.width);
            let bounds = Some(Area::around(item.bounds().inflate(-1.5, -1.5)));
            (
                xxh3_64_with_seed(drawn.crop(painted).rgba(), place),
                Element { bounds, ..measurer.identify(item) },
            )
        }))
    };
    let hashes_in = |&area: &Area| {
        let near = index.intersecting(area.rect().scale_from_origin(1.0 / zoom));
        near.par_iter().filter_map(|&item| hash_element(&items[item], area).transpose()).collect()
    };
    areas.iter().map(hashes_in).collect()
}
