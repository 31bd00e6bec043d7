//! Detects a picture file's format from its first bytes.

use image::ImageFormat;

use crate::{Error, ErrorKind};

/// A raster picture format that jigsvg recognises.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Jpeg,
    Png,
    Tiff,
    /// The container that HEIC and AVIF share.
    Heif,
    /// BMP, GIF or WebP, which the `image` crate decodes with no special handling.
    Generic(ImageFormat),
    /// A camera's sensor data, which is recognised only so that the error can name the format.
    CameraRaw,
}

/// The signatures of camera raw formats, each with its offset in the file. Most other raw formats
/// start as an ordinary TIFF does, and are recognised by their tags.
const RAW_SIGNATURES: [(usize, &[u8]); 11] = [
    (4, b"ftypcrx "),        // Canon CR3
    (8, b"CR\x02\0"),        // Canon CR2
    (6, b"HEAPCCDR"),        // Canon CRW
    (0, b"FUJIFILMCCD-RAW"), // Fujifilm RAF
    (0, b"\0MRM"),           // Minolta MRW
    (0, b"IIRO"),            // Olympus ORF
    (0, b"IIRS"),            // Olympus ORF
    (0, b"MMOR"),            // Olympus ORF
    (0, b"IIU\0"),           // Panasonic RW2
    (8, b"IIIICwaR"),        // Phase One IIQ
    (0, b"FOVb"),            // Sigma X3F
];

/// The brands (format identifiers) that mark an ISO base media file as a picture and not a video.
const HEIF_BRANDS: [&[u8]; 7] = [b"heic", b"heix", b"hevc", b"avif", b"avis", b"mif1", b"msf1"];

impl Format {
    /// Returns the format of `file`, or `None` if the file is in no known raster format.
    pub fn of(file: &[u8]) -> Option<Self> {
        use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
        let has = |&(at, signature): &(usize, &[u8])| {
            file.get(at..).is_some_and(|rest| rest.starts_with(signature))
        };
        match image::guess_format(file) {
            Ok(Jpeg) => Some(Self::Jpeg),
            Ok(Png) => Some(Self::Png),
            Ok(format @ (Bmp | Gif | WebP)) => Some(Self::Generic(format)),
            _ if RAW_SIGNATURES.iter().any(has) => Some(Self::CameraRaw),
            Ok(Tiff) => Some(Self::Tiff),
            _ if is_big_tiff(file) => Some(Self::Tiff),
            _ if has(&(4, b"ftyp")) => {
                let mut brands = file[8..file.len().min(64)].chunks(4);
                brands.any(|brand| HEIF_BRANDS.contains(&brand)).then_some(Self::Heif)
            }
            _ => None,
        }
    }
}

/// Returns whether `file` is a BigTIFF, the variant of TIFF with 64-bit offsets.
pub(super) fn is_big_tiff(file: &[u8]) -> bool {
    file.starts_with(b"II+\0") || file.starts_with(b"MM\0+")
}

/// Returns the error for a file that is in no known picture format.
pub(crate) fn unknown_format() -> Error {
    let formats = "JPEG, PNG, HEIC, AVIF, WebP, GIF, BMP, TIFF or SVG";
    let message = format!("the file is not a picture that jigsvg reads; use {formats}");
    Error::new(ErrorKind::UnsupportedFormat, message)
}

/// Returns the error for a valid picture that jigsvg cannot decode. `kind` completes the sentence
/// "the file is…".
pub(super) fn unsupported(kind: impl std::fmt::Display) -> Error {
    let remedy = "convert it first, with `magick INPUT output.png`";
    let message = format!("the file is {kind}, which jigsvg does not read; {remedy}");
    Error::new(ErrorKind::UnsupportedFormat, message)
}

/// Returns the error for a camera raw file. The only finished picture in such a file is a preview.
pub(super) fn camera_raw() -> Error {
    let remedy = "export it as JPEG from a photo app, or run `darktable-cli INPUT output.jpg`";
    let message = format!("the file is camera raw, which jigsvg does not develop; {remedy}");
    Error::new(ErrorKind::UnsupportedFormat, message)
}
