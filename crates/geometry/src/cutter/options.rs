use std::{fmt, str::FromStr};

use super::CutError;
use crate::{ParseOptionError, word_option};

/// How to cut a picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cutter {
    /// How many pieces.
    pub count: Count,
    /// The shape of the pieces before they get tabs.
    pub cells: Cells,
    /// The style of the tabs.
    pub tabs: Tabs,
    /// A tab's height as a fraction of a piece's side, from 0.05 to 0.4. Where it cannot fit, it shrinks.
    pub tab_size: f64,
    /// How much edges differ, from 0 to 1. Unset, it is 0.5 for organic tabs and 0 for the others.
    pub jitter: Option<f64>,
    /// Chooses one of the many cuts that fit the other options.
    pub seed: u64,
}

impl Default for Cutter {
    fn default() -> Self {
        Self {
            count: Count::Auto,
            cells: Cells::Grid,
            tabs: Tabs::Organic,
            tab_size: 0.27,
            jitter: None,
            seed: 0,
        }
    }
}

impl Cutter {
    pub(super) fn jitter(&self) -> f64 {
        self.jitter.unwrap_or(if self.tabs == Tabs::Organic { 0.5 } else { 0.0 })
    }

    pub(super) fn validate(&self) -> Result<(), CutError> {
        let within = |name, value: f64, least, most| match (least..=most).contains(&value) {
            true => Ok(()),
            false => Err(CutError::OutOfRange { name, value, least, most }),
        };
        within("tab size", self.tab_size, 0.05, 0.4)?;
        within("jitter", self.jitter(), 0.0, 1.0)?;
        if self.count.pieces() == 0 { Err(CutError::NoPieces) } else { Ok(()) }
    }
}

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
            Self::Auto => super::USUAL_COUNT,
            Self::Pieces(pieces) => pieces,
            Self::Grid { columns, rows } => columns.saturating_mul(rows),
        }
    }
}

impl FromStr for Count {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let whole = |part: &str| {
            part.trim().parse().map_err(|_| {
                ParseOptionError::new(text, "a piece count like 100, or a grid like 4x3")
            })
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
