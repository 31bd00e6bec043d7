use image::ImageFormat;
use image::metadata::Orientation;

use super::profile::Profile;

pub(crate) type Format = ImageFormat;

/// What a file says before its pixels.
pub(crate) struct Header {
    pub format: Format,
    /// The width times the height.
    pub pixels: u64,
    pub orientation: Orientation,
    pub profile: Option<Profile>,
}
