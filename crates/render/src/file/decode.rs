//! Decodes raster pictures. Every raster file that jigsvg reads goes through this module.
//!
//! The header is read first, so that a picture that exceeds the pixel limit is refused before its
//! pixels are allocated. Then the pixels are decoded, converted to sRGB, and rotated upright.

use image::metadata::Orientation;
use image::{ImageFormat, RgbaImage, imageops};

use super::header::{Format, Header, unknown_format, unsupported};
use super::{generic, jpeg, png, tiff};
use crate::{Error, Limit, Limits, Picture};

impl Header {
    /// Detects the picture format from the first bytes of `file`. Fails for an unsupported format.
    pub fn format(file: &[u8]) -> Result<Format, Error> {
        if let Some(name) = heif_format(file) {
            return Err(unsupported(name));
        }
        use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
        image::guess_format(file)
            .ok()
            .filter(|format| [Bmp, Gif, Jpeg, Png, Tiff, WebP].contains(format))
            .or(tiff::is_big(file).then_some(Tiff))
            .ok_or_else(unknown_format)
    }

    pub fn read(file: &[u8]) -> Result<Self, Error> {
        match Self::format(file)? {
            Format::Jpeg => jpeg::header(file).map_err(|error| jpeg::refine_error(error, file)),
            Format::Png => png::header(file),
            Format::Tiff => tiff::header(file),
            format => generic::header(file, format),
        }
    }

    /// Returns whether `file` is a JPEG or PNG that a simple decoder shows as a browser would. A
    /// simple decoder ignores orientation, colour profiles, truncation and APNG frames.
    #[cfg(feature = "svg")]
    pub fn is_plain_jpeg_or_png(&self, file: &[u8]) -> bool {
        let is_plain = self.orientation == Orientation::NoTransforms && self.profile.is_none();
        match self.format {
            Format::Jpeg => is_plain && jigsvg_input::jpeg::has_end_marker(file),
            Format::Png => is_plain && png::shows_default_image(file),
            _ => false,
        }
    }
}

/// Returns "AVIF" or "HEIC" if `file` is in that format, and otherwise `None`. The two formats
/// share the HEIF container, whose first box lists the file's brands (format identifiers).
pub(super) fn heif_format(file: &[u8]) -> Option<&'static str> {
    let brands = file.get(8..file.len().min(64)).filter(|_| &file[4..8] == b"ftyp")?;
    let has = |names: &[&[u8]]| brands.chunks(4).any(|brand| names.contains(&brand));
    let is_heic = has(&[b"heic", b"heix", b"hevc", b"mif1", b"msf1"]);
    if has(&[b"avif", b"avis"]) { Some("AVIF") } else { is_heic.then_some("HEIC") }
}

pub(super) fn decode(file: &[u8], limits: &Limits) -> Result<Picture, Error> {
    let header = Header::read(file)?;
    limits.check(Limit::Pixels, header.pixels)?;
    if header.pixels == 0 {
        return Err(Error::corrupt("the file has no pixels"));
    }
    let mut picture = match header.format {
        Format::Jpeg => {
            jpeg::decode(file, &header).map_err(|error| jpeg::refine_error(error, file))
        }
        Format::Png => png::decode(file),
        Format::Tiff => tiff::decode(file, &header),
        format => generic::decode(file, format),
    }?;
    if let Some(profile) = &header.profile {
        profile.convert(&mut picture);
    }
    upright(picture, header.orientation)
}

/// Rotates and flips `picture` according to an EXIF orientation.
///
/// `DynamicImage` has a method for this, but the generic functions used here are compiled for speed
/// with this crate, while the `image` crate is compiled for size.
fn upright(picture: Picture, orientation: Orientation) -> Result<Picture, Error> {
    use Orientation::*;
    let Picture { width, height, rgba } = picture;
    let mut image = RgbaImage::from_raw(width, height, rgba).unwrap_or_default();
    match orientation {
        Rotate90 | Rotate90FlipH => image = imageops::rotate90(&image),
        Rotate270 | Rotate270FlipH => image = imageops::rotate270(&image),
        Rotate180 => imageops::rotate180_in_place(&mut image),
        FlipVertical => imageops::flip_vertical_in_place(&mut image),
        NoTransforms | FlipHorizontal => {}
    }
    if matches!(orientation, FlipHorizontal | Rotate90FlipH | Rotate270FlipH) {
        imageops::flip_horizontal_in_place(&mut image);
    }
    Picture::from_rgba(image.width(), image.height(), image.into_raw())
}
