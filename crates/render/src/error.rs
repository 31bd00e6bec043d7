use std::path::{Path, PathBuf};

use jigsvg_input::LimitError;

/// Why pixels cannot be read, made or measured. Each message names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    InFile { path: PathBuf, cause: Box<Error> },
    #[error("cannot read it ({0}); check its name and permissions")]
    Read(std::io::Error),
    #[error("cannot write it ({0}); check the folder, its permissions and the free space")]
    Write(std::io::Error),
    #[error(transparent)]
    Limit(#[from] LimitError),
    #[error("it is not a picture that jigsvg reads; use JPEG, PNG, WebP, GIF, BMP, TIFF or SVG")]
    UnknownFormat,
    #[error(
        "it is {0}, which jigsvg does not read; convert it first, with `magick INPUT output.png`"
    )]
    UnsupportedFormat(&'static str),
    #[error("the picture is truncated or corrupt ({0}); get a whole copy, or save it again")]
    Corrupt(String),
    #[error("it is not valid SVG ({0}); correct it, or save it again")]
    Svg(String),
    #[error("the picture {href:?} cannot be drawn: {cause}")]
    Href { href: String, cause: String },
    #[error("a font file holds no font; use TrueType or OpenType")]
    Font,
    #[error("no element matches {0}")]
    NoElement(String),
    #[error(
        "the mask has no transparency, so in alpha mode it would do nothing; use --mode luminance"
    )]
    OpaqueMask,
    #[error(
        "a sprite's position, size, angle, scale or transform is not finite; use ordinary numbers"
    )]
    NotFinite,
    #[error("{0}")]
    Size(String),
}

impl Error {
    /// The same error, naming the file that it is about.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        match self {
            named @ Self::InFile { .. } => named,
            cause => Self::InFile { path: path.to_owned(), cause: Box::new(cause) },
        }
    }
}
