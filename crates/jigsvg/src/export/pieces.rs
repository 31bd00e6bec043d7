//! Pieces as pictures of their own.
//!
//! A piece takes its colours from its tile or the linked picture, and its alpha from the exact area
//! that its outline covers of each pixel. So along an edge, two neighbours' alphas add up to one.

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
    list: "pieces.json",
    ending: "png",
    check_file: |path, entry| {
        let size = entry.and_then(|entry| entry["width"].as_u64().zip(entry["height"].as_u64()));
        file::check_our_png(path, size)
    },
};

/// One piece as a picture of its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportedPiece {
    /// The piece's number, counting from 0.
    pub piece: u32,
    /// Its pixels. Those outside its outline are transparent but have a colour, so that scaling
    /// leaves no fringe. None is a colour that a mask hid.
    pub picture: Picture,
    /// Where it lies in the whole picture.
    pub area: Area,
    /// The pieces that share an edge with it.
    pub neighbours: Vec<u32>,
}

impl ExportedPiece {
    pub(super) fn name(&self) -> String {
        FILES.name(self.piece)
    }

    pub(super) fn to_json(&self) -> Value {
        let Area { x, y, width, height } = self.area;
        json!({ "piece": self.piece, "file": self.name(), "x": x, "y": y, "width": width, "height": height, "neighbours": self.neighbours })
    }
}

impl Puzzle {
    /// Every piece, with a smooth edge and no bevel. Their alphas add up to the puzzle's shape.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::DamagedPuzzle`] if a tile does not decode to the size of its box.
    /// - [`ErrorKind::LinkedPicture`] if the puzzle links to a picture that cannot be drawn.
    /// - [`ErrorKind::Limit`] if a picture is past a limit.
    pub fn pieces(&self, options: &OpenOptions) -> Result<Vec<ExportedPiece>, Error> {
        let linked = self.linked_picture(options)?;
        let export = |piece| {
            let (picture, area) = self.cut_out(&[piece], linked.as_ref(), options)?;
            Ok(ExportedPiece {
                piece,
                picture,
                area,
                neighbours: self.document.game.cut().neighbours(piece),
            })
        };
        (0..self.piece_count()).into_par_iter().map(export).collect()
    }

    /// The region that holds `piece`, as a sprite that lies where the region lies on the table.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSuchPiece`] if there is no such piece, and otherwise as [`Puzzle::pieces`].
    pub fn sprite(&self, piece: u32, options: &OpenOptions) -> Result<Sprite, Error> {
        self.cut_with(piece)?;
        let game = &self.document.game;
        let region = game.region_of(piece).expect("every piece of the cut is in a region");
        let (picture, area) =
            self.cut_out(&region.pieces(), self.linked_picture(options)?.as_ref(), options)?;
        Ok(Sprite::new(picture).at(area.x.into(), area.y.into()).transformed(game.matrix(region)))
    }

    /// Writes a PNG for each piece, and `pieces.json`, into `folder`.
    ///
    /// They are moved in only once all are written, and replace those of an earlier export.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Write`] if a file cannot be written, or if any other file has one of their
    /// names. That file stays. Otherwise as [`Puzzle::pieces`].
    pub fn save_pieces(
        &self,
        folder: impl AsRef<Path>,
        options: &OpenOptions,
    ) -> Result<(), Error> {
        let pieces = self.pieces(options)?;
        let listed: Vec<_> = pieces.iter().map(ExportedPiece::to_json).collect();
        let list = json!({ "version": VERSION, "width": self.size().0, "height": self.size().1, "pieces": listed });
        FILES.save(folder.as_ref(), self.piece_count(), &list, |piece| {
            pieces[piece as usize].picture.to_png_with(Compression::Fast)
        })
    }

    /// Checks, without writing, that [`Puzzle::save_pieces`] would replace only an earlier export.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Write`] if another file in `folder` has one of the names.
    pub fn check_pieces_folder(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        FILES.check(folder.as_ref(), self.piece_count()).map(drop)
    }

    /// The picture inside the joint outline of `pieces`, and where it lies in the whole.
    fn cut_out(
        &self,
        pieces: &[u32],
        linked: Option<&Picture>,
        options: &OpenOptions,
    ) -> Result<(Picture, Area), Error> {
        let cut = self.document.game.cut();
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
