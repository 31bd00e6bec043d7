use std::{fmt, str::FromStr};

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

/// Text that is not a value of the option it was given for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct ParseOptionError {
    text: String,
    expected: String,
}

impl ParseOptionError {
    #[doc(hidden)]
    pub fn new(text: &str, expected: &str) -> Self {
        Self { text: text.to_owned(), expected: expected.to_owned() }
    }
}

/// Declares an option that is one of a few words, with the first as its default.
#[doc(hidden)]
#[macro_export]
macro_rules! word_option {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl Default for $name {
            fn default() -> Self {
                [$(Self::$variant),+][0]
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, out: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                out.write_str(match self { $(Self::$variant => $word,)+ })
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::ParseOptionError;

            fn from_str(text: &str) -> ::std::result::Result<Self, Self::Err> {
                match text.trim().to_ascii_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)+
                    _ => Err(Self::Err::new(text, &format!("one of: {}", [$($word),+].join(", ")))),
                }
            }
        }
    };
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

/// Why a picture cannot be cut as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum CutError {
    #[error("a puzzle cannot have 0 pieces; ask for 1 or more")]
    NoPieces,
    #[error(
        "{asked} pieces are too many for a {width}×{height} px picture; ask for at most {most}, or use a larger picture"
    )]
    TooManyPieces { asked: u64, width: u32, height: u32, most: u32 },
    #[error(
        "that grid has too many pieces for a {width}×{height} px picture; ask for at most {columns}x{rows}, or use a larger picture"
    )]
    GridTooFine { columns: u32, rows: u32, width: u32, height: u32 },
    #[error("the {name} is {value}; it must be from {least} to {most}")]
    OutOfRange { name: &'static str, value: f64, least: f64, most: f64 },
    #[error("the picture is over 4 million pixels long; shrink it")]
    PictureTooLong,
    #[error(
        "the mask is transparent all over, so it leaves no puzzle; use one with an opaque shape"
    )]
    EmptyShape,
    #[error(
        "the mask has {0} separate parts, which could never be joined; connect them, or use one part"
    )]
    SeparateParts(usize),
    #[error(
        "no layout of that many pieces fits this shape; try another piece count, or a simpler mask"
    )]
    NoLayout,
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid { columns, rows } => write!(out, "{columns}x{rows}"),
            other => write!(out, "{}", other.pieces()),
        }
    }
}
