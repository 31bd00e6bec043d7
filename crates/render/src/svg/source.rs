use std::path::Path;

use jigsvg_input::{file, text};

use crate::file::unknown_format;
use crate::{Error, Limits, OpenOptions, Picture, Svg, Undrawn};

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
    ///
    /// # Errors
    ///
    /// [`Read`](crate::ErrorKind::Read) if the file cannot be read, [`Limit`](crate::ErrorKind::Limit) if it
    /// is too large, or an error of [`Source::from_bytes`].
    pub fn open(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::from_bytes(file::read(path, &options.limits)?, &options.beside(path))
            .map_err(|error| error.in_file(path))
    }

    /// Reads a file's bytes.
    ///
    /// # Errors
    ///
    /// As [`Picture::decode`] for a raster picture and [`Svg::parse`] for an SVG.
    /// [`UnsupportedFormat`](crate::ErrorKind::UnsupportedFormat) if it is neither.
    pub fn from_bytes(file: Vec<u8>, options: &OpenOptions) -> Result<Self, Error> {
        if Picture::is_raster(&file) {
            return Picture::decode(&file, &options.limits).map(Self::Picture);
        }
        let decoded = text::decode_markup(&file, &options.limits)?.ok_or_else(unknown_format)?;
        drop(file);
        let mut svg = Svg::parse(decoded.text, options)?;
        svg.notes.add_malformed(decoded.malformed);
        Ok(svg.unless_strict()?.into())
    }

    /// Reads a file's bytes, and also gives what its picture does not show, for comparing files.
    ///
    /// # Errors
    ///
    /// As [`Source::from_bytes`].
    pub fn with_undrawn(file: Vec<u8>, options: &OpenOptions) -> Result<(Self, Undrawn), Error> {
        let frames = Undrawn::of_picture(&file);
        let source = Self::from_bytes(file, options)?;
        let undrawn = if let Self::Svg(svg) = &source { svg.undrawn().clone() } else { frames };
        Ok((source, undrawn))
    }

    /// The source's own width and height in pixels.
    pub fn size(&self) -> (f64, f64) {
        match self {
            Self::Picture(picture) => (picture.width().into(), picture.height().into()),
            Self::Svg(svg) => svg.size(),
        }
    }

    /// The source's pixels, stretched to this size. An SVG is drawn at it, and so stays sharp.
    ///
    /// # Errors
    ///
    /// As [`Picture::fit`] for a raster picture. For an SVG, as [`Svg::render_sized`], under the
    /// limits that it was opened with.
    pub fn to_picture(&self, width: u32, height: u32, limits: &Limits) -> Result<Picture, Error> {
        match self {
            Self::Picture(picture) => {
                picture.clone().fit(width, height, crate::Fit::Stretch, limits)
            }
            Self::Svg(svg) => svg.render_sized(width, height),
        }
    }

    /// The source's pixels, at its own size.
    ///
    /// # Errors
    ///
    /// As [`Svg::render`] for an SVG. A raster picture never fails.
    pub fn into_picture(self) -> Result<Picture, Error> {
        match self {
            Self::Picture(picture) => Ok(picture),
            Self::Svg(svg) => svg.render(1.0),
        }
    }
}

impl Svg {
    /// Reads an SVG or SVGZ file, which may refer to pictures in its own folder.
    ///
    /// # Errors
    ///
    /// As [`Source::open`]. A raster picture gives [`Corrupt`](crate::ErrorKind::Corrupt).
    pub fn open(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self, Error> {
        match Source::open(&path, options)? {
            Source::Svg(svg) => Ok(*svg),
            _ => Err(Error::invalid_svg("it is a raster picture").in_file(path.as_ref())),
        }
    }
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
