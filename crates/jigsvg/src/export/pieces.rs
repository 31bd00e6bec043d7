//! Exports each piece as a separate image.
//!
//! A piece takes its colours from its tile or the linked picture. Each pixel's alpha is the exact
//! fraction of the pixel that the piece's outline covers, so along an edge the alphas of two
//! neighbours add up to one.

use std::path::Path;

use jigsvg_geometry::fill_path;
use jigsvg_input::file;
use kurbo::Shape;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::VERSION;
use super::folder::PieceFiles;
#[cfg(doc)]
use crate::ErrorKind;
use crate::{Area, Compression, Error, OpenOptions, Picture, Puzzle, Sprite};

const FILES: PieceFiles = PieceFiles {
    manifest: "pieces.json",
    extension: "png",
    check_file: |path, entry| {
        let size = entry.and_then(|entry| entry["width"].as_u64().zip(entry["height"].as_u64()));
        file::check_our_png(path, size)
    },
};

/// One puzzle piece as a separate image, with its position and its neighbours.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportedPiece {
    /// The piece's number, counting from 0.
    pub piece: u32,
    /// The piece's image. Pixels outside its outline are transparent but still have a colour, so
    /// that scaling leaves no fringe. No pixel has a colour that a mask hid.
    pub picture: Picture,
    /// The rectangle that the piece's image occupies in the whole picture, in pixels.
    pub area: Area,
    /// The numbers of the pieces that share an edge with this piece.
    pub neighbours: Vec<u32>,
    /// The piece's name, if it was cut from an SVG's element that has one.
    pub title: Option<String>,
}

impl ExportedPiece {
    pub(super) fn name(&self) -> String {
        FILES.name(self.piece)
    }

    pub(super) fn to_json(&self) -> Value {
        let Area { x, y, width, height } = self.area;
        let mut entry = json!({ "piece": self.piece, "file": self.name(), "x": x, "y": y, "width": width, "height": height, "neighbours": self.neighbours });
        if let Some(title) = &self.title {
            entry["name"] = title.as_str().into();
        }
        entry
    }
}

impl Puzzle {
    /// Returns an image of every piece, with an anti-aliased edge and no bevel. The images' alphas
    /// add up to the puzzle's shape.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::DamagedPuzzle`] if a tile does not decode to the size of its box.
    /// - [`ErrorKind::LinkedPicture`] if the puzzle links to a picture that cannot be drawn.
    /// - [`ErrorKind::Limit`] if a picture exceeds a limit.
    pub fn pieces(&self, options: &OpenOptions) -> Result<Vec<ExportedPiece>, Error> {
        let linked = self.linked_picture(options)?;
        let export = |piece| {
            let (picture, area) = self.cut_out(&[piece], linked.as_ref(), options)?;
            Ok(ExportedPiece {
                piece,
                picture,
                area,
                neighbours: self.document.game().cut().neighbours(piece),
                title: self.name(piece).map(str::to_owned),
            })
        };
        (0..self.piece_count()).into_par_iter().map(export).collect()
    }

    /// Returns the region that contains `piece` as a sprite, positioned and rotated as the region
    /// is on the table.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSuchPiece`] if there is no such piece, and otherwise as [`Puzzle::pieces`].
    pub fn sprite(&self, piece: u32, options: &OpenOptions) -> Result<Sprite, Error> {
        self.checked_cut(piece)?;
        let game = self.document.game();
        let region = game.region_of(piece).expect("every piece of the cut is in a region");
        let (picture, area) =
            self.cut_out(&region.pieces(), self.linked_picture(options)?.as_ref(), options)?;
        Ok(Sprite::new(picture).at(area.x.into(), area.y.into()).transformed(game.matrix(region)))
    }

    /// Writes a PNG for each piece, and the manifest `pieces.json`, into `folder`.
    ///
    /// The files are moved into place only once all are written, and replace those of an earlier
    /// export.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Write`] if a file cannot be written, or if an unrelated file has the name of an
    /// output. That file is left unchanged. Otherwise as [`Puzzle::pieces`].
    pub fn save_pieces(
        &self,
        folder: impl AsRef<Path>,
        options: &OpenOptions,
    ) -> Result<(), Error> {
        let pieces = self.pieces(options)?;
        let listed: Vec<_> = pieces.iter().map(ExportedPiece::to_json).collect();
        let manifest = json!({ "version": VERSION, "width": self.size().0, "height": self.size().1, "pieces": listed });
        FILES.save(folder.as_ref(), self.piece_count(), &manifest, |piece| {
            pieces[piece as usize].picture.to_png_with(Compression::Fast)
        })
    }

    /// Checks, without writing, that [`Puzzle::save_pieces`] would replace only an earlier export.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Write`] if an unrelated file in `folder` has the name of an output.
    pub fn check_pieces_folder(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        FILES.check(folder.as_ref(), self.piece_count()).map(drop)
    }

    /// Returns an image of `pieces` that is transparent outside their combined outline, and its
    /// rectangle in the whole picture. The colours come from `linked`, or from the tiles if that is
    /// `None`.
    fn cut_out(
        &self,
        pieces: &[u32],
        linked: Option<&Picture>,
        options: &OpenOptions,
    ) -> Result<(Picture, Area), Error> {
        let cut = self.document.game().cut();
        let outline = cut.outline(pieces).path();
        let area = Area::around(outline.bounding_box()).intersection(Area::around(cut.picture()));
        let mut picture = match linked {
            Some(whole) => whole.crop(area),
            None => self.paste_tiles(pieces.iter().copied(), area, options)?,
        };
        let alphas = fill_path(&outline, area.rect());
        picture.pixels_mut().iter_mut().zip(alphas).for_each(|(pixel, alpha)| pixel[3] = alpha);
        Ok((picture, area))
    }
}
