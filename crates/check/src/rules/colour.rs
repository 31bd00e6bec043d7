//! The rule `colour`: each element must have a given main colour.
//!
//! For example, `check --select .bar --colour teal` finds a bar that has lost its style.

use super::prelude::*;
use crate::element::hex;
use crate::measure::is_same_colour;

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
