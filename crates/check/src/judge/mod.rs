//! Running checks, and putting what they find into words.

mod fault;
mod halos;
mod legible;
mod pairs;

use std::collections::BTreeMap;

use jigsvg_render::scene::TextPart;
use jigsvg_render::{Error, Selector};
use rayon::prelude::*;

use self::fault::{Cause, Fault};
use crate::item::Item;
use crate::measure::{Meter, is_alike};
use crate::{Checks, Finding, Inspector, Verdict, labels};

/// An element may lose this many square pixels and still be inside. It is one pixel's corner.
const LEAST_LOSS: f64 = 0.25;

/// A text is narrower in a browser's font if it is at most this share as long.
const NARROWER: f64 = 0.96;

const FONT_HINT: &str = "; DejaVu is wider than browsers' fonts, so try --fonts web";

pub struct Judge<'a> {
    inspector: &'a Inspector<'a>,
    meter: Meter<'a>,
}

impl<'a> Judge<'a> {
    pub fn new(inspector: &'a Inspector<'a>) -> Self {
        Self { inspector, meter: Meter::new(inspector) }
    }

    pub fn verdict(&self, checks: &Checks) -> Result<Verdict, Error> {
        let chosen =
            checks.select.as_ref().map(|selector| self.inspector.select(selector)).transpose()?;
        let (mut checked, mut faults) = (0, Vec::new());
        if checks.wants_more_than_inside() {
            let items = self
                .without_halos(chosen.clone().map_or_else(|| self.text_or_shapes(), Ok)?, false)?;
            faults.extend(self.collisions(checks, &items)?);
            faults.extend(self.each(&items, |item| self.visibility(item, checks))?);
            faults.extend(self.each(&items, |item| self.looks(item, checks))?);
            checked = items.len();
        }
        if checks.wants_inside() {
            let items =
                self.without_halos(chosen.unwrap_or_else(|| self.inspector.everything()), false)?;
            faults.extend(self.cut_off(checks, &items)?);
            checked = checked.max(items.len());
        } else if !checks.wants_more_than_inside() {
            let labels = self.labels_among(checks.select.as_ref().zip(chosen))?;
            let findings = self.findings(self.illegible(&labels)?)?;
            return Ok(Verdict { ok: findings.is_empty(), checked: labels.len(), findings });
        }
        if checked == 0 {
            return Err(nothing_drawn(None));
        }
        Ok(Verdict { ok: faults.is_empty(), checked, findings: self.findings(faults)? })
    }

    /// What is judged if nothing is chosen. Charts hide the labels that they have no room for, so
    /// what paints nothing is left out.
    fn text_or_shapes(&self) -> Result<Vec<Item>, Error> {
        let painted = |items: Vec<Item>| {
            let keep = |item: Item| {
                self.meter.extent(&item, 0.0).map(|extent| extent.map(|_| item)).transpose()
            };
            items.into_par_iter().filter_map(keep).collect::<Result<Vec<_>, _>>()
        };
        let labels = painted(labels::all(self.inspector))?;
        if labels.is_empty() { painted(self.inspector.everything()) } else { Ok(labels) }
    }

    /// The causes that `judge` finds in each item, in order.
    fn each(
        &self,
        items: &[Item],
        judge: impl Fn(&Item) -> Result<Vec<Cause>, Error> + Sync,
    ) -> Result<Vec<Fault>, Error> {
        let causes: Vec<_> = items.par_iter().map(&judge).collect::<Result<_, _>>()?;
        let faults = |(item, causes): (&Item, Vec<_>)| {
            causes.into_iter().map(|cause| Fault { item: item.clone(), cause }).collect::<Vec<_>>()
        };
        Ok(items.iter().zip(causes).flat_map(faults).collect())
    }

    fn cut_off(&self, checks: &Checks, items: &[Item]) -> Result<Vec<Fault>, Error> {
        let margin = checks.margin.unwrap_or(0.0);
        let extents: Vec<_> = items
            .par_iter()
            .map(|item| self.meter.extent(item, margin))
            .collect::<Result<_, _>>()?;
        if extents.iter().all(Option::is_none) {
            return Err(nothing_drawn(checks.select.as_ref()));
        }
        let painted = items.iter().zip(extents).filter_map(|(item, extent)| Some((item, extent?)));
        let cut = painted.filter(|(_, extent)| extent.lost() >= LEAST_LOSS.min(extent.area / 2.0));
        Ok(cut
            .map(|(item, extent)| Fault {
                item: item.clone(),
                cause: Cause::CutOff { extent, margin },
            })
            .collect())
    }

