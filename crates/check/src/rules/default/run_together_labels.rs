//! The default rule `clear`: separate labels must not be so close that they read as one word.
//!
//! For example, the years on a narrow axis touch, and read as "201020112012".
//!
//! Some programs split one word into several elements on purpose, for kerning or for colour. So two
//! close labels count as separate only if both are numbers, or if they are two of an evenly spaced
//! row, as an axis's labels are.

use kurbo::Rect;

use super::Label;
use crate::drawn_element::BoxIndex;
use crate::element::Element;
use crate::labels::Lettering;
use crate::rules::prelude::*;

/// The widest gap at which two labels read as one word, as a fraction of the font size. Letters in
/// a word are up to about 0.15 apart, and words at least 0.3.
const WIDEST_GAP: f64 = 0.2;

/// How far a label may be from its place in an evenly spaced row, as a fraction of the font size.
const ROW_SLACK: f64 = 0.12;

/// Returns a fault for each of `labels` that runs into the next one. `all` is every label of the
/// SVG, in which to look for the rest of a row.
pub fn find(
    measurer: &Measurer<'_>,
    labels: &[&Label],
    all: &[Label],
) -> Result<Vec<Fault>, Error> {
    let index = BoxIndex::new(all.iter().map(|label| label.item.bounds()));
    find_in(labels, |first| {
        let Some(own) = first.lettering.as_ref().filter(|_| is_word(first)) else {
            return Ok(None);
        };
        let row_near = |rect: Rect| {
            let nearby = index.intersecting(own.to_frame.inverse().transform_rect_bbox(rect));
            let nearby = nearby.into_iter().map(|other| &all[other]);
            nearby.filter_map(|label| {
                Some((label, label.lettering.as_ref().filter(|other| is_on_line_of(own, other))?))
            })
        };
        for (second, next) in row_near(own.ink.inflate(WIDEST_GAP * own.size, 0.0)) {
            let gap = (next.ink.x0 - own.ink.x1) / own.size;
            if !(-WIDEST_GAP..=WIDEST_GAP).contains(&gap)
                || next.ink.x0 <= own.ink.x0
                || !is_word(second)
            {
                continue;
            }
            // A row is even in its labels' starts, centres or ends, depending on their anchor.
            let others_in_row = |anchor: f64| {
                let at = |ink: Rect| ink.x0 + anchor * ink.width();
                let is_taken = |place: &f64| {
                    let x = at(own.ink) + place * (at(next.ink) - at(own.ink));
                    let mut there = row_near(Rect { x0: x, x1: x, ..own.ink });
                    there.any(|(_, other)| {
                        (at(other.ink) - x).abs()
                            <= ROW_SLACK * own.size * place.abs().max(2.0) / 2.0
                    })
                };
                [[-1.0, -2.0], [2.0, 3.0]]
                    .iter()
                    .flat_map(|side| side.iter().take_while(|place| is_taken(place)))
                    .count()
            };
            let needed = match [first, second].map(|label| label.text.as_deref().unwrap_or("?")) {
                texts if texts.iter().all(|text| is_number(text)) => 0,
                texts
                    if texts.iter().all(|text| {
                        text.starts_with(|one: char| one.is_uppercase() || one.is_numeric())
                    }) =>
                {
                    1
                }
                _ => 2,
            };
            if [0.5, 0.0, 1.0].into_iter().any(|anchor| others_in_row(anchor) >= needed)
                && look_alike(measurer, first, second)?
            {
                return Ok(Some(Fault::new(
                    Check::Clear,
                    &first.item,
                    Some(second.item.clone()),
                    |_, other| {
                        format!(
                            "runs into {}, so that they read as one word",
                            other.map(Element::short_name).unwrap_or_default()
                        )
                    },
                )));
            }
        }
        Ok(None)
    })
}

/// Returns whether a label has at least two characters. Single characters are often placed one by
/// one to form a word.
fn is_word(label: &Label) -> bool {
    label.text.as_ref().map_or(label.item.leaves.len(), |text| text.chars().count()) > 1
}

/// Returns whether `text` is a whole number, amount or date, and not the fragment of one.
fn is_number(text: &str) -> bool {
    let digits =
        text.trim_start_matches(['$', '€', '£', '-', '−']).trim_end_matches(['%', 'k', 'M']);
    let is_digit = |one: char| one.is_ascii_digit();
    digits.starts_with(is_digit)
        && digits.ends_with(is_digit)
        && digits.chars().all(|one| is_digit(one) || ".,:/-".contains(one))
}

fn is_on_line_of(own: &Lettering, other: &Lettering) -> bool {
    let shared = own.ink.y1.min(other.ink.y1) - own.ink.y0.max(other.ink.y0);
    own.is_parallel_to(other)
        && (own.size / other.size - 1.0).abs() <= 0.15
        && shared >= 0.7 * own.ink.height().min(other.ink.height())
}

/// Returns whether both labels show, in the same colour.
fn look_alike(measurer: &Measurer<'_>, a: &Label, b: &Label) -> Result<bool, Error> {
    let colour = measurer.main_colour(&a.item)?;
    Ok(colour.is_some() && colour == measurer.main_colour(&b.item)?)
}
