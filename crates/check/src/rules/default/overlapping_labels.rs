//! The default rule `clear`: a label's letters must not overlap another label's letters, and the
//! lines of one label must not overlap each other.
//!
//! For example, long category names run into each other on a narrow axis, and neither can be read.

use super::Label;
use crate::labels;
use crate::measure::Contact;
use crate::rules::clear;
use crate::rules::prelude::*;

/// The minimum number of pixels that two labels must share to count as overlapping. With fewer,
/// they only touch.
const LEAST_OVERLAP: usize = 2;

/// The maximum number of earlier labels that one label is reported to overlap.
pub const MOST_PARTNERS: usize = 3;

pub fn find(measurer: &Measurer<'_>, labels: &[&Label]) -> Result<Vec<Fault>, Error> {
    // A formula builds accents, roots and tall brackets from single glyphs that overlap on purpose.
    let is_symbol = |item: &DrawnElement| item.is_glyph_run && item.leaves.len() == 1;
    let labels: &Vec<_> =
        &labels.iter().map(|label| &label.item).filter(|item| !is_symbol(item)).cloned().collect();
    let mut pairs = measurer.pairs(labels, &[], 0.0, MOST_PARTNERS)?;
    let text_around = |line: &DrawnElement| {
        let span = measurer.index.scene.source(line.instance.element);
        (span.ancestors().find(|one| one.has_tag_name("text")), line.instance.copied_by)
    };
    let lines = measurer.without_halos(labels::lines(measurer.index, labels), true)?;
    let by_label = lines.chunk_by(|a, b| text_around(a) == text_around(b));
    for lines in by_label.filter(|lines| lines.len() > 1) {
        pairs.extend(measurer.pairs(lines, &[], 0.0, MOST_PARTNERS)?);
    }
    pairs.retain(
        |pair| matches!(pair.contact, Contact::Overlap { pixels } if pixels >= LEAST_OVERLAP),
    );
    Ok(pairs.into_iter().map(clear::fault).collect())
}
