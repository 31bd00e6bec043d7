//! Finds the elements that changed inside each changed area of two SVGs.
//!
//! In both SVGs, each element that intersects the area is rendered alone, and its pixels are
//! hashed. A diff of the two lists of hashes finds the elements that changed appearance, were added
//! or removed, or moved in the drawing order. Only appearance matters, not ids or markup.

use std::collections::{HashMap, VecDeque};

use jigsvg_render::scene::{Effects, TextPart};
use jigsvg_render::{Area, CoverageOptions, Error, Svg};
use kurbo::Rect;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::matching::unchanged;
use super::options::DiffOptions;
use crate::drawn_element::{BoxIndex, DrawnElement};
use crate::element::{Element, quoted};
use crate::index::ElementIndex;
use crate::labels;
use crate::measure::{Measurer, Viewport};

/// The maximum number of elements that are named in the description of one changed area.
const MOST_NAMED: usize = 3;

/// If at least this many elements with one tag change alike in one area, they are counted and not
/// listed.
const LEAST_FLOOD: usize = 20;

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
    /// Whether the element has a new position, and the same size and text.
    pub moved: bool,
    /// The number of elements that this entry stands for. It is 1, unless at least 20 elements with
    /// this tag changed alike in the area. The other fields then describe the first of them.
    pub count: usize,
}

/// The appearance of one element inside one changed area.
struct Look {
    /// A hash of the pixels that the element paints in the area, and of their position.
    hash: u64,
    bounds: Rect,
    element: Element,
}

impl Look {
    fn has_moved_to(&self, new: &Self) -> bool {
        let growth = (self.bounds.size() - new.bounds.size()).to_vec2();
        growth.hypot() < 0.01
            && self.bounds.origin().distance(new.bounds.origin()) >= 0.01
            && self.element.text == new.element.text
    }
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
        let [old, new] =
            [&before, &after].map(|looks| looks.iter().map(|look| look.hash).collect::<Vec<_>>());
        let (mut gaps, mut start) = (Vec::new(), (0, 0));
        for end in unchanged(&old, &new).into_iter().chain([(old.len(), new.len())]) {
            gaps.push((
                Vec::from_iter(&before[start.0..end.0]),
                Vec::from_iter(&after[start.1..end.1]),
            ));
            start = (end.0 + 1, end.1 + 1);
        }
        // When thousands of marks move, a few land exactly where others were. Those matches are
        // accidents, and must not split the rest into marks that are gone and marks that are new.
        let (removed, added): (Vec<_>, Vec<_>) = gaps.iter().cloned().unzip();
        let (removed, added) = (removed.concat(), added.concat());
        if removed.len().min(added.len()) >= LEAST_FLOOD.max(old.len() / 2) {
            gaps = vec![(removed, added)];
        }
        let in_area = gaps.iter().flat_map(|(removed, added)| replacements(area, removed, added));
        changed.extend(without_floods(in_area.collect()));
    }
    changed
}

/// Returns the changes that turn the elements `removed` into the elements `added`. An added element
/// that replaces a removed element with the same tag counts as one changed element.
fn replacements(area: Area, removed: &[&Look], added: &[&Look]) -> Vec<ChangedElement> {
    let mut by_tag = HashMap::<_, VecDeque<_>>::new();
    removed
        .iter()
        .enumerate()
        .for_each(|(at, old)| by_tag.entry(&old.element.tag).or_default().push_back(at));
    let change = |new: &&Look| match by_tag.get_mut(&new.element.tag).and_then(VecDeque::pop_front)
    {
        None => ChangedElement::new(area, ElementChange::Added, &new.element),
        Some(at) => ChangedElement {
            was: removed[at]
                .element
                .text
                .clone()
                .filter(|old| Some(old) != new.element.text.as_ref()),
            moved: removed[at].has_moved_to(new),
            ..ChangedElement::new(area, ElementChange::Changed, &new.element)
        },
    };
    let mut changes: Vec<_> = added.iter().map(change).collect();
    let mut gone: Vec<_> = by_tag.into_values().flatten().collect();
    gone.sort_unstable();
    changes.extend(
        gone.into_iter()
            .map(|at| ChangedElement::new(area, ElementChange::Removed, &removed[at].element)),
    );
    changes
}

/// Replaces each flood of like changes with its first change, which counts them all.
fn without_floods(mut changes: Vec<ChangedElement>) -> Vec<ChangedElement> {
    let kind = |one: &ChangedElement| (one.tag.clone(), one.change as u8, one.moved);
    let mut counts = HashMap::<_, usize>::new();
    changes.iter().for_each(|one| *counts.entry(kind(one)).or_default() += 1);
    changes.retain_mut(|one| match counts.get(&kind(one)) {
        Some(..LEAST_FLOOD) => true,
        _ => counts.remove(&kind(one)).map(|count| one.count = count).is_some(),
    });
    changes
}

/// Formats a number with commas between groups of three digits.
fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Returns a line of text for each changed area, paired with that area. The line names the first
/// few of `elements` that are in the area.
pub fn describe_changes(elements: &[ChangedElement]) -> Vec<(String, Area)> {
    let words = |element: &ChangedElement| match element.change {
        change if element.count > 1 => {
            let what = match change {
                ElementChange::Changed if element.moved => "moved",
                ElementChange::Changed => "changed",
                ElementChange::Added => "are new",
                ElementChange::Removed => "are gone",
            };
            format!(
                "{} {}s {what}",
                grouped(element.count),
                if element.tag == "g" { "group" } else { &element.tag }
            )
        }
        ElementChange::Changed => match &element.was {
            Some(was) => format!("{} changed from {}", element.name, quoted(was)),
            None => format!("{} changed", element.name),
        },
        ElementChange::Added => format!("{} is new", element.name),
        ElementChange::Removed => format!("{} is gone", element.name),
    };
    let note = |run: &[ChangedElement]| {
        let mut named: Vec<_> = run.iter().take(MOST_NAMED).map(words).collect();
        let more: usize = run.iter().skip(MOST_NAMED).map(|element| element.count).sum();
        named.extend((more > 0).then(|| format!("and {} more", grouped(more))));
        (format!("in {}: {}", run[0].area, named.join(", ")), run[0].area)
    };
    elements.chunk_by(|a, b| a.area == b.area).map(note).collect()
}

impl ChangedElement {
    fn new(area: Area, change: ElementChange, element: &Element) -> Self {
        let Element { tag, id, text, line, .. } = element.clone();
        Self {
            area,
            change,
            tag,
            id,
            text,
            was: None,
            line,
            name: element.name(),
            moved: false,
            count: 1,
        }
    }
}

/// Returns, for each of `areas`, the elements that paint inside the area, each with a hash of the
/// pixels that it paints there and their position.
fn element_hashes(
    svg: &Svg,
    areas: &[Area],
    options: &DiffOptions,
) -> Result<Vec<Vec<Look>>, Error> {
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
            Look {
                hash: xxh3_64_with_seed(drawn.crop(painted).rgba(), place),
                bounds: item.bounds(),
                element: Element { bounds, ..measurer.identify(item) },
            }
        }))
    };
    let hashes_in = |&area: &Area| {
        let near = index.intersecting(area.rect().scale_from_origin(1.0 / zoom));
        near.par_iter().filter_map(|&item| hash_element(&items[item], area).transpose()).collect()
    };
    areas.iter().map(hashes_in).collect()
}
