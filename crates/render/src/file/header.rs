use image::ImageFormat;
use image::metadata::Orientation;

use super::profile::Profile;
use crate::{Error, ErrorKind};

pub(crate) type Format = ImageFormat;

/// What a file says before its pixels.
pub(crate) struct Header {
    pub format: Format,
    /// The width times the height.
    pub pixels: u64,
    pub orientation: Orientation,
    pub profile: Option<Profile>,
}

/// The error for a file that is in no known picture format.
pub(crate) fn unknown_format() -> Error {
    let formats = "JPEG, PNG, WebP, GIF, BMP, TIFF or SVG";
    let message = format!("it is not a picture that jigsvg reads; use {formats}");
    Error::new(ErrorKind::UnsupportedFormat, message)
}

/// The error for a picture format that jigsvg recognises and cannot decode.
pub(super) fn unsupported(format: &str) -> Error {
    let remedy = "convert it first, with `magick INPUT output.png`";
    let message = format!("it is {format}, which jigsvg does not read; {remedy}");
    Error::new(ErrorKind::UnsupportedFormat, message)
}
