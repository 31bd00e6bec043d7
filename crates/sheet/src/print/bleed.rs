//! Adds bleed to a print: the picture is extended past its border, so that a slightly misaligned
//! cut shows no white.

use jigsvg_input::{Error, Limits};
use jigsvg_render::Picture;

/// Returns `picture` extended by mirroring, with `across` more pixels at both the left and the
/// right, and `down` more pixels at both the top and the bottom.
pub(super) fn extend(
    picture: &Picture,
    across: u32,
    down: u32,
    limits: &Limits,
) -> Result<Picture, Error> {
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

/// Returns the source index of each pixel in a row or column of `length` pixels that is extended by
/// `added` mirrored pixels at each end.
fn mirrored(length: u32, added: u32) -> impl Iterator<Item = usize> {
    let (length, added) = (i64::from(length), i64::from(added));
    (-added..length + added).map(move |place| {
        let folded = place.rem_euclid(2 * length);
        folded.min(2 * length - 1 - folded) as usize
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_is_mirrored_as_often_as_the_bleed_needs() {
        assert_eq!(mirrored(3, 2).collect::<Vec<_>>(), [1, 0, 0, 1, 2, 2, 1]);
        assert_eq!(mirrored(2, 3).collect::<Vec<_>>(), [1, 1, 0, 0, 1, 1, 0, 0]);
    }
}
