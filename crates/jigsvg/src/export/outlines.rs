//! Exports each piece as a separate vector outline, for cutting individually or for extruding.

use std::path::Path;

use jigsvg_input::file;
use jigsvg_input::option::{Declared, MILLIMETRE};
use jigsvg_sheet::offset::{Corners, offset};
use jigsvg_sheet::paths::{self, Layer, LayerColour};
use kurbo::{Affine, BezPath, Shape};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::VERSION;
use super::folder::PieceFiles;
use crate::{CutLines, Error, Options};

/// The SVG attribute that holds an exported outline's format version, and distinguishes the file
/// from other SVGs.
const VERSION_ATTRIBUTE: &str = "data-jigsvg-outline";

const FILES: PieceFiles = PieceFiles {
    manifest: "outlines.json",
    extension: "svg",
    check_file: |path, entry| {
        file::check_ours(path, |old| {
            entry.is_some() && jigsvg_input::text::decode(old).text.contains(VERSION_ATTRIBUTE)
        })
    },
};

impl CutLines {
    /// Writes each piece's outline as an SVG in millimetres, and the manifest `outlines.json`, into
    /// `folder`.
    ///
    /// `kerf` is the width that the cutter burns away, in millimetres. Each outline is offset
    /// outwards by half the kerf, so that the piece comes out at its true size. A negative kerf
    /// leaves a gap of that width between neighbours. The files replace those of an earlier export.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::InvalidValue`](crate::ErrorKind::InvalidValue) if the kerf is outside -10 to
    ///   10 mm, or splits a piece into parts.
    /// - [`ErrorKind::Write`](crate::ErrorKind::Write) if a file cannot be written, or if an
    ///   unrelated file has the name of an output. That file is left unchanged.
    pub fn save_outlines(&self, folder: impl AsRef<Path>, kerf: f64) -> Result<(), Error> {
        let (count, outlines) = (self.cut.piece_count(), self.outlines(kerf)?);
        let entries: Vec<_> =
            (0..).zip(&outlines).map(|(piece, outline)| self.entry(piece, outline)).collect();
        let (width, height) = self.size();
        let manifest = json!({
            "version": VERSION,
            "unit": MILLIMETRE.0,
            "width": rounded(width),
            "height": rounded(height),
            "kerf": kerf,
            "pieces": entries,
        });
        FILES.save(folder.as_ref(), count, &manifest, |piece| Ok(to_svg(&outlines[piece as usize])))
    }

    /// Checks, without writing, that [`Self::save_outlines`] would replace only an earlier export.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Write`](crate::ErrorKind::Write) if an unrelated file in `folder` has the name
    /// of an output.
    pub fn check_outlines_folder(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        FILES.check(folder.as_ref(), self.cut.piece_count()).map(drop)
    }

    /// Returns each piece's outline in millimetres, offset by half of `kerf`.
    pub(super) fn outlines(&self, kerf: f64) -> Result<Vec<BezPath>, Error> {
        Options::default().kerf(kerf).check_ranges()?;
        // Collect all the results in order before looking for an error, so that the same piece is
        // always reported.
        let pieces = (0..self.cut.piece_count()).into_par_iter();
        let outlines: Vec<_> = pieces.map(|piece| self.outline(piece, kerf)).collect();
        outlines.into_iter().collect()
    }

    fn outline(&self, piece: u32, kerf: f64) -> Result<BezPath, Error> {
        let exact = self.sheet().scale(MILLIMETRE) * self.cut.piece_outline(piece).path();
        // A piece of a map has a part for each of its islands.
        let islands =
            self.cut.piece_outline(piece).split().filter(|part| part.path().area() > 0.0).count();
        match offset(&exact, kerf / 2.0, Corners::Round) {
            parts if (1..=islands).contains(&parts.len()) => {
                Ok(parts.into_iter().flatten().collect())
            }
            _ => Err(Error::invalid(format!(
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

/// Returns the bytes of an SVG file that draws `outline`, in millimetres, on a page the size of its
/// bounding box.
fn to_svg(outline: &BezPath) -> Vec<u8> {
    let place = outline.bounding_box();
    let path = Affine::translate(-place.origin().to_vec2()) * outline;
    let layer = Layer { name: "outline", colour: LayerColour::Red, paths: vec![path] };
    let file = paths::to_svg(&[layer], place.size(), MILLIMETRE).set(VERSION_ATTRIBUTE, VERSION);
    format!("{file}\n").into_bytes()
}

/// Rounds a length to four decimal places, the precision of the exported SVG.
fn rounded(length: f64) -> f64 {
    (length * 1e4).round() / 1e4
}
