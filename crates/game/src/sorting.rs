//! The order in which loose pieces are tidied, and wait in a tray.

use jigsvg_geometry::{Piece, Random, sort_by_rank};

use crate::Game;

/// How many bands the colour wheel is divided into.
const HUES: i32 = 12;

/// A colour whose channels differ by less than this is a grey.
const LEAST_CHROMA: i32 = 20;

impl Game {
    /// Every piece: those of the border first, and each of the two kinds by colour.
    ///
    /// `colours` has each piece's mean colour, or is empty if they are not known. Pieces that look
    /// alike are shuffled, so that the order does not give the solution away.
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

/// A colour's band of hue, and its lightness within that. Greys come last.
///
/// Every other band runs from light to dark, so that neighbouring bands meet at a like lightness.
/// Lightness is coarse, or a smooth sky would be sorted into its true order.
fn colour_rank(colour: [u8; 3]) -> (i32, i32) {
    let [red, green, blue] = colour.map(i32::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let chroma = most - least;
    // The hue of HSL, in which a full turn is six times the chroma.
    let hue = match most {
        _ if most == red => green - blue,
        _ if most == green => 2 * chroma + blue - red,
        _ => 4 * chroma + red - green,
    };
    let band = match chroma < LEAST_CHROMA {
        true => HUES,
        // Half a band is added, so that pure red lies in the middle of one.
        false => ((hue + 6 * chroma) * HUES + 3 * chroma) / (6 * chroma) % HUES,
    };
    let lightness = (most + least) / 48;
    (band, if band % 2 == 0 { lightness } else { -lightness })
}
