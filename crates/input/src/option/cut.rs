//! The values that choose a kind of cut. `geometry` acts on them, and parses nothing.

use std::{fmt, str::FromStr};

use super::value::{ParseOptionError, invalid};
use crate::word_option;

/// The piece count when none is asked for.
const USUAL_COUNT: u32 = 100;

/// How many pieces to cut. It parses from `500`, `4x3`, `4X3` or `4×3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// About 100, or fewer in a tiny picture.
    #[default]
    Auto,
    /// This many, or the nearest count that a grid of near-square cells has.
    Pieces(u32),
    /// Exactly this grid, however oblong its cells.
    Grid {
        /// Pieces across.
        columns: u32,
        /// Pieces down.
        rows: u32,
    },
}

impl Count {
    /// The number of pieces asked for.
    pub fn pieces(self) -> u32 {
        match self {
            Self::Auto => USUAL_COUNT,
            Self::Pieces(pieces) => pieces,
            Self::Grid { columns, rows } => columns.saturating_mul(rows),
        }
    }
}

impl FromStr for Count {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let whole = |part: &str| {
            part.trim()
                .parse()
                .map_err(|_| invalid(text, "a piece count like 100, or a grid like 4x3"))
        };
        Ok(match text.split_once(['x', 'X', '×']) {
            Some((columns, rows)) => Self::Grid { columns: whole(columns)?, rows: whole(rows)? },
            None => Self::Pieces(whole(text)?),
        })
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid { columns, rows } => write!(out, "{columns}x{rows}"),
            other => write!(out, "{}", other.pieces()),
        }
    }
}

word_option! {
    /// The shape of pieces before they get tabs.
    Cells {
        /// Rows and columns. The default.
        Grid = "grid",
        /// A honeycomb.
        Hex = "hex",
        /// Irregular cells of even size.
        Voronoi = "voronoi",
    }
}

word_option! {
    /// The style of tabs.
    Tabs {
        /// Every edge differs, as in a die-cut puzzle. The default.
        Organic = "organic",
        /// A round tab at one third or two thirds of a straight edge.
        Classic = "classic",
        /// Straight edges.
        None = "none",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_a_number_or_a_grid() {
        assert_eq!("500".parse(), Ok(Count::Pieces(500)));
        for text in ["4x3", "4X3", " 4 × 3 "] {
            assert_eq!(text.parse(), Ok(Count::Grid { columns: 4, rows: 3 }));
        }
        for text in ["", "4x", "4x3x2", "-4", "1.5"] {
            assert!(text.parse::<Count>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_huge_grid_does_not_wrap_around() {
        assert_eq!(Count::Grid { columns: 1 << 16, rows: 1 << 16 }.pieces(), u32::MAX);
    }

    #[test]
    fn words_ignore_case_and_an_error_lists_them() {
        assert_eq!(" HEX ".parse(), Ok(Cells::Hex));
        let error = "round".parse::<Tabs>().unwrap_err();
        assert_eq!(error.to_string(), "\"round\" is not one of: organic, classic, none");
    }
}
