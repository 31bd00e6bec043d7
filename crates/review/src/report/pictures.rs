//! Encodes a change's pictures for the report page, and hashes them so that identical changes can
//! be grouped.

use jigsvg_render::{Area, Diff, Error, Limit, Limits, Picture, Tolerance};
use schemars::JsonSchema;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

/// A picture encoded as opaque base64 PNGs, one for colour and one for alpha. They are separate
/// because a browser's canvas rounds the colour of translucent pixels.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct EncodedPicture {
    /// The picture's RGB channels, as an opaque base64 PNG.
    colour: String,
    /// The picture's alpha channel, as a grey base64 PNG. An opaque picture has none.
    alpha: Option<String>,
}

impl EncodedPicture {
    pub fn new(picture: &Picture) -> Result<Self, Error> {
        let encoded = |part: fn([u8; 4]) -> [u8; 4]| {
            let mut copy = picture.clone();
            copy.pixels_mut().iter_mut().for_each(|pixel| *pixel = part(*pixel));
            copy.to_png().map(|file| base64_simd::STANDARD.encode_to_string(file))
        };
        let alpha =
            (!picture.is_opaque()).then(|| encoded(|[.., alpha]| [alpha, alpha, alpha, 255]));
        Ok(Self {
            colour: encoded(|[red, green, blue, _]| [red, green, blue, 255])?,
            alpha: alpha.transpose()?,
        })
    }
}

/// Returns a hash of the changed pixels' old and new values and their relative positions, so that
/// the same change has the same hash anywhere in a picture. Returns `None` if `areas` is empty or
/// the pictures differ in size.
pub fn signature(before: &Picture, after: &Picture, areas: &[Area]) -> Option<u64> {
    let (all, mut hash) = (areas.iter().copied().reduce(Area::union)?, Xxh3::new());
    for area in areas {
        for y in area.y..area.y + area.height as i32 {
            for x in area.x..area.x + area.width as i32 {
                let (old, new) = (before.pixel(x, y), after.pixel(x, y));
                if old != new {
                    hash.update(
                        [(x - all.x).to_le_bytes(), (y - all.y).to_le_bytes(), old, new]
                            .as_flattened(),
                    );
                }
            }
        }
    }
    // If the sizes differ, the extra pixels may be transparent, and the hash would then miss that
    // change.
    (before.area() == after.area()).then(|| hash.digest())
}

/// Returns a base64 PNG that highlights the pixels that differ between `before` and `after`.
pub fn difference(
    before: &Picture,
    after: &Picture,
    tolerance: Tolerance,
) -> Result<String, Error> {
    // The difference picture needs one byte for each pixel, and the two pictures in memory already
    // use four, so the limit can safely rise to four times their pixels.
    let most = 4 * (before.area().pixels() + after.area().pixels());
    let limits = Limits::default();
    let limits = limits.with(Limit::OutputPixels, most.max(limits.get(Limit::OutputPixels)));
    Ok(base64_simd::STANDARD.encode_to_string(Diff::png(before, after, tolerance, &limits)?))
}
