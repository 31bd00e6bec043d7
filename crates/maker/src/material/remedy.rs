//! Finding the least change of options with which a cut holds.
//!
//! Whether a cut holds cannot be predicted, so each candidate is really cut. The search takes steps
//! of growing length until a candidate works, and then bisects between that one and the last that
//! failed. Only round numbers are tried.

use jigsvg_geometry::{Count, number};
use jigsvg_input::ErrorKind;
use jigsvg_input::option::{Length, SheetSize};

use super::{aspect, rounded};
use crate::{Error, Options};

/// The widest size that is suggested, in millimetres, unless the given size is near it already.
const WIDEST: f64 = 10_000.0;

/// The ratio of a working and a failing value at which the search stops. Above `MANY_PIECES` each
/// cut takes seconds, so the search stops sooner.
const PRECISIONS: (f64, f64) = (1.02, 1.12);
const MANY_PIECES: u32 = 1500;

/// The search for options that differ from `options` in one value, and with which `holds` returns
/// `true`. `pixels` is the size of the picture.
pub struct Remedies<'a> {
    /// The options with which the cut does not hold.
    pub options: &'a Options,
    /// The width and height of the picture that is cut.
    pub pixels: (u32, u32),
    /// Returns whether the cut holds with the given options.
    pub holds: &'a dyn Fn(&Options) -> bool,
}

impl Remedies<'_> {
    /// Returns the error for a cut that does not hold at `size`, for the reason `cause`.
    pub(crate) fn refusal(&self, size: &SheetSize, cause: &str) -> Error {
        let (mut remedies, mut suggestions) = (Vec::new(), Vec::new());
        if let Some(size) = self.smallest_size(size) {
            remedies.push(format!("make the size {size}"));
            suggestions.push(("size", size.to_string()));
        }
        if let Some(count) = self.largest_count() {
            remedies.push(format!("cut {count} pieces"));
            let name = if matches!(count, Count::Grid { .. }) { "grid" } else { "pieces" };
            suggestions.push((name, count.to_string()));
        }
        if let Some(neck) = (suggestions.is_empty() || self.options.shapes.is_some())
            .then(|| self.widest_neck(size))
            .flatten()
        {
            remedies.push(format!("allow a least neck of {neck} mm"));
            suggestions.push(("least-neck", neck.to_string()));
        }
        if remedies.is_empty() {
            remedies.push(
                "no size helps, so use a stouter shape there, or cut without a size".to_owned(),
            );
        }
        let material = self.options.material(size, self.pixels);
        let [neck, kerf] = [material.least_neck, material.kerf].map(|length| number(length, 3));
        let message = format!(
            "the cut would not hold at {size}, with a least neck of {neck} mm after a kerf of {kerf} mm: {cause}; {}",
            remedies.join(", or ")
        );
        Error::new(ErrorKind::TooManyPieces, message).suggesting(suggestions)
    }

    /// Returns the smallest size above `size` at which the cut holds.
    pub fn smallest_size(&self, size: &SheetSize) -> Option<SheetSize> {
        let with_width = |width| SheetSize {
            width,
            height: size.height.map(|_| rounded(width / aspect(self.pixels))),
            ..*size
        };
        let widest = (WIDEST / size.unit.1).max(4.0 * size.width).min(9e5);
        let options = |width| self.options.clone().size(with_width(width));
        self.search(size.width, widest, round_number, options).map(with_width)
    }

    fn largest_count(&self) -> Option<Count> {
        let given = self.options.count;
        let (from, with): (u32, &dyn Fn(f64) -> Count) = match given {
            _ if self.options.shapes.is_some() => return None,
            Count::Grid { columns, rows } => (columns.max(rows), &move |longer| {
                let scaled = |count| {
                    ((f64::from(count) * longer / f64::from(columns.max(rows))).round() as u32)
                        .max(1)
                };
                Count::Grid { columns: scaled(columns), rows: scaled(rows) }
            }),
            _ => (given.pieces(), &|pieces| Count::Pieces(pieces as u32)),
        };
        let options = |count| self.options.clone().count(with(count));
        let round = |count| round_number(count).round();
        (from > 2).then(|| self.search(from.into(), 2.0, round, options))?.map(with)
    }

    /// Returns the widest least neck with which the cut holds at `size`.
    pub fn widest_neck(&self, size: &SheetSize) -> Option<Length> {
        let given = self.options.material(size, self.pixels).least_neck;
        let options = |neck| self.options.clone().size(*size).least_neck(neck);
        (given > 0.01).then(|| self.search(given, 0.01, round_number, options))?.map(Length)
    }

    /// Returns the value nearest to `failing`, on the way to `furthest`, with whose `options` the
    /// cut holds. `round` gives the values that may be tried.
    fn search(
        &self,
        mut failing: f64,
        furthest: f64,
        round: fn(f64) -> f64,
        options: impl Fn(f64) -> Options,
    ) -> Option<f64> {
        let holds = |value| (self.holds)(&options(value));
        let mut step: f64 = 1.3;
        let mut working = loop {
            let next = if furthest > failing {
                (failing * step).min(furthest)
            } else {
                (failing / step).max(furthest)
            };
            if round(next) != failing && holds(round(next)) {
                break round(next);
            }
            if next == furthest {
                return None;
            }
            (failing, step) = (round(next), (step * step).min(2.5));
        };
        let precision =
            if self.options.count.pieces() > MANY_PIECES { PRECISIONS.1 } else { PRECISIONS.0 };
        loop {
            let middle = round((failing * working).sqrt());
            if middle == failing
                || middle == working
                || (failing / working).max(working / failing) < precision
            {
                return Some(working);
            }
            *if holds(middle) { &mut working } else { &mut failing } = middle;
        }
    }
}

/// Rounds `value` to two significant digits and a half, as in 315 or 12.5.
fn round_number(value: f64) -> f64 {
    let scale = libm::pow(10.0, 2.0 - libm::log10(value).floor());
    let rounded = (value * scale / 5.0).round() * 5.0 / scale;
    (rounded * 1e6).round() / 1e6
}

#[test]
fn the_search_finds_the_nearest_round_size_and_count() {
    let size: SheetSize = "100x50mm".parse().unwrap();
    let holds = |options: &Options| {
        options.size.is_some_and(|size| size.width >= 2.07 * f64::from(options.count.pieces()))
    };
    let options = Options::default().pieces(200).size(size);
    let error =
        Remedies { options: &options, pixels: (200, 100), holds: &holds }.refusal(&size, "why");
    assert_eq!(
        error.suggestions(),
        [("size", "415x208mm".to_owned()), ("pieces", "48".to_owned())]
    );
    let error =
        Remedies { options: &options, pixels: (200, 100), holds: &|_| false }.refusal(&size, "why");
    assert!(error.suggestions().is_empty() && error.message().contains("why; no size helps"));
}
