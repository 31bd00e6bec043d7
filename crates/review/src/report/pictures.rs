//! Encoding a change's pictures for the page, and hashing them to group identical changes.

use jigsvg_render::{Area, Diff, Error, Limit, Limits, Picture, Tolerance};
use schemars::JsonSchema;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

/// A picture as two opaque PNGs in base64. Colour and alpha are separate because a browser's canvas
/// rounds the colour of translucent pixels.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct EncodedPicture {
    colour: String,
    /// Absent if the picture is opaque.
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

/// A hash of the changed pixels, before and after, which is the same wherever they lie together.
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
    // Pixels that are only in one picture may be transparent, and so add nothing.
    (before.area() == after.area()).then(|| hash.digest())
}

/// The picture of the changed pixels, as a PNG in base64.
pub fn difference(
    before: &Picture,
    after: &Picture,
    tolerance: Tolerance,
) -> Result<String, Error> {
    // It takes a byte for each pixel where the two that are held already take four.
    let most = 4 * (before.area().pixels() + after.area().pixels());
    let limits = Limits::default();
    let limits = limits.with(Limit::OutputPixels, most.max(limits.get(Limit::OutputPixels)));
    Ok(base64_simd::STANDARD.encode_to_string(Diff::png(before, after, tolerance, &limits)?))
}
