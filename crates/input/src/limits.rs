use std::{fmt, str::FromStr};

/// Something that a hostile or mistaken input could make enormous.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// Pixels in a picture that is read: 268,435,456, which is 16,384 squared.
    Pixels,
    /// Pixels in a picture that is made, or in the layers that are alive at one time for it: 268,435,456.
    OutputPixels,
    /// Bytes in a file: 512 MiB.
    FileBytes,
    /// Bytes that gzip or XML entities expand to: 128 MiB.
    InflatedBytes,
    /// Levels of nested elements: 200.
    Depth,
    /// Elements, counting each again wherever it is used, and each character of text: 1,000,000.
    Elements,
    /// Pieces in a puzzle: 50,000.
    Pieces,
    /// Dashes in one stroke: 1,000,000.
    Dashes,
    /// Steps of drawing, as estimated beforehand: 8,000,000,000. A step is about a nanosecond.
    Work,
}

/// Each limit's name, what it counts, and its default, in the order of [`Limit`].
const TABLE: [(Limit, &str, &str, u64); 9] = [
    (Limit::Pixels, "pixels", "pixels", 1 << 28),
    (Limit::OutputPixels, "output-pixels", "pixels in the output and its layers", 1 << 28),
    (Limit::FileBytes, "file-bytes", "bytes", 512 << 20),
    (Limit::InflatedBytes, "inflated-bytes", "bytes when inflated", 128 << 20),
    (Limit::Depth, "depth", "levels of nesting", 200),
    (Limit::Elements, "elements", "elements when expanded", 1_000_000),
    (Limit::Pieces, "pieces", "pieces", 50_000),
    (Limit::Dashes, "dashes", "dashes in one stroke", 1_000_000),
    (Limit::Work, "work", "steps of drawing", 8_000_000_000),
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

/// A value for each [`Limit`]. Input is measured against them before memory is taken for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits([u64; TABLE.len()]);

impl Default for Limits {
    fn default() -> Self {
        Self(TABLE.map(|row| row.3))
    }
}

impl Limits {
    /// The same limits, with one changed.
    #[must_use]
    pub fn with(mut self, limit: Limit, most: u64) -> Self {
        self.0[limit as usize] = most;
        self
    }

    /// The largest amount that `limit` allows.
    pub fn get(&self, limit: Limit) -> u64 {
        self.0[limit as usize]
    }

    /// Checks an `amount` against one limit.
    ///
    /// # Errors
    ///
    /// If `amount` is more than `limit` allows. An amount equal to the limit passes.
    pub fn check(&self, limit: Limit, amount: u64) -> Result<(), LimitError> {
        let most = self.get(limit);
        if amount <= most { Ok(()) } else { Err(LimitError { limit, amount, most }) }
    }
}

/// An input that is past one of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it needs more than the limit of {} {}; use less, or raise the {limit} limit", grouped(*most), TABLE[*limit as usize].2)]
#[non_exhaustive]
pub struct LimitError {
    /// Which limit.
    pub limit: Limit,
    /// How much had been counted when counting stopped.
    pub amount: u64,
    /// How much is allowed.
    pub most: u64,
}

/// A number with commas between its thousands.
fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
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
            "it needs more than the limit of 1,002,030 bytes; use less, or raise the file-bytes limit"
        );
        assert_eq!(limits.get(Limit::Pixels), 16_384 * 16_384);
    }
}
