use std::fmt;

use jigsvg_geometry::{Cut, Flaw};
use kurbo::Point;
use schemars::JsonSchema;
use serde::Serialize;

/// The maximum number of pieces that a finding's heading lists. The finding's `pieces` field has
/// them all.
const MAX_LISTED: usize = 8;

/// A check that [`verify`](crate::verify) makes on a puzzle file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[schemars(rename = "PuzzleCheck")]
pub enum Check {
    /// Checks that ids are unique, clip references resolve, transforms are rigid, and each piece is
    /// in one connected region.
    Structure,
    /// Checks that each clip path matches the cut, and that no outline crosses itself.
    Outline,
    /// Checks that the pieces, at their solved positions, cover each pixel of the picture exactly
    /// once.
    Coverage,
    /// Checks that each region's images fill its clip path, decode, match where they overlap, and
    /// are drawn in their true colours.
    Picture,
    /// Checks that each region is visible and lies on the table, where a player can reach it.
    Reach,
    /// Checks that the solver can finish the puzzle, and that the result is opaque inside its
    /// shape.
    Solve,
    /// Checks that the file contains nothing that a browser would show but jigsvg cannot draw.
    Drawable,
    /// Checks, at a real size, that no part of a piece is narrower than the least neck after the
    /// kerf.
    Neck,
    /// Checks, at a real size, that tabs hold despite the kerf, that two tabs hold each ordinary
    /// piece, and that the puzzle does not fall into parts.
    Lock,
    /// Checks, at a real size, that no tab fits a wrong socket, and that no two pieces can swap
    /// places.
    Unique,
}

impl fmt::Display for Check {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// A problem that verification found in a puzzle file.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
#[schemars(rename = "PuzzleFinding")]
pub struct Finding {
    /// The check that failed.
    pub check: Check,
    /// The numbers of the pieces that have the problem. It is empty if the finding is about the
    /// whole file.
    pub pieces: Vec<u32>,
    /// The (x, y) position of the problem in the picture's pixels, if it has one.
    pub place: Option<(f64, f64)>,
    /// A description of the problem, for people.
    pub message: String,
    /// The measurements behind a finding about the material, which a report draws.
    #[serde(skip)]
    pub(super) flaw: Option<Flaw>,
}

impl Finding {
    pub(super) fn new(check: Check, pieces: &[u32], message: impl Into<String>) -> Self {
        Self { check, pieces: pieces.to_vec(), place: None, message: message.into(), flaw: None }
    }

    /// Returns this finding with its position set to `place`, rounded to a tenth of a pixel.
    pub(super) fn at(self, place: Point) -> Self {
        Self {
            place: Some(((place.x * 10.0).round() / 10.0, (place.y * 10.0).round() / 10.0)),
            ..self
        }
    }

    /// Sets the finding's position to the centre of its first piece, unless it has a position
    /// already.
    pub(super) fn locate(&mut self, cut: &Cut) {
        if let Some(&piece) =
            self.pieces.first().filter(|&&piece| piece < cut.piece_count() && self.place.is_none())
        {
            *self = self.clone().at(cut.bounds(piece).center());
        }
    }

    /// Returns the finding's heading, which names the check and the pieces, as in "outline: piece
    /// 3".
    pub(crate) fn heading(&self) -> String {
        let check = self.check.to_string();
        let named: Vec<_> = self.pieces.iter().take(MAX_LISTED).map(u32::to_string).collect();
        match self.pieces.len() {
            0 => check,
            1 => format!("{check}: piece {}", named[0]),
            count if count <= MAX_LISTED => format!("{check}: pieces {}", named.join(", ")),
            count => {
                format!("{check}: pieces {} and {} more", named.join(", "), count - MAX_LISTED)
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
