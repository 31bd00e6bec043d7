/// The reason why a picture cannot be cut with the given settings.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum CutError {
    #[error("a puzzle cannot have 0 pieces; ask for 1 or more")]
    NoPieces,
    #[error(
        "too many pieces: {asked} do not fit a {width}×{height} px picture; ask for at most {most}, or use a larger picture or maximum size"
    )]
    TooManyPieces { asked: u64, width: u32, height: u32, most: u32 },
    #[error(
        "too many pieces: that grid does not fit a {width}×{height} px picture; ask for at most {columns}x{rows}, or use a larger picture or maximum size"
    )]
    GridTooFine { columns: u32, rows: u32, width: u32, height: u32 },
    #[error("the picture is over 4 million pixels long; shrink it")]
    PictureTooLong,
    #[error(
        "no layout of that many pieces fits this shape; try another piece count, or a simpler mask"
    )]
    NoLayout,
    #[error(
        "{pieces} pieces leave no room for {figures} {}; ask for about {} pieces, for fewer figures, or for another seed",
        if *figures == 1 { "figure" } else { "figures" },
        (10 * (*figures as u64 + 1)).max(u64::from(*pieces) * 5 / 4)
    )]
    TooManyFigures { figures: usize, pieces: u32 },
    /// `placements` are those at fault, numbered through the kept areas and then the motifs.
    #[error("{message}")]
    Misplaced { message: String, fault: PlacementFault, placements: Vec<usize> },
    #[error("{0} finds no room in the puzzle; shorten it, or give it a position and a width")]
    NoPlace(String),
    #[error("{0} lies outside the shapes, wholly or in part; move it, or make it smaller")]
    OutsideShapes(String),
    #[error("{pieces} pieces are too few for {placed} placed letters, figures and kept areas; ask for at least {}", 3 * placed)]
    TooFewPieces { pieces: u32, placed: u32 },
    #[error(
        "what is placed and kept leaves no room for {0} pieces; make it smaller, or ask for fewer pieces"
    )]
    NoRoom(u32),
    #[error("the shapes make {}, and a puzzle needs at least two; choose more or larger shapes", if *.0 == 1 { "one piece" } else { "no pieces" })]
    TooFewShapes(usize),
    /// The cut would not hold in its material, for this cause. The caller adds the remedy.
    #[error("{0}")]
    TooWeak(String),
}

/// The reason why a figure, a word or a kept area cannot lie where it is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlacementFault {
    /// The placement lies outside the puzzle, wholly or in part.
    Outside,
    /// No piece fits between the placement and the puzzle's border.
    NearBorder,
    /// Two placements overlap.
    Overlap,
    /// No piece fits between two placements.
    NearOther,
    /// The placement is too small to be cut.
    TooSmall,
}

impl From<CutError> for jigsvg_input::Error {
    fn from(error: CutError) -> Self {
        match error {
            CutError::TooManyPieces { .. } | CutError::GridTooFine { .. } => {
                Self::new(jigsvg_input::ErrorKind::TooManyPieces, error)
            }
            _ => Self::invalid(error),
        }
    }
}
