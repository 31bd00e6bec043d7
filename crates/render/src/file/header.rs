//! The facts about a picture file that can be read without decoding its pixels.

use image::metadata::Orientation;

use super::format::{Format, camera_raw, unknown_format};
use super::profile::Profile;
use super::resolution::Resolution;
use super::{generic, heif, jpeg, png, tiff};
use crate::{Error, Limits};

/// The metadata of a raster picture file.
pub(crate) struct Header {
    pub format: Format,
    /// The number of pixels in the picture: its width times its height.
    pub pixels: u64,
    pub orientation: Orientation,
    pub profile: Option<Profile>,
    pub(super) resolution: Option<Resolution>,
}

impl Header {
    /// Creates the header of an upright sRGB picture with square pixels.
    pub(super) fn new(format: Format, (width, height): (u32, u32)) -> Self {
        let pixels = u64::from(width) * u64::from(height);
        let orientation = Orientation::NoTransforms;
        Self { format, pixels, orientation, profile: None, resolution: None }
    }

    pub fn read(file: &[u8], limits: &Limits) -> Result<Self, Error> {
        match Format::of(file).ok_or_else(unknown_format)? {
            Format::Jpeg => jpeg::header(file).map_err(|error| jpeg::refine_error(error, file)),
            Format::Png => png::header(file),
            Format::Tiff => tiff::header(file, limits),
            Format::Heif => heif::header(file, limits),
            Format::Generic(format) => generic::header(file, format, limits),
            Format::CameraRaw => Err(camera_raw()),
        }
    }

    /// Returns whether `file` is a JPEG or PNG that a simple decoder shows as a browser would. A
    /// simple decoder ignores orientation, colour profiles, truncation and APNG frames.
    #[cfg(feature = "svg")]
    pub fn is_plain_jpeg_or_png(&self, file: &[u8]) -> bool {
        let is_plain = self.orientation == Orientation::NoTransforms && self.profile.is_none();
        match self.format {
            Format::Jpeg => is_plain && jigsvg_input::jpeg::is_regular(file),
            Format::Png => is_plain && png::shows_default_image(file),
            _ => false,
        }
    }
}
