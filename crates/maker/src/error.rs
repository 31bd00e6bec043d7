use jigsvg_geometry::{CutError, FigureError, ShapeError};
use jigsvg_input::LimitError;
use jigsvg_input::option::ParseOptionError;

/// Why a puzzle cannot be made as asked.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum Error {
    #[error(transparent)]
    Option(#[from] ParseOptionError),
    #[error(transparent)]
    Cut(#[from] CutError),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Figure(#[from] FigureError),
    #[error(transparent)]
    Document(#[from] jigsvg_document::Error),
    #[error(transparent)]
    Picture(#[from] jigsvg_render::Error),
    #[error("the picture has no pixels; use one of at least 1×1")]
    NoPixels,
}

impl From<LimitError> for Error {
    fn from(error: LimitError) -> Self {
        Self::Picture(error.into())
    }
}
