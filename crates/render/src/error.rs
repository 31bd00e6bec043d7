use std::path::{Path, PathBuf};

use jigsvg_input::LimitError;

/// Why pixels cannot be read, made or measured. Each message names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another error, and the file that it is about.
    #[error("{}: {cause}", path.display())]
    InFile {
        /// The file.
        path: PathBuf,
        /// The error.
        cause: Box<Error>,
    },
    /// A file cannot be read.
    #[error("cannot read it ({0}); check its name and permissions")]
    Read(std::io::Error),
    /// A file cannot be written.
    #[error("cannot write it ({0}); check the folder, its permissions and the free space")]
    Write(std::io::Error),
    /// An output whose name jigsvg chose would replace a file that jigsvg did not write.
    #[error("jigsvg did not write this file, so it stays; move it, or choose another output")]
    InTheWay,
    /// The input or the output is too large.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The file is in no format that is known.
    #[error("it is not a picture that jigsvg reads; use JPEG, PNG, WebP, GIF, BMP, TIFF or SVG")]
    UnknownFormat,
    /// The file is in this format, which is known but not read.
    #[error(
        "it is {0}, which jigsvg does not read; convert it first, with `magick INPUT output.png`"
    )]
    UnsupportedFormat(&'static str),
    /// The picture is truncated or corrupt.
    #[error("the picture is truncated or corrupt ({0}); get a whole copy, or save it again")]
    Corrupt(String),
    /// The SVG cannot be parsed or drawn.
    #[error("it is not valid SVG ({0}); correct it, or save it again")]
    Svg(String),
    /// A text file holds bytes that its encoding does not have.
    #[error("{0}")]
    Encoding(String),
    /// A picture that an SVG refers to cannot be drawn.
    #[error("the picture {href:?} cannot be drawn: {cause}")]
    Href {
        /// Its URL.
        href: String,
        /// Why.
        cause: String,
    },
    /// A font file holds no font.
    #[error("a file given as a font holds none; use TrueType, OpenType, WOFF or WOFF2")]
    Font,
    /// A setting has a value that cannot be used.
    #[error("{0}")]
    Setting(String),
    /// An SVG would be drawn otherwise than in a browser, and the options are strict.
    #[error("it would be drawn wrongly: {0}")]
    Strict(String),
    /// A selector matches nothing.
    #[error("no element matches {0}")]
    NoElement(String),
    /// A mask would hide nothing.
    #[error(
        "the mask has no transparency, so in alpha mode it would do nothing; read it in luminance mode"
    )]
    OpaqueMask,
    /// A sprite is placed by a number that is infinite or NaN.
    #[error(
        "a sprite's position, size, angle, scale or transform is not finite; use ordinary numbers"
    )]
    NotFinite,
    /// A size or a scale is impossible.
    #[error("{0}")]
    Size(String),
}

impl Error {
    /// A decoder's complaint, on one line.
    pub(crate) fn corrupt(cause: impl ToString) -> Self {
        Self::Corrupt(cause.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// The same error, naming the file that it is about.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        match self {
            named @ Self::InFile { .. } => named,
            cause => Self::InFile { path: path.to_owned(), cause: Box::new(cause) },
        }
    }

    /// The error inside any [`Error::InFile`], whose variant tells its kind.
    pub fn without_file(&self) -> &Self {
        if let Self::InFile { cause, .. } = self { cause.without_file() } else { self }
    }
}

impl From<jigsvg_input::Error> for Error {
    fn from(error: jigsvg_input::Error) -> Self {
        use jigsvg_input::Error as Input;
        match error {
            Input::InFile(path, cause) => Self::from(*cause).in_file(&path),
            Input::Read(cause) => Self::Read(cause),
            Input::Write(cause) => Self::Write(cause),
            Input::InTheWay => Self::InTheWay,
            Input::Limit(cause) => Self::Limit(cause),
            Input::Corrupt(cause) => Self::corrupt(cause),
            Input::Encoding(cause) => Self::Encoding(cause),
        }
    }
}

#[cfg(feature = "svg")]
impl From<jigsvg_style::Error> for Error {
    fn from(error: jigsvg_style::Error) -> Self {
        match error {
            jigsvg_style::Error::Limit(cause) => Self::Limit(cause),
            jigsvg_style::Error::Syntax(cause) => Self::Svg(cause),
            jigsvg_style::Error::Font => Self::Font,
            jigsvg_style::Error::Alias(_) => Self::Setting(error.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_keeps_the_first_file_that_names_it() {
        let error = Error::NoElement("#a".to_owned()).in_file(Path::new("inner.svg"));
        let error = error.in_file(Path::new("outer.svg"));
        assert_eq!(error.to_string(), "inner.svg: no element matches #a");
        assert!(matches!(error.without_file(), Error::NoElement(_)));
    }

    #[test]
    fn without_file_unwraps_any_number_of_files() {
        let wrap = |cause| Error::InFile { path: "a.svg".into(), cause: Box::new(cause) };
        assert!(matches!(Error::Font.without_file(), Error::Font));
        assert!(matches!(wrap(wrap(Error::Font)).without_file(), Error::Font));
    }
}
