use image::ImageFormat;
use image::metadata::Orientation;

use super::profile::Profile;
use crate::{Error, ErrorKind};

pub(crate) type Format = ImageFormat;

/// The metadata of a raster picture file, which can be read without decoding the pixels.
pub(crate) struct Header {
    pub format: Format,
    /// The number of pixels in the picture: its width times its height.
    pub pixels: u64,
    pub orientation: Orientation,
    pub profile: Option<Profile>,
}

/// Returns the error for a file that is in no known picture format.
pub(crate) fn unknown_format() -> Error {
    let formats = "JPEG, PNG, WebP, GIF, BMP, TIFF or SVG";
    let message = format!("the file is not a picture that jigsvg reads; use {formats}");
    Error::new(ErrorKind::UnsupportedFormat, message)
}

/// Returns the error for a picture format that jigsvg recognises but cannot decode.
pub(super) fn unsupported(format: &str) -> Error {
    let remedy = "convert it first, with `magick INPUT output.png`";
    let message = format!("the file is {format}, which jigsvg does not read; {remedy}");
    Error::new(ErrorKind::UnsupportedFormat, message)
}
