//! Bleed: the picture carried on past its border, so that a cut that is slightly off shows no white.

use std::collections::VecDeque;

use crate::{Error, Limits, Picture};

/// `picture` made opaque, with `across` pixels of its mirror image at the left and the right, and
/// `down` pixels of it above and below.
pub(super) fn extend(
    mut picture: Picture,
    across: u32,
    down: u32,
    limits: &Limits,
) -> Result<Picture, Error> {
    fill_gaps(&mut picture);
    let (width, height) = (picture.width(), picture.height());
    let mut extended = Picture::blank(width + 2 * across, height + 2 * down, limits)?;
    let columns: Vec<_> = mirrored(width, across).collect();
    let rows = extended.pixels_mut().chunks_mut(columns.len());
    for (row, y) in rows.zip(mirrored(height, down)) {
        let source = &picture.pixels()[y * width as usize..];
        row.iter_mut().zip(&columns).for_each(|(pixel, &x)| *pixel = source[x]);
    }
    Ok(extended)
}

/// Along one side, the pixel that shows at each place, from `added` before the start to as many
/// after the end.
fn mirrored(length: u32, added: u32) -> impl Iterator<Item = usize> {
    let (length, added) = (i64::from(length), i64::from(added));
    (-added..length + added).map(move |place| {
        let folded = place.rem_euclid(2 * length);
        folded.min(2 * length - 1 - folded) as usize
    })
}

/// Gives each transparent pixel the colour of the nearest opaque one. A shaped puzzle has no tiles
/// far outside its shape, but its bleed can reach there.
///
/// This is a breadth-first search from all the opaque pixels at once.
fn fill_gaps(picture: &mut Picture) {
    if picture.is_opaque() {
        return;
    }
    let width = picture.width() as usize;
    let pixels = picture.pixels_mut();
    let count = pixels.len();
    let neighbours = |index: usize| {
        let left = (!index.is_multiple_of(width)).then(|| index - 1);
        let right = Some(index + 1).filter(|right| !right.is_multiple_of(width));
        let below = Some(index + width).filter(|&below| below < count);
        [left, right, index.checked_sub(width), below].into_iter().flatten()
    };
    let is_beside_gap = |&index: &usize| {
        pixels[index][3] == 255 && neighbours(index).any(|other| pixels[other][3] < 255)
    };
    let mut frontier: VecDeque<_> = (0..count).filter(is_beside_gap).collect();
    while let Some(index) = frontier.pop_front() {
        for other in neighbours(index) {
            if pixels[other][3] < 255 {
                pixels[other] = pixels[index];
                frontier.push_back(other);
            }
        }
    }
    // With no opaque pixel to start from, as in a damaged puzzle, the gaps are still there.
    pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_is_mirrored_as_often_as_the_bleed_needs() {
        assert_eq!(mirrored(3, 2).collect::<Vec<_>>(), [1, 0, 0, 1, 2, 2, 1]);
        assert_eq!(mirrored(2, 3).collect::<Vec<_>>(), [1, 1, 0, 0, 1, 1, 0, 0]);
    }

    #[test]
    fn a_gap_takes_the_nearest_colour() {
        let (red, blue, gap) = ([255, 0, 0, 255], [0, 0, 255, 255], [0; 4]);
        let mut picture = Picture::from_rgba(4, 1, [red, gap, gap, blue].concat()).unwrap();
        fill_gaps(&mut picture);
        assert_eq!(picture.pixels(), [red, red, blue, blue]);
    }
}
