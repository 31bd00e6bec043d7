//! The option types that choose a kind of cut. They are parsed here, so that `geometry`, which uses
//! them, needs no parsing code.

use std::{fmt, str::FromStr};

use super::value::{ParseOptionError, invalid};
use crate::word_option;

/// The default number of pieces in a puzzle.
const DEFAULT_COUNT: u32 = 100;

/// The number of pieces to cut, as a total or as a grid. It parses from `500`, `4x3`, `4X3` or
/// `4×3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// Cut about 100 pieces, or fewer if the picture is tiny.
    #[default]
    Auto,
    /// Cut this many pieces, or the nearest count that a grid of near-square cells allows.
    Pieces(u32),
    /// Cut exactly this grid of pieces, even if its cells are far from square.
    Grid {
        /// The number of pieces across the picture.
        columns: u32,
        /// The number of pieces down the picture.
        rows: u32,
    },
}

impl Count {
    /// Returns the requested number of pieces. The actual cut may have a different number.
    pub fn pieces(self) -> u32 {
        match self {
            Self::Auto => DEFAULT_COUNT,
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
    /// The basic shape of a puzzle's pieces, before tabs are added.
    Cells {
        /// Pieces are rectangles in rows and columns. This is the default.
        Grid = "grid",
        /// Pieces are hexagons, arranged as a honeycomb.
        Hex = "hex",
        /// Pieces are irregular Voronoi cells of similar size.
        Voronoi = "voronoi",
        /// Pieces follow the picture's strong colour boundaries, and are a grid elsewhere.
        Picture = "picture",
    }
}

word_option! {
    /// The style of the tabs by which pieces interlock.
    Tabs {
        /// Every edge and tab has a different shape, as in a die-cut puzzle. This is the default.
        Organic = "organic",
        /// Each edge is straight, with a round tab one third or two thirds of the way along it.
        Classic = "classic",
        /// Pieces have straight edges and no tabs.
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
