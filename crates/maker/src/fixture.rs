//! Opaque pictures for this crate's tests.

use jigsvg_geometry::Random;
use jigsvg_render::Picture;

/// Returns an opaque picture whose pixel at (x, y) is `colour(x, y)`.
pub(crate) fn picture(width: u32, height: u32, colour: impl Fn(u32, u32) -> [u8; 3]) -> Picture {
    let pixel = |index| {
        let [red, green, blue] = colour(index % width, index / width);
        [red, green, blue, 255]
    };
    Picture::from_rgba(width, height, (0..width * height).flat_map(pixel).collect()).unwrap()
}

/// Returns an opaque picture in which each pixel has a random colour.
pub(crate) fn noise(width: u32, height: u32) -> Picture {
    picture(width, height, random_colour)
}

/// Returns a picture that counts as flat artwork, in which each 8 px square has one random colour.
pub(crate) fn blocks(width: u32, height: u32) -> Picture {
    picture(width, height, |x, y| random_colour(x / 8, y / 8))
}

fn random_colour(x: u32, y: u32) -> [u8; 3] {
    let [red, green, blue, ..] =
        Random::new(u64::from(y) << 32 | u64::from(x)).bits().to_le_bytes();
    [red, green, blue]
}
