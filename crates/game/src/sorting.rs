//! The order in which unjoined pieces are tidied into rows and listed in the tray.

use jigsvg_geometry::{Piece, Random, sort_by_rank};

use crate::Game;

/// The number of hue bands into which the colour wheel is divided when pieces are sorted by colour.
const HUES: i32 = 12;

/// The minimum difference between a colour's highest and lowest channel, out of 255, for it to be
/// sorted by hue and not as a grey.
const MIN_CHROMA: i32 = 20;

impl Game {
    /// Returns every piece in sorted order: border pieces before inner pieces, and each of those
    /// groups by colour.
    ///
    /// `colours` has each piece's mean RGB colour, or is empty if the colours are unknown. Pieces
    /// that look alike are shuffled, so that the order does not reveal the solution.
    pub fn sorted_pieces(&self, colours: &[[u8; 3]]) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = (0..self.cut.piece_count()).collect();
        Random::new(0).shuffle(&mut pieces);
        sort_by_rank(&mut pieces, |piece| {
            let (band, lightness) =
                colours.get(piece as usize).copied().map_or((0, 0), colour_rank);
            [(!self.cut.is_on_border(piece)).into(), band.into(), lightness.into()]
        });
        pieces
    }
}

/// Returns the sort key of an RGB colour: its hue band, and its lightness within that band. Greys
/// sort last.
///
/// Alternate bands run from light to dark, so that adjacent bands meet at a similar lightness.
/// Lightness is quantised coarsely, because otherwise a smooth sky would be sorted into its solved
/// order.
fn colour_rank(colour: [u8; 3]) -> (i32, i32) {
    let [red, green, blue] = colour.map(i32::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let chroma = most - least;
    // The HSL hue, scaled so that the full colour wheel is six times the chroma.
    let hue = match most {
        _ if most == red => green - blue,
        _ if most == green => 2 * chroma + blue - red,
        _ => 4 * chroma + red - green,
    };
    let band = match chroma < MIN_CHROMA {
        true => HUES,
        // Add half a band, so that pure red lies in the middle of a band.
        false => ((hue + 6 * chroma) * HUES + 3 * chroma) / (6 * chroma) % HUES,
    };
    let lightness = (most + least) / 48;
    (band, if band % 2 == 0 { lightness } else { -lightness })
}
