//! Which elements changed in an area.
//!
//! Each element that reaches the area is drawn there alone, in both SVGs, and its pixels are hashed.
//! A diff of the two lists of hashes leaves those that look otherwise, have come or gone, or have
//! changed places in the order of drawing. So ids and markup do not matter, only looks.

use jigsvg_render::scene::{Effects, TextPart};
use jigsvg_render::{Area, CoverageOptions, Error, Svg};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use similar::DiffTag;
use similar::algorithms::{Capture, Compact, Replace, patience};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::options::DiffOptions;
use crate::element::Element;
use crate::element::quoted;
use crate::index::ElementIndex;
use crate::item::{BoxIndex, Item};
use crate::labels;
use crate::measure::{Meter, Window};

/// A line names this many elements.
const MOST_NAMED: usize = 3;

/// What became of an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ElementChange {
    /// It looks otherwise.
    Changed,
    /// Only the later SVG draws it there.
    Added,
    /// Only the earlier one does.
    Removed,
}

/// An element that changed in an area. It is described as in the later SVG, unless it was removed.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChangedElement {
    /// The changed area.
    pub area: Area,
    /// What became of it.
    pub change: ElementChange,
    /// Its tag.
    pub tag: String,
    /// Its `id`.
    pub id: Option<String>,
    /// The text in it.
    pub text: Option<String>,
    /// The text that it had, if that was another.
    pub was: Option<String>,
    /// The line on which it starts.
    pub line: u32,
    /// Words that tell it from others.
    pub name: String,
}

/// The elements that changed in each of `areas`. There are none if finding them is past a limit,
/// since the difference itself stands without them.
pub fn changed_elements(
    before: &Svg,
    after: &Svg,
    areas: &[Area],
    options: &DiffOptions,
) -> Vec<ChangedElement> {
    let (before, after) =
        rayon::join(|| looks(before, areas, options), || looks(after, areas, options));
    let mut changed = Vec::new();
    for ((&area, before), after) in
        areas.iter().zip(before.unwrap_or_default()).zip(after.unwrap_or_default())
    {
        let [old, new] =
            [&before, &after].map(|looks| looks.iter().map(|(hash, _)| *hash).collect::<Vec<_>>());
        let mut edits = Compact::new(Replace::new(Capture::new()), &old[..], &new[..]);
        let Ok(()) = patience::diff(&mut edits, &old[..], 0..old.len(), &new[..], 0..new.len());
        for operation in edits.into_inner().into_inner().into_ops() {
            let (tag, gone, come) = operation.as_tag_tuple();
            if tag == DiffTag::Equal {
                continue;
            }
            // An element that takes the place of one with its tag is taken to be that one.
            let mut gone: Vec<_> = before[gone].iter().rev().map(|(_, element)| element).collect();
            for (_, element) in &after[come] {
                let earlier =
                    gone.iter().rposition(|old| old.tag == element.tag).map(|at| gone.remove(at));
                let change =
                    if earlier.is_some() { ElementChange::Changed } else { ElementChange::Added };
                let was = earlier
                    .and_then(|old| old.text.clone())
                    .filter(|old| Some(old) != element.text.as_ref());
                changed.push(ChangedElement { was, ..ChangedElement::new(area, change, element) });
            }
            changed.extend(
                gone.iter().rev().map(|old| ChangedElement::new(area, ElementChange::Removed, old)),
            );
        }
    }
    changed
}

/// Describes `elements` in one line for each changed area, which names the first few in that area.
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

/// For each area, the elements that paint in it, each with a hash of how.
fn looks(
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
    let reach =
        |item: &Item| item.leaves.iter().fold(item.bounds(), |all, leaf| all.union(leaf.reach));
    let (meter, index, zoom) =
        (Meter::new(&elements), BoxIndex::new(items.iter().map(reach)), options.scale);

    let look = |item: &Item, area: Area| {
        let area = Window::at(zoom, reach(item)).area.intersection(area);
        // Text is fitted to whole pixels, so the window starts on one.
        // It is larger than the area, since a hairline along a window's edge is not drawn.
        let window = Window::at(zoom, area.rect().inflate(2.0, 2.0).scale_from_origin(1.0 / zoom));
        let drawn = meter.paint(&item.parts(), TextPart::Whole, |_| Effects::ALL, window)?;
        let drawn =
            drawn.crop(Area { x: area.x - window.area.x, y: area.y - window.area.y, ..area });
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
                Element { bounds, ..meter.identify(item) },
            )
        }))
    };
    let looks_in = |&area: &Area| {
        let near = index.meeting(area.rect().scale_from_origin(1.0 / zoom));
        near.par_iter().filter_map(|&item| look(&items[item], area).transpose()).collect()
    };
    areas.iter().map(looks_in).collect()
}
