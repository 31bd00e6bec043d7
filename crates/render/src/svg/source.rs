use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use jigsvg_input::text;

use crate::file::{self, Header};
use crate::{Error, Limit, Limits, Picture, Svg, Warning};

/// What reading a picture or an SVG may use. By default, no other file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpenOptions {
    /// How large the input and the output may be.
    pub limits: Limits,
    /// Folders from which an SVG may take pictures. Relative links start from the first, and
    /// opening a file puts its own folder there.
    pub folders: Vec<PathBuf>,
    /// The bytes of a picture file, to draw in place of the linked picture. Where an SVG links to
    /// several, it stands for those that cannot be read.
    pub picture: Option<Arc<[u8]>>,
    /// The bytes of font files, to use beside the built-in DejaVu fonts.
    pub fonts: Vec<Arc<[u8]>>,
    /// Collects each linked file that is read, so that a command can refuse to overwrite it.
    #[doc(hidden)]
    pub linked: Option<Arc<Mutex<Vec<PathBuf>>>>,
}

impl OpenOptions {
    /// The same options, for an SVG at `path`.
    #[must_use]
    pub fn beside(&self, path: &Path) -> Self {
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        Self {
            folders: [folder.to_owned()].into_iter().chain(self.folders.clone()).collect(),
            ..self.clone()
        }
    }
}

/// A file that can be seen: pixels, or an SVG that can be drawn at any size.
#[derive(Debug)]
#[non_exhaustive]
pub enum Source {
    /// JPEG, PNG, WebP, GIF, BMP or TIFF.
    Picture(Picture),
    /// SVG or SVGZ.
    Svg(Box<Svg>),
}

impl Source {
    /// Reads a file. Its content decides the format.
    pub fn open(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::from_bytes(file::read(path, &options.limits)?, &options.beside(path))
            .map_err(|error| error.in_file(path))
    }

    /// Reads a file's bytes.
    pub fn from_bytes(file: Vec<u8>, options: &OpenOptions) -> Result<Self, Error> {
        match Header::format(&file) {
            Err(Error::UnknownFormat) => {
                // A stray byte in a comment is no reason to refuse a picture.
                let (text, warning) = match text::decode(&xml_bytes(file, &options.limits)?) {
                    Ok(text) => (text, None),
                    Err(error) => (error.lossy, Some(Warning::Encoding(error.encoding))),
                };
                let mut svg = Svg::parse(text, options)?;
                svg.warnings.extend(warning);
                Ok(svg.into())
            }
            _ => Picture::decode(&file, &options.limits).map(Self::Picture),
        }
    }

    /// Its own width and height in pixels.
    pub fn size(&self) -> (f64, f64) {
        match self {
            Self::Picture(picture) => (picture.width().into(), picture.height().into()),
            Self::Svg(svg) => svg.size(),
        }
    }

    /// Its pixels, stretched to this size. An SVG is drawn at that size, so it stays sharp.
    pub fn to_picture(&self, width: u32, height: u32, limits: &Limits) -> Result<Picture, Error> {
        match self {
            Self::Picture(picture) => {
                picture.clone().fit(width, height, crate::Fit::Stretch, limits)
            }
            Self::Svg(svg) => svg.render_sized(width, height),
        }
    }

    /// Its pixels, at its own size.
    pub fn into_picture(self) -> Result<Picture, Error> {
        match self {
            Self::Picture(picture) => Ok(picture),
            Self::Svg(svg) => svg.render(1.0),
        }
    }

    /// The text of an XML file, which may be gzipped and in any encoding that it declares.
    #[doc(hidden)]
    pub fn text(file: Vec<u8>, limits: &Limits) -> Result<String, Error> {
        text::decode(&xml_bytes(file, limits)?).map_err(|error| Error::Encoding(error.to_string()))
    }
}

/// The bytes of a file that starts as XML does, inflated if it is gzipped.
fn xml_bytes(mut file: Vec<u8>, limits: &Limits) -> Result<Vec<u8>, Error> {
    if file.starts_with(&[0x1f, 0x8b]) {
        let inflating = || {
            flate2::read::MultiGzDecoder::new(&file[..])
                .take(limits.get(Limit::InflatedBytes).saturating_add(1))
        };
        let broken = |error: io::Error| Error::Corrupt(error.to_string());
        // Counting first means that a bomb is refused without being held.
        limits.check(
            Limit::InflatedBytes,
            io::copy(&mut inflating(), &mut io::sink()).map_err(broken)?,
        )?;
        let mut inflated = Vec::new();
        inflating().read_to_end(&mut inflated).map_err(broken)?;
        file = inflated;
    }
    let first = file.iter().find(|byte| {
        !byte.is_ascii_whitespace() && !matches!(byte, 0 | 0xbb | 0xbf | 0xef | 0xfe | 0xff)
    });
    if first == Some(&b'<') { Ok(file) } else { Err(Error::UnknownFormat) }
}

impl From<Picture> for Source {
    fn from(picture: Picture) -> Self {
        Self::Picture(picture)
    }
}

impl From<Svg> for Source {
    fn from(svg: Svg) -> Self {
        Self::Svg(Box::new(svg))
    }
}
