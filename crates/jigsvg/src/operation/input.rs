//! A file that an operation reads.

use std::io;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser, ValueParserFactory};
use jigsvg_input::file;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Error, Limits, OpenOptions, Result};

/// A file to read. In messages, a file that is in memory goes by its `name`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(with = "String", inline, extend("format" = "input"), description = "")]
#[non_exhaustive]
pub enum Input {
    /// A file on disk. An SVG may take pictures and fonts from the file's folder.
    Path(PathBuf),
    /// The bytes of a file.
    Bytes {
        /// The name to use in messages.
        name: String,
        /// The file's content.
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    /// The text of an SVG, a page, a style sheet or JSON.
    Text {
        /// The name to use in messages.
        name: String,
        /// The file's content.
        text: String,
    },
    /// The process's standard input.
    #[serde(skip)]
    Stdin,
}

impl Input {
    /// Creates an [`Input::Path`].
    pub fn path(path: impl Into<PathBuf>) -> Self {
        Self::Path(path.into())
    }

    /// Creates an [`Input::Bytes`].
    pub fn bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self::Bytes { name: name.to_owned(), bytes: bytes.into() }
    }

    /// Creates an [`Input::Text`].
    pub fn text(name: &str, text: impl Into<String>) -> Self {
        Self::Text { name: name.to_owned(), text: text.into() }
    }

    pub(super) fn of_argument(path: PathBuf) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::Path(path) }
    }

    /// The input's name in messages.
    pub(crate) fn name(&self) -> &Path {
        match self {
            Self::Path(path) => path,
            Self::Bytes { name, .. } | Self::Text { name, .. } => Path::new(name),
            Self::Stdin => Path::new("standard input"),
        }
    }

    pub(crate) fn as_path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    pub(crate) fn as_folder(&self) -> Option<&Path> {
        self.as_path().filter(|path| path.is_dir())
    }

    /// Returns a function that adds the input's name to an error.
    pub(crate) fn blame(&self) -> impl Fn(Error) -> Error {
        |error| error.in_file(self.name())
    }

    /// Returns `options` with the input file's folder added to the folders that are searched for
    /// linked files. An input that is not on disk leaves `options` unchanged.
    pub(crate) fn beside(&self, options: &OpenOptions) -> OpenOptions {
        self.as_path().map_or_else(|| options.clone(), |path| options.beside(path))
    }

    pub(super) fn read(&self, limits: &Limits) -> Result<Vec<u8>> {
        let bytes = match self {
            Self::Path(path) => file::read(path, limits),
            Self::Bytes { bytes, .. } => file::read_all(&bytes[..], limits),
            // The byte-order mark overrules any other encoding that the text declares.
            Self::Text { text, .. } => {
                file::read_all(io::Read::chain("\u{feff}".as_bytes(), text.as_bytes()), limits)
            }
            Self::Stdin => file::read_all(io::stdin().lock(), limits),
        };
        bytes.map_err(self.blame())
    }
}

/// An empty file, so that a request can be built with `..Default::default()`.
impl Default for Input {
    fn default() -> Self {
        Self::bytes("the input", [])
    }
}

/// On the command line, `-` is standard input.
impl ValueParserFactory for Input {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        PathBufValueParser::new().map(Self::of_argument).into()
    }
}
