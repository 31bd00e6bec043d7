//! The rule `colour`: each element must have a given main colour.
//!
//! For example, `check --select .bar --colour teal` finds a bar that has lost its style.

use jigsvg_render::Error;

use super::fault::{Fault, find_in};
use crate::checks::Checks;
use crate::element::hex;
use crate::item::Item;
use crate::measure::{Meter, is_alike};
use crate::verdict::Check;

pub fn find(meter: &Meter<'_>, checks: &Checks, items: &[Item]) -> Result<Vec<Fault>, Error> {
    let Some(wanted) = checks.colour else { return Ok(Vec::new()) };
    let fault = |item: &Item| {
        Fault::new(Check::Colour, item, None, move |own, _| match own.colour {
            Some(colour) => format!("is {}, not {}", hex(colour), hex(wanted)),
            None => format!("has no colour, so it is not {}", hex(wanted)),
        })
    };
    find_in(items, |item| {
        let is_wrong = meter.look(item)?.is_none_or(|(colour, _)| !is_alike(colour, wanted));
        Ok(is_wrong.then(|| fault(item)))
    })
}
