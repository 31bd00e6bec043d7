/// Why a picture cannot be cut as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum CutError {
    #[error("a puzzle cannot have 0 pieces; ask for 1 or more")]
    NoPieces,
    #[error(
        "{asked} pieces are too many for a {width}×{height} px picture; ask for at most {most}, or use a larger picture or max-size"
    )]
    TooManyPieces { asked: u64, width: u32, height: u32, most: u32 },
    #[error(
        "that grid has too many pieces for a {width}×{height} px picture; ask for at most {columns}x{rows}, or use a larger picture or max-size"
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
