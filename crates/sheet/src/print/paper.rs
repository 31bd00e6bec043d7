//! The paper sizes of home printers, and how a puzzle is fitted to them.

use jigsvg_geometry::Cut;
use jigsvg_input::Error;
use jigsvg_input::option::{MILLIMETRE, SheetSize};
use kurbo::Size;

/// The blank margin at each edge of the paper, in millimetres, since home printers cannot print
/// there.
const MARGIN: f64 = 10.0;

/// The tolerance, in millimetres, when checking that a puzzle fits the paper. A size that was
/// fitted to the paper may exceed it by a rounding error.
const TOLERANCE: f64 = 1e-6;

jigsvg_input::word_option! {
    /// The paper size of a print to cut with scissors. Portrait or landscape is chosen to suit the
    /// puzzle.
    Paper {
        /// A4 paper, which is 210 × 297 mm.
        A4 = "a4",
        /// US Letter paper, which is 8.5 × 11 in.
        Letter = "letter",
    }
}

impl Paper {
    /// Returns the largest physical size at which `puzzle` fits on this paper, with a 10 mm margin
    /// at each edge.
    pub fn fit(self, puzzle: &impl AsRef<Cut>) -> SheetSize {
        let picture = puzzle.as_ref().picture().size();
        let room = printable_size(self.oriented_like(picture));
        let width = room.width.min(room.height * picture.width / picture.height);
        SheetSize { width, height: None, unit: MILLIMETRE }
    }

    /// Returns this paper's size in millimetres, oriented to match a puzzle whose size is `puzzle`.
    /// Fails if the puzzle does not fit within the margins.
    pub(super) fn page_for(self, puzzle: Size) -> Result<Size, Error> {
        let page = self.oriented_like(puzzle);
        let room = printable_size(page);
        if puzzle.width > room.width + TOLERANCE || puzzle.height > room.height + TOLERANCE {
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

    fn oriented_like(self, puzzle: Size) -> Size {
        let (short, long) = match self {
            Self::A4 => (210.0, 297.0),
            Self::Letter => (215.9, 279.4),
        };
        if puzzle.width > puzzle.height { Size::new(long, short) } else { Size::new(short, long) }
    }
}

fn printable_size(page: Size) -> Size {
    page.to_rect().inset(-MARGIN).size()
}
