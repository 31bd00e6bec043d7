//! Turning the rules' faults into findings, with measured elements and messages.

use std::collections::BTreeMap;

use jigsvg_render::Error;
use rayon::prelude::*;

use crate::index::ElementIndex;
use crate::item::Item;
use crate::measure::Meter;
use crate::rules::Fault;
use crate::verdict::{Check, ElementFinding};

/// A text is narrower in a browser's font if it is at most this share as long.
const NARROWER: f64 = 0.96;

const FONT_HINT: &str = "; DejaVu is wider than browsers' fonts, so try web fonts";

/// Measures each element of these faults once, and words them.
pub fn describe(meter: &Meter<'_>, faults: Vec<Fault>) -> Result<Vec<ElementFinding>, Error> {
    let key =
        |item: &Item| (item.instance.element.get(), item.leaves.first().map(|leaf| leaf.part));
    let items: BTreeMap<_, _> =
        faults.iter().flat_map(Fault::items).map(|item| (key(item), item)).collect();
    let measure = |(key, item)| Ok((key, meter.element(item)?));
    let (elements, in_web_fonts) = rayon::join(
        || items.into_par_iter().map(measure).collect::<Result<BTreeMap<_, _>, Error>>(),
        || lengths_in_web_fonts(meter, &faults),
    );
    let (elements, in_web_fonts) = (elements?, in_web_fonts?);
    let is_widened = |item: &Item| {
        in_web_fonts
            .get(&item.instance.element.get())
            .is_some_and(|&length| length <= NARROWER * text_length(item))
    };
    let finding = |fault: &Fault| {
        let elements: Vec<_> = fault.items().map(|item| elements[&key(item)].clone()).collect();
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
        }
    };
    Ok(faults.iter().map(finding).collect())
}

/// The length of each element's text in browsers' fonts, if the SVG is drawn in others and that
/// may explain a fault.
fn lengths_in_web_fonts(meter: &Meter<'_>, faults: &[Fault]) -> Result<BTreeMap<u32, f64>, Error> {
    let may_explain = |fault: &Fault| depends_on_size(fault) && fault.items().any(Item::has_text);
    let svg = faults.iter().any(may_explain).then(|| meter.index.svg.with_web_fonts());
    let Some(svg) = svg.transpose()?.flatten() else { return Ok(BTreeMap::new()) };
    let index = ElementIndex::new(&svg)?;
    let items = index.scene.instances().iter().map(|instance| index.item(instance.clone()));
    Ok(items
        .filter(Item::has_text)
        .map(|item| (item.instance.element.get(), text_length(&item)))
        .collect())
}

/// A measure of how long an element's lines of text are, whichever way they are turned.
fn text_length(item: &Item) -> f64 {
    item.leaves.iter().filter(|leaf| leaf.is_text).map(|leaf| leaf.bounds.size().max_side()).sum()
}

/// Whether a narrower font might cure the fault.
fn depends_on_size(fault: &Fault) -> bool {
    !matches!(fault.check, Check::Colour | Check::Contrast)
}