    fn visibility(&self, item: &Item, checks: &Checks) -> Result<Vec<Cause>, Error> {
        let Some(least) = checks.visible else { return Ok(Vec::new()) };
        let share = self.meter.visible(item)?;
        if share >= least && share > 0.0 {
            return Ok(Vec::new());
        }
        Ok(vec![Cause::Hidden {
            by: self.meter.main_cover(item, TextPart::Whole)?,
            least: Some(least),
        }])
    }

    fn looks(&self, item: &Item, checks: &Checks) -> Result<Vec<Cause>, Error> {
        if checks.colour.is_none() && checks.contrast.is_none() {
            return Ok(Vec::new());
        }
        let (colour, contrast) = self.meter.look(item)?.unzip();
        let wrong_colour =
            checks.colour.filter(|&wanted| colour.is_none_or(|own| !is_alike(own, wanted)));
        let too_faint = checks.contrast.filter(|&least| contrast.is_none_or(|own| own < least));
        Ok(wrong_colour
            .map(Cause::Colour)
            .into_iter()
            .chain(too_faint.map(Cause::Contrast))
            .collect())
    }

    /// Measures each element of these faults once, and words them.
    fn findings(&self, faults: Vec<Fault>) -> Result<Vec<Finding>, Error> {
        let key =
            |item: &Item| (item.instance.element.get(), item.leaves.first().map(|leaf| leaf.part));
        let items: BTreeMap<_, _> =
            faults.iter().flat_map(Fault::items).map(|item| (key(item), item)).collect();
        let measure = |(key, item)| Ok((key, self.meter.element(item)?));
        let (elements, in_web_fonts) = rayon::join(
            || items.into_par_iter().map(measure).collect::<Result<BTreeMap<_, _>, Error>>(),
            || self.lengths_in_web_fonts(&faults),
        );
        let (elements, in_web_fonts) = (elements?, in_web_fonts?);
        let is_widened = |item: &Item| {
            in_web_fonts
                .get(&item.instance.element.get())
                .is_some_and(|&length| length <= NARROWER * text_length(item))
        };
        let finding = |fault: &Fault| {
            let elements: Vec<_> = fault.items().map(|item| elements[&key(item)].clone()).collect();
            let may_be_font = fault.cause.depends_on_size() && elements[0].inside > 0.0;
            let hint = if may_be_font && fault.items().any(is_widened) { FONT_HINT } else { "" };
            Finding {
                check: fault.cause.check(),
                message: fault.cause.words(&elements) + hint,
                elements,
            }
        };
        Ok(faults.iter().map(finding).collect())
    }

    /// The length of each element's text in browsers' fonts, if the SVG is drawn in others and that
    /// may explain a fault.
    fn lengths_in_web_fonts(&self, faults: &[Fault]) -> Result<BTreeMap<u32, f64>, Error> {
        let may_explain =
            |fault: &Fault| fault.cause.depends_on_size() && fault.items().any(Item::has_text);
        let svg = faults.iter().any(may_explain).then(|| self.inspector.svg.with_web_fonts());
        let Some(svg) = svg.transpose()?.flatten() else { return Ok(BTreeMap::new()) };
        let inspector = Inspector::new(&svg)?;
        let items =
            inspector.scene.instances().iter().map(|instance| inspector.item(instance.clone()));
        Ok(items
            .filter(Item::has_text)
            .map(|item| (item.instance.element.get(), text_length(&item)))
            .collect())
    }
}

/// A measure of how long an element's lines of text are, whichever way they are turned.
fn text_length(item: &Item) -> f64 {
    item.leaves.iter().filter(|leaf| leaf.is_text).map(|leaf| leaf.bounds.size().max_side()).sum()
}

/// The error for a check that would have nothing to judge.
fn nothing_drawn(selector: Option<&Selector>) -> Error {
    selector.unwrap_or(&"*".into()).undrawn()
}
