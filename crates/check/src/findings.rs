//! Converts the faults that the rules report into findings, by measuring their elements and writing
//! their messages.

use std::collections::BTreeMap;

use jigsvg_render::Error;

use crate::check::Check;
use crate::drawn_element::DrawnElement;
use crate::index::ElementIndex;
use crate::measure::Measurer;
use crate::rules::Fault;
use crate::verdict::ElementFinding;

/// Text counts as narrower in browsers' fonts if its length in those fonts is at most this fraction
/// of its rendered length.
const NARROWER_TEXT_RATIO: f64 = 0.96;

const FONT_HINT: &str = "; DejaVu is wider than browsers' fonts, so try web fonts";

/// Converts `faults` into findings with messages. An element that is in several faults is measured
/// only once.
pub fn describe(measurer: &Measurer<'_>, faults: Vec<Fault>) -> Result<Vec<ElementFinding>, Error> {
    let items: BTreeMap<_, _> =
        faults.iter().flat_map(Fault::items).map(|item| (item.key(), item)).collect();
    let (elements, in_web_fonts) = rayon::join(
        || measurer.elements(&Vec::from_iter(items.values().copied())),
        || lengths_in_web_fonts(measurer, &faults),
    );
    let (elements, in_web_fonts) =
        (BTreeMap::from_iter(items.keys().copied().zip(elements?)), in_web_fonts?);
    let is_widened = |item: &DrawnElement| {
        in_web_fonts
            .get(&item.instance.element.get())
            .is_some_and(|&length| length <= NARROWER_TEXT_RATIO * text_length(item))
    };
    let finding = |fault: &Fault| {
        let elements: Vec<_> = fault.items().map(|item| elements[&item.key()].clone()).collect();
        let may_be_font = depends_on_size(fault) && elements[0].inside > 0.0;
        let hint = if may_be_font && fault.items().any(is_widened) { FONT_HINT } else { "" };
        ElementFinding {
            check: fault.check,
            message: format!(
                "{} {}{hint}",
                elements[0].name(),
                (fault.describe)(&elements[0], elements.get(1))
            ),
            elements,
            attribute: fault.attribute.clone(),
        }
    };
    Ok(faults.iter().map(finding).collect())
}

/// Returns the length of each element's text when laid out in browsers' fonts, keyed by XML node
/// id. The map is empty if the SVG already uses those fonts, or if no fault could be caused by the
/// width of text.
fn lengths_in_web_fonts(
    measurer: &Measurer<'_>,
    faults: &[Fault],
) -> Result<BTreeMap<u32, f64>, Error> {
    let may_explain =
        |fault: &Fault| depends_on_size(fault) && fault.items().any(DrawnElement::has_text);
    let svg = faults.iter().any(may_explain).then(|| measurer.index.svg.with_web_fonts());
    let Some(svg) = svg.transpose()?.flatten() else { return Ok(BTreeMap::new()) };
    let index = ElementIndex::new(&svg)?;
    let items = index.scene.instances().iter().map(|instance| index.item(instance.clone()));
    Ok(items
        .filter(DrawnElement::has_text)
        .map(|item| (item.instance.element.get(), text_length(&item)))
        .collect())
}

/// Returns the approximate total length of an element's lines of text, in pixels. Each line counts
/// as the longer side of its bounding box, so that rotated text is measured too.
fn text_length(item: &DrawnElement) -> f64 {
    item.leaves.iter().filter(|leaf| leaf.is_text).map(|leaf| leaf.bounds.size().max_side()).sum()
}

/// Returns whether `fault` depends on an element's size, so that a narrower font might fix it.
fn depends_on_size(fault: &Fault) -> bool {
    !matches!(fault.check, Check::Colour | Check::Contrast | Check::Broken)
}
