//! Turns a decoded picture upright.

use image::metadata::Orientation;
use image::{RgbaImage, imageops};

use crate::{Error, Picture};

/// Rotates and flips `picture` according to an EXIF orientation.
///
/// `DynamicImage` has a method for this, but the generic functions used here are compiled for speed
/// with this crate, while the `image` crate is compiled for size.
pub(super) fn upright(picture: Picture, orientation: Orientation) -> Result<Picture, Error> {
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
