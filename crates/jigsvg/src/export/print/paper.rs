//! The paper of a home printer.

use kurbo::Size;

use crate::export::size::MILLIMETRE;
use crate::{Error, Puzzle, SheetSize};

/// What is left free at each edge, since home printers cannot print there.
const MARGIN: f64 = 10.0;

/// A size that was fitted to the paper may be over by a rounding error.
const SLACK: f64 = 1e-6;

jigsvg_input::word_option! {
    /// The paper of a sheet for scissors. It is turned to suit the puzzle.
    Paper {
        /// 210 × 297 mm.
        A4 = "a4",
        /// 8.5 × 11 in.
        Letter = "letter",
    }
}

impl Paper {
    /// The largest size at which `puzzle` fits, with 10 mm free at each edge.
    pub fn fit(self, puzzle: &Puzzle) -> SheetSize {
        let picture = puzzle.document.game.cut().picture().size();
        let room = room_on(self.turned_like(picture));
        let width = room.width.min(room.height * picture.width / picture.height);
        SheetSize { width, height: None, unit: MILLIMETRE }
    }

    /// The page for a puzzle with these sides, if it fits.
    pub(super) fn page_for(self, puzzle: Size) -> Result<Size, Error> {
        let page = self.turned_like(puzzle);
        let room = room_on(page);
        if puzzle.width > room.width + SLACK || puzzle.height > room.height + SLACK {
            return Err(Error::invalid(format!(
                "{:.1}x{:.1}mm does not fit {self} paper; give a size within {}x{}mm",
                puzzle.width,
                puzzle.height,
                room.width.floor(),
                room.height.floor()
            )));
        }
        Ok(page)
    }

    fn turned_like(self, puzzle: Size) -> Size {
        let (short, long) = match self {
            Self::A4 => (210.0, 297.0),
            Self::Letter => (215.9, 279.4),
        };
        if puzzle.width > puzzle.height { Size::new(long, short) } else { Size::new(short, long) }
    }
}

fn room_on(page: Size) -> Size {
    page.to_rect().inset(-MARGIN).size()
}
