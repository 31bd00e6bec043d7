use std::fmt;

use jigsvg_geometry::Cut;
use kurbo::Point;
use schemars::JsonSchema;
use serde::Serialize;

/// A finding names at most this many pieces in words. Its list has them all.
const MOST_NAMED: usize = 8;

/// The checks that [`verify`](crate::verify) makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[schemars(rename = "PuzzleCheck")]
pub enum Check {
    /// Ids are unique, no clip dangles, matrices are rigid, and each piece is in one connected region.
    Structure,
    /// Each clip path matches the cut, and no outline crosses itself.
    Outline,
    /// In pixels, the pieces put back in place cover the picture once.
    Coverage,
    /// Each clip is filled by its pictures, which decode, agree where they overlap and keep their colours.
    Picture,
    /// Each region shows, on the table.
    Reach,
    /// The solver finishes the puzzle, and the result is opaque inside its shape.
    Solve,
    /// The file holds nothing that a browser would show and jigsvg cannot draw.
    Drawable,
}

/// Something that is wrong with a puzzle file.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
#[schemars(rename = "PuzzleFinding")]
pub struct Finding {
    /// The check that failed.
    pub check: Check,
    /// The pieces concerned. It is empty if the finding is about the whole file.
    pub pieces: Vec<u32>,
    /// Where the fault is, in the picture's pixels.
    pub place: Option<(f64, f64)>,
    /// What is wrong.
    pub message: String,
}

impl Finding {
    pub(super) fn new(check: Check, pieces: &[u32], message: impl Into<String>) -> Self {
        Self { check, pieces: pieces.to_vec(), place: None, message: message.into() }
    }

    /// The same finding at `place`, rounded to a tenth of a pixel.
    pub(super) fn at(self, place: Point) -> Self {
        Self {
            place: Some(((place.x * 10.0).round() / 10.0, (place.y * 10.0).round() / 10.0)),
            ..self
        }
    }

    /// Gives a finding without a place the centre of its first piece.
    pub(super) fn locate(&mut self, cut: &Cut) {
        if let Some(&piece) =
            self.pieces.first().filter(|&&piece| piece < cut.piece_count() && self.place.is_none())
        {
            *self = self.clone().at(cut.bounds(piece).center());
        }
    }

    /// The check and the pieces, in words.
    pub(super) fn heading(&self) -> String {
        let check = format!("{:?}", self.check).to_lowercase();
        let named: Vec<_> = self.pieces.iter().take(MOST_NAMED).map(u32::to_string).collect();
        match self.pieces.len() {
            0 => check,
            1 => format!("{check}: piece {}", named[0]),
            count if count <= MOST_NAMED => format!("{check}: pieces {}", named.join(", ")),
            count => {
                format!("{check}: pieces {} and {} more", named.join(", "), count - MOST_NAMED)
            }
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place =
            self.place.map(|(x, y)| format!(" at ({x}, {y}) of the picture")).unwrap_or_default();
        write!(out, "{}{place}: {}", self.heading(), self.message)
    }
}
