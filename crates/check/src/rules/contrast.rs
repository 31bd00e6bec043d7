//! The rule `contrast`: each element must have a given WCAG contrast with its background.
//!
//! For example, `check --select text --contrast 4.5` finds grey text on a grey bar.

use super::prelude::*;

pub fn find(
    measurer: &Measurer<'_>,
    checks: &Checks,
    items: &[DrawnElement],
) -> Result<Vec<Fault>, Error> {
    let Some(least) = checks.contrast else { return Ok(Vec::new()) };
    let fault = |item: &DrawnElement| {
        Fault::new(Check::Contrast, item, None, move |own, _| match own.contrast {
            Some(1.0) => format!(
                "cannot be told from what lies behind it: its contrast is 1, less than {least}"
            ),
            Some(ratio) => {
                format!("has a contrast of {ratio} with what lies behind it, less than {least}")
            }
            None => "paints nothing in the picture, so it has no contrast".to_owned(),
        })
    };
    find_in(items, |item| {
        let is_too_faint =
            measurer.measure_colour(item)?.is_none_or(|(_, contrast)| contrast < least);
        Ok(is_too_faint.then(|| fault(item)))
    })
}
