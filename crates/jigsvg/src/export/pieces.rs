//! Pieces as pictures of their own.
//!
//! A piece takes its colours from its tile or the linked picture, and its alpha from the exact area
//! that its outline covers of each pixel. So along an edge, two neighbours' alphas add up to one.

use std::fs;
use std::path::Path;

use jigsvg_document::{Artwork, BACKING};
use jigsvg_geometry::fill_path;
use jigsvg_input::file;
use kurbo::Shape;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::{
    Area, Colour, Compression, Error, ErrorKind, OpenOptions, Picture, PictureError, Puzzle,
    Sprite, Svg, tiles,
};

/// The version of the JSON that exports write.
pub(super) const VERSION: u32 = 1;

const LIST: &str = "pieces.json";

/// One piece as a picture of its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportedPiece {
    /// The piece's number, counting from 0.
    pub piece: u32,
    /// Its pixels. Those outside its outline are transparent but keep their colour, so that scaling
    /// leaves no fringe.
    pub picture: Picture,
    /// Where it lies in the whole picture.
    pub area: Area,
    /// The pieces that share an edge with it.
    pub neighbours: Vec<u32>,
}

impl ExportedPiece {
    pub(super) fn name(&self) -> String {
        file_name(self.piece)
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
        let folder = folder.as_ref();
        let earlier = self.earlier_pieces(folder).map_err(Error::of_input)?;
        let unwritable = |error| PictureError::Write(error).in_file(folder);
        fs::create_dir_all(folder).map_err(unwritable)?;
        let draft =
            tempfile::Builder::new().prefix(".jigsvg-").tempdir_in(folder).map_err(unwritable)?;
        let pieces = self.pieces(options)?;
        let write = |piece: &ExportedPiece| {
            fs::write(
                draft.path().join(piece.name()),
                piece.picture.to_png_with(Compression::Fast)?,
            )
            .map_err(unwritable)
        };
        pieces.par_iter().try_for_each(write)?;
        let listed: Vec<_> = pieces.iter().map(ExportedPiece::to_json).collect();
        let list = json!({ "version": VERSION, "width": self.size().0, "height": self.size().1, "pieces": listed });
        file::write(&draft.path().join(LIST), format!("{list:#}\n").as_bytes())
            .map_err(Error::of_input)?;
        for name in pieces.iter().map(ExportedPiece::name).chain([LIST.to_owned()]) {
            fs::rename(draft.path().join(&name), folder.join(&name)).map_err(unwritable)?;
        }
        for left_over in self.piece_count()..earlier {
            fs::remove_file(folder.join(file_name(left_over))).ok();
        }
        Ok(())
    }

    /// Checks, without writing, that [`Puzzle::save_pieces`] would replace only an earlier export.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Write`] if another file in `folder` has one of the names.
    pub fn check_pieces_folder(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.earlier_pieces(folder.as_ref()).map(drop).map_err(Error::of_input)
    }

    /// How many pieces an earlier export left in `folder`, unless another file is in the way.
    fn earlier_pieces(&self, folder: &Path) -> Result<u32, jigsvg_input::Error> {
        let mut sizes = Vec::new();
        file::check_ours(&folder.join(LIST), |list| {
            sizes = listed_sizes(list).unwrap_or_default();
            !sizes.is_empty()
        })?;
        let earlier = sizes.len() as u32;
        for piece in 0..earlier.max(self.piece_count()) {
            let size = sizes.get(piece as usize).copied();
            file::check_our_png(&folder.join(file_name(piece)), size)?;
        }
        Ok(earlier)
    }

    /// The picture that the puzzle links to, if it has no tiles, at the puzzle's size and opaque.
    fn linked_picture(&self, options: &OpenOptions) -> Result<Option<Picture>, Error> {
        let Artwork::Link(url) = &self.artwork else { return Ok(None) };
        let (width, height) = self.size();
        // Drawing it through an SVG applies the same rules on links and folders as the puzzle's
        // file.
        let image = svg::node::element::Image::new()
            .set("width", width)
            .set("height", height)
            .set("preserveAspectRatio", "none");
        let whole = svg::Document::new()
            .set("width", width)
            .set("height", height)
            .add(image.set("href", url.as_str()));
        let options = self.with_own_folder(options);
        Ok(Some(Svg::parse(whole.to_string(), &options)?.render(1.0)?.flatten(Colour(BACKING))))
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
            None => Picture::blank(area.width, area.height, &options.limits)?,
        };
        if let Artwork::Tiles(all) = &self.artwork {
            for &piece in pieces {
                let tile = &all[piece as usize];
                let damaged = |fault| {
                    Error::puzzle(
                        ErrorKind::DamagedPuzzle,
                        format!("the tile of piece {piece} {fault}"),
                    )
                };
                picture.paste(
                    &tiles::decode(tile, &options.limits).map_err(damaged)?,
                    tile.place().x as i32 - area.x,
                    tile.place().y as i32 - area.y,
                );
            }
        }
        let alphas = fill_path(&outline, area.rect());
        picture.pixels_mut().iter_mut().zip(alphas).for_each(|(pixel, alpha)| pixel[3] = alpha);
        Ok((picture, area))
    }
}

fn file_name(piece: u32) -> String {
    format!("piece-{piece}.png")
}

/// Each piece's width and height, if the list is one that an export wrote.
fn listed_sizes(list: &[u8]) -> Option<Vec<(u64, u64)>> {
    let list: Value = serde_json::from_slice(list).ok()?;
    let size = |(number, entry): (u32, &Value)| {
        let is_ours = entry["file"] == file_name(number) && entry["neighbours"].is_array();
        entry["width"].as_u64().zip(entry["height"].as_u64()).filter(|_| is_ours)
    };
    (0..).zip(list["pieces"].as_array()?).map(size).collect()
}
