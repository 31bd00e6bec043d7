//! Each piece as a vector outline of its own, to cut apart from the others or to extrude.

use std::path::Path;

use jigsvg_input::file;
use kurbo::{Affine, BezPath, Shape};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::VERSION;
use super::folder::PieceFiles;
use super::offset::{Corners, offset};
use super::paths::{self, Layer, Pen};
use super::size::MILLIMETRE;
use crate::{CutLines, Error};

/// The attribute that holds an outline's version, and tells it from other SVG files.
const VERSION_ATTRIBUTE: &str = "data-jigsvg-outline";

/// In millimetres. No cutter takes more, so a larger kerf is a slip of the unit.
const WIDEST_KERF: f64 = 10.0;

const FILES: PieceFiles = PieceFiles {
    list: "outlines.json",
    ending: "svg",
    check_file: |path, entry| {
        file::check_ours(path, |old| {
            entry.is_some() && jigsvg_input::text::decode(old).text.contains(VERSION_ATTRIBUTE)
        })
    },
};

impl CutLines {
    /// Writes an SVG in millimetres for each piece, and `outlines.json`, into `folder`.
    ///
    /// `kerf` is the width that the cutter burns away, in millimetres. Each outline lies half of it
    /// outside its piece, which then comes out at its true size. A negative kerf leaves that gap
    /// between neighbours. The files replace those of an earlier export.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::InvalidValue`](crate::ErrorKind::InvalidValue) if the kerf is beyond 10 mm
    ///   either way, or leaves a piece in parts.
    /// - [`ErrorKind::Write`](crate::ErrorKind::Write) if a file cannot be written, or if any other
    ///   file has one of the names. That file stays.
    pub fn save_outlines(&self, folder: impl AsRef<Path>, kerf: f64) -> Result<(), Error> {
        if !(-WIDEST_KERF..=WIDEST_KERF).contains(&kerf) {
            return Err(Error::invalid(format!(
                "a kerf of {kerf} mm is out of range; give one from -{WIDEST_KERF} to {WIDEST_KERF} mm"
            )));
        }
        let count = self.cut.piece_count();
        // Gathered in order first, so that the error is always about the same piece.
        let outlines: Vec<_> =
            (0..count).into_par_iter().map(|piece| self.outline(piece, kerf)).collect();
        let outlines = outlines.into_iter().collect::<Result<Vec<_>, _>>()?;

        let entries: Vec<_> =
            (0..).zip(&outlines).map(|(piece, outline)| self.entry(piece, outline)).collect();
        let (width, height) = self.size();
        let list = json!({
            "version": VERSION,
            "unit": MILLIMETRE.0,
            "width": rounded(width),
            "height": rounded(height),
            "kerf": kerf,
            "pieces": entries,
        });
        FILES.save(folder.as_ref(), count, &list, |piece| Ok(to_svg(&outlines[piece as usize])))
    }

    /// Checks, without writing, that [`Self::save_outlines`] would replace only an earlier export.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Write`](crate::ErrorKind::Write) if another file in `folder` has one of the names.
    pub fn check_outlines_folder(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        FILES.check(folder.as_ref(), self.cut.piece_count()).map(drop)
    }

    fn outline(&self, piece: u32, kerf: f64) -> Result<BezPath, Error> {
        let exact = self.scale(MILLIMETRE) * self.cut.piece_outline(piece).path();
        match <[_; 1]>::try_from(offset(&exact, kerf / 2.0, Corners::Round)) {
            Ok([outline]) => Ok(outline),
            Err(_) => Err(Error::invalid(format!(
                "a kerf of {kerf} mm does not leave piece {piece} in one part; give one nearer to 0, or a larger size"
            ))),
        }
    }

    fn entry(&self, piece: u32, outline: &BezPath) -> Value {
        let place = outline.bounding_box();
        json!({
            "piece": piece,
            "file": FILES.name(piece),
            "x": rounded(place.x0),
            "y": rounded(place.y0),
            "width": rounded(place.width()),
            "height": rounded(place.height()),
            "neighbours": self.cut.neighbours(piece),
        })
    }
}

/// A file that is just as large as the outline.
fn to_svg(outline: &BezPath) -> Vec<u8> {
    let place = outline.bounding_box();
    let path = Affine::translate(-place.origin().to_vec2()) * outline;
    let layer = Layer { name: "outline", colour: Pen::Red, paths: vec![path] };
    let file = paths::to_svg(&[layer], place.size(), MILLIMETRE).set(VERSION_ATTRIBUTE, VERSION);
    format!("{file}\n").into_bytes()
}

/// To the four places that the SVG has.
fn rounded(length: f64) -> f64 {
    (length * 1e4).round() / 1e4
}
