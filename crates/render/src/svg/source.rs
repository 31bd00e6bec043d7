use std::path::Path;

use jigsvg_input::{file, text};

use crate::file::unknown_format;
use crate::{Error, Limits, OpenOptions, Picture, Svg, Undrawn};

/// An opened picture file: either decoded pixels, or an SVG that can be rendered at any size.
#[derive(Debug)]
#[non_exhaustive]
pub enum Source {
    /// The decoded pixels of a JPEG, PNG, HEIC, AVIF, WebP, GIF, BMP or TIFF file.
    Picture(Picture),
    /// A parsed SVG or SVGZ file.
    Svg(Box<Svg>),
}

impl Source {
    /// Reads a raster picture or an SVG from `path`. The format is detected from the file's
    /// content.
    ///
    /// # Errors
    ///
    /// [`Read`](crate::ErrorKind::Read) if the file cannot be read, and
    /// [`Limit`](crate::ErrorKind::Limit) if the file is too large. Otherwise the same errors as
    /// [`Source::from_bytes`].
    pub fn open(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::from_bytes(file::read(path, &options.limits)?, &options.beside(path))
            .map_err(|error| error.in_file(path))
    }

    /// Decodes a raster picture, or parses an SVG, from the bytes of a file.
    ///
    /// # Errors
    ///
    /// The same errors as [`Picture::decode`] for a raster picture, and as [`Svg::parse`] for an
    /// SVG. [`UnsupportedFormat`](crate::ErrorKind::UnsupportedFormat) if the file is neither.
    pub fn from_bytes(file: Vec<u8>, options: &OpenOptions) -> Result<Self, Error> {
        if Picture::is_raster(&file) {
            return Picture::decode(&file, &options.limits).map(Self::Picture);
        }
        Svg::from_markup(file, options).map(Self::from)
    }

    /// Decodes a raster picture or parses an SVG, and also returns a record of the file's content
    /// that is not drawn, for comparing files.
    ///
    /// # Errors
    ///
    /// The same errors as [`Source::from_bytes`].
    pub fn with_undrawn(file: Vec<u8>, options: &OpenOptions) -> Result<(Self, Undrawn), Error> {
        if Picture::is_raster(&file) {
            let picture = Picture::decode(&file, &options.limits)?;
            return Ok((picture.into(), Undrawn::of_picture(&file, &options.limits)));
        }
        let svg = Svg::from_markup(file, options)?;
        let undrawn = svg.undrawn().clone();
        Ok((svg.into(), undrawn))
    }

    /// Returns the intrinsic width and height of the picture or SVG, in pixels.
    pub fn size(&self) -> (f64, f64) {
        match self {
            Self::Picture(picture) => (picture.width().into(), picture.height().into()),
            Self::Svg(svg) => svg.size(),
        }
    }

    /// Returns the picture stretched to `width` × `height` pixels. An SVG is rendered at that size,
    /// and so stays sharp.
    ///
    /// # Errors
    ///
    /// The same errors as [`Picture::fit`] for a raster picture. For an SVG, the same errors as
    /// [`Svg::render_sized`], under the limits that the SVG was opened with.
    pub fn to_picture(&self, width: u32, height: u32, limits: &Limits) -> Result<Picture, Error> {
        match self {
            Self::Picture(picture) => {
                picture.clone().fit(width, height, crate::Fit::Stretch, limits)
            }
            Self::Svg(svg) => svg.render_sized(width, height),
        }
    }

    /// Returns the pixels at the intrinsic size, rendering the source if it is an SVG.
    ///
    /// # Errors
    ///
    /// The same errors as [`Svg::render`] for an SVG. A raster picture never fails.
    pub fn into_picture(self) -> Result<Picture, Error> {
        match self {
            Self::Picture(picture) => Ok(picture),
            Self::Svg(svg) => svg.render(1.0),
        }
    }
}

impl Svg {
    /// Parses the bytes of an SVG, an SVGZ or an HTML page.
    fn from_markup(file: Vec<u8>, options: &OpenOptions) -> Result<Self, Error> {
        let decoded = text::decode_markup(&file, &options.limits)?.ok_or_else(unknown_format)?;
        drop(file);
        let mut svg = Self::parse(decoded.text, options)?;
        svg.notes.add_malformed(decoded.malformed);
        svg.check_strict()
    }

    /// Reads an SVG or SVGZ file, which may link to pictures in its own folder.
    ///
    /// # Errors
    ///
    /// [`Corrupt`](crate::ErrorKind::Corrupt) if the file is a raster picture. Otherwise the same
    /// errors as [`Source::open`].
    pub fn open(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self, Error> {
        match Source::open(&path, options)? {
            Source::Svg(svg) => Ok(*svg),
            _ => Err(Error::invalid_svg("the file is a raster picture").in_file(path.as_ref())),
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
