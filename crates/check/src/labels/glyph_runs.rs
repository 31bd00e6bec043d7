//! Finds text that is drawn with one `<use>` for each glyph, as cairo, dvisvgm and Typst write it.
//!
//! Such a file does not say where a label ends. So sibling `<use>` elements are joined into a run
//! for as long as each glyph follows the previous one on the same line. A run is a label if its
//! targets are named like glyphs, or if it has several different shapes, which a row of a chart's
//! markers has not.

use std::collections::HashSet;

use jigsvg_input::xml;
use jigsvg_render::scene::Instance;
use roxmltree::Node;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Lettering, is_outlined};
use crate::drawn_element::DrawnElement;
use crate::index::ElementIndex;

/// The number of different shapes that make a run a label even if they are not named like glyphs.
const LEAST_SHAPES: usize = 4;

/// The widest gap between two glyphs of one label, as a fraction of the font size.
const WIDEST_SPACE: f64 = 0.6;

/// One `<use>` that may draw a glyph.
struct Glyph<'a> {
    item: DrawnElement,
    link: &'a str,
    lettering: Lettering,
}

/// Returns the labels that are drawn as reused glyph outlines, in drawing order. matplotlib's are
/// left out, since matplotlib groups its labels itself.
pub fn all(index: &ElementIndex<'_>) -> Vec<DrawnElement> {
    let source = |instance: &Instance| index.scene.source(instance.element);
    let link = |instance: &Instance| xml::href(source(instance)).unwrap_or_default();
    let uses: Vec<_> =
        index.scene.instances().iter().filter(|one| source(one).has_tag_name("use")).collect();
    let are_siblings = |a: &&Instance, b: &&Instance| {
        source(a).parent() == source(b).parent() && a.copied_by == b.copied_by
    };
    let mut labels = Vec::new();
    for siblings in uses.chunk_by(are_siblings) {
        if !is_text(siblings.iter().map(|one| link(one)))
            || source(siblings[0]).ancestors().any(is_outlined)
        {
            continue;
        }
        let glyph = |instance: &&Instance| {
            let item = index.item((*instance).clone());
            let [leaf] = item.leaves[..] else { return None };
            let is_filled = index.scene.outlines(leaf.part).first()?.is_filled;
            let lettering = Lettering::new(&index.scene, &item.leaves)?;
            (is_filled && !leaf.is_text).then(|| Glyph { item, link: link(instance), lettering })
        };
        let glyphs: Vec<_> = siblings.iter().filter_map(glyph).collect();
        let size = glyphs.iter().map(|one| one.lettering.size).sum::<f64>() / glyphs.len() as f64;
        let runs = glyphs.chunk_by(|a, b| follows(&a.lettering, &b.lettering, size));
        labels.extend(runs.filter(|run| is_text(run.iter().map(|one| one.link))).map(joined));
    }
    labels
}

/// Returns a hash of the shapes of a run's glyphs, which identifies its words wherever it lies.
pub fn digest(index: &ElementIndex<'_>, run: &DrawnElement) -> u64 {
    let path = |instance: usize| index.scene.source(index.scene.instances()[instance].element);
    let paths = run.leaves.iter().filter_map(|leaf| leaf.instance.map(path));
    let data = paths.filter_map(|path: Node<'_, '_>| path.attribute("d"));
    data.fold(0, |hash, data| xxh3_64_with_seed(data.as_bytes(), hash))
}

/// Returns whether `<use>` elements with these `links` look like the glyphs of a text.
fn is_text<'a>(links: impl Iterator<Item = &'a str>) -> bool {
    let distinct: HashSet<_> = links.collect();
    distinct.len() >= LEAST_SHAPES || distinct.into_iter().any(is_glyph_name)
}

/// Returns whether `link` names a glyph as cairo (`#glyph0-1`), MuPDF (`#font_1_2`), dvisvgm
/// (`#g0-65`) or Typst (`#g` and a hash) does.
fn is_glyph_name(link: &str) -> bool {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let is_short_name = link.strip_prefix("#g").is_some_and(|rest| match rest.split_once('-') {
        Some((font, glyph)) => is_number(font) && is_number(glyph),
        None => rest.len() >= 24 && rest.bytes().all(|byte| byte.is_ascii_hexdigit()),
    });
    is_short_name || link.starts_with("#glyph") || link.starts_with("#font_")
}

/// Returns whether the glyph `next` continues the line of `last`. It may be raised or lowered, as a
/// superscript is, or lie over `last`, as an accent does. `typical_size` stands in for the font
/// size between small glyphs such as dots.
fn follows(last: &Lettering, next: &Lettering, typical_size: f64) -> bool {
    let size = last.size.max(next.size).max(typical_size);
    let gap_along = next.ink.x0 - last.ink.x1;
    let gap_across = (next.ink.y0 - last.ink.y1).max(last.ink.y0 - next.ink.y1);
    last.is_parallel_to(next)
        && (-size..=WIDEST_SPACE * size).contains(&gap_along)
        && gap_across < 0.5 * size
}

fn joined(run: &[Glyph<'_>]) -> DrawnElement {
    let parts = run.iter().flat_map(|glyph| glyph.item.instance.parts.clone()).collect();
    DrawnElement {
        instance: Instance { parts, ..run[0].item.instance.clone() },
        leaves: run.iter().map(|glyph| glyph.item.leaves[0]).collect(),
        is_glyph_run: true,
    }
}
