//! The rule `colour`: each element must have a given main colour.
//!
//! For example, `check --select .bar --colour teal` finds a bar that has lost its style.

use jigsvg_render::Error;

use super::fault::{Fault, find_in};
use crate::checks::Checks;
use crate::drawn_element::DrawnElement;
use crate::element::hex;
use crate::measure::{Measurer, is_same_colour};
use crate::verdict::Check;

pub fn find(
    measurer: &Measurer<'_>,
    checks: &Checks,
    items: &[DrawnElement],
) -> Result<Vec<Fault>, Error> {
    let Some(wanted) = checks.colour else { return Ok(Vec::new()) };
    let fault = |item: &DrawnElement| {
        Fault::new(Check::Colour, item, None, move |own, _| match own.colour {
            Some(colour) => format!("is {}, not {}", hex(colour), hex(wanted)),
            None => format!("has no colour, so it is not {}", hex(wanted)),
        })
    };
    find_in(items, |item| {
        let is_wrong = measurer
            .measure_colour(item)?
            .is_none_or(|(colour, _)| !is_same_colour(colour, wanted));
        Ok(is_wrong.then(|| fault(item)))
    })
}
