//! A default rule: a label's letters must not overlap another label's, nor its own other lines.
//!
//! For example, long category names run into each other on a narrow axis, and neither can be read.

use jigsvg_render::Error;

use super::clear;
use super::fault::Fault;
use crate::item::Item;
use crate::labels;
use crate::measure::{Contact, Meter};

/// Letters that share fewer pixels than this only touch.
const LEAST_OVERLAP: usize = 2;

pub fn find(meter: &Meter<'_>, labels: &[Item]) -> Result<Vec<Fault>, Error> {
    let mut pairs = meter.pairs(labels, &[], 0.0)?;
    let text_around = |line: &Item| {
        let span = meter.index.scene.source(line.instance.element);
        (span.ancestors().find(|one| one.has_tag_name("text")), line.instance.copied_by)
    };
    let lines = meter.without_halos(labels::lines(meter.index, labels), true)?;
    let by_label = lines.chunk_by(|a, b| text_around(a) == text_around(b));
    for lines in by_label.filter(|lines| lines.len() > 1) {
        pairs.extend(meter.pairs(lines, &[], 0.0)?);
    }
    pairs.retain(
        |pair| matches!(pair.contact, Contact::Overlap { pixels } if pixels >= LEAST_OVERLAP),
    );
    Ok(pairs.into_iter().map(clear::fault).collect())
}
