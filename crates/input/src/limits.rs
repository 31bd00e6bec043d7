use std::{fmt, str::FromStr};

/// A resource that is limited because hostile or mistaken input could make it enormous.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The limit on pixels in an input picture. The default is 268,435,456, which is 16,384
    /// squared.
    Pixels,
    /// The limit on pixels in an output picture, or in all the layers held at one time to draw it.
    /// The default is 268,435,456.
    OutputPixels,
    /// The limit on bytes in an input file. The default is 512 MiB.
    FileBytes,
    /// The limit on the bytes that gzip data, XML entities or compressed fonts expand to. The
    /// default is 128 MiB.
    InflatedBytes,
    /// The limit on the nesting depth of elements. The default is 200.
    Depth,
    /// The limit on elements, where each reuse of an element and each character of text counts as
    /// one more. The default is 1,000,000.
    Elements,
    /// The limit on pieces in a puzzle. The default is 50,000.
    Pieces,
    /// The limit on dashes in one stroke. The default is 1,000,000.
    Dashes,
    /// The limit on the work of computing styles and of drawing, in steps of about a nanosecond.
    /// The default is 8,000,000,000.
    Work,
}

/// Each limit with its name, the words for what it counts, and its default value, in the order of
/// [`Limit`]'s variants.
const TABLE: [(Limit, &str, &str, u64); 9] = [
    (Limit::Pixels, "pixels", "pixels", 1 << 28),
    (Limit::OutputPixels, "output-pixels", "pixels in the output and its layers", 1 << 28),
    (Limit::FileBytes, "file-bytes", "bytes", 512 << 20),
    (Limit::InflatedBytes, "inflated-bytes", "bytes when inflated", 128 << 20),
    (Limit::Depth, "depth", "levels of nesting", 200),
    (Limit::Elements, "elements", "elements when expanded", 1_000_000),
    (Limit::Pieces, "pieces", "pieces", 50_000),
    (Limit::Dashes, "dashes", "dashes in one stroke", 1_000_000),
    (Limit::Work, "work", "steps of styling or drawing", 8_000_000_000),
];

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(TABLE[*self as usize].1)
    }
}

impl FromStr for Limit {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let unknown = || format!("{name:?} is not one of: {}", TABLE.map(|row| row.1).join(", "));
        TABLE.iter().find(|row| row.1 == name).map(|row| row.0).ok_or_else(unknown)
    }
}

/// The maximum allowed for each [`Limit`]. Input is checked against these before memory is
/// allocated for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits([u64; TABLE.len()]);

impl Default for Limits {
    fn default() -> Self {
        Self(TABLE.map(|row| row.3))
    }
}

impl Limits {
    /// Returns these limits with the maximum for `limit` set to `most`.
    #[must_use]
    pub fn with(mut self, limit: Limit, most: u64) -> Self {
        self.0[limit as usize] = most;
        self
    }

    /// Returns the largest amount that `limit` allows.
    pub fn get(&self, limit: Limit) -> u64 {
        self.0[limit as usize]
    }

    /// Checks an `amount` against one limit.
    ///
    /// # Errors
    ///
    /// Fails if `amount` is more than `limit` allows. An amount equal to the limit passes.
    pub fn check(&self, limit: Limit, amount: u64) -> Result<(), LimitError> {
        let most = self.get(limit);
        if amount <= most { Ok(()) } else { Err(LimitError { limit, amount, most }) }
    }

    /// Returns the error for input that exceeds `limit` by an unknown amount.
    #[doc(hidden)]
    pub fn exceeded(&self, limit: Limit) -> LimitError {
        let most = self.get(limit);
        LimitError { limit, amount: most.saturating_add(1), most }
    }
}

/// The error for input that exceeds one of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the input needs more than the limit of {} {}; use less, or raise the {limit} limit", with_commas(*most), TABLE[*limit as usize].2)]
#[non_exhaustive]
pub struct LimitError {
    /// The limit that was exceeded.
    pub limit: Limit,
    /// The amount that had been counted when the limit was found to be exceeded. The full amount
    /// may be larger.
    pub amount: u64,
    /// The largest amount that the limit allows.
    pub most: u64,
}

/// Formats a number with commas as thousands separators.
fn with_commas(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_enum() {
        for (index, (limit, name, ..)) in TABLE.into_iter().enumerate() {
            assert_eq!(limit as usize, index);
            assert_eq!(name.parse(), Ok(limit));
        }
    }

    #[test]
    fn a_limit_allows_its_own_value_and_names_itself_past_that() {
        let limits = Limits::default().with(Limit::FileBytes, 1_002_030);
        assert_eq!(limits.check(Limit::FileBytes, 1_002_030), Ok(()));
        assert_eq!(
            limits.check(Limit::FileBytes, 1_002_031).unwrap_err().to_string(),
            "the input needs more than the limit of 1,002,030 bytes; use less, or raise the file-bytes limit"
        );
        assert_eq!(limits.get(Limit::Pixels), 16_384 * 16_384);
    }
}
