//! Replaces the HEIC and AVIF decoders in a build without the feature `heif`.

use super::format::unsupported;
use super::header::Header;
use crate::{Error, Limits, Picture};

const LEFT_OUT: &str = "HEIC or AVIF, in a build without the feature `heif`";

pub(super) fn header(_: &[u8], _: &Limits) -> Result<Header, Error> {
    Err(unsupported(LEFT_OUT))
}

pub(super) fn decode(_: &[u8], _: &Limits) -> Result<Picture, Error> {
    Err(unsupported(LEFT_OUT))
}

#[cfg(feature = "svg")]
pub(super) fn has_several_pictures(_: &[u8], _: &Limits) -> bool {
    false
}
