//! A document from SVG.

use jigsvg_game::Pose;
use jigsvg_input::Limits;

use crate::{Artwork, Document, Drawing, DrawnRegion, Error};

/// What a puzzle file holds.
#[derive(Clone, Debug)]
pub struct Opened {
    /// The game.
    pub document: Document,
    /// The picture.
    pub artwork: Artwork,
    /// Whether it had a script. The script itself is never kept.
    pub has_script: bool,
}

impl Document {
    /// Reads a puzzle file. Only its metadata, poses and picture are taken, and none of its markup.
    pub fn read(text: &str, limits: &Limits) -> Result<Opened, Error> {
        Drawing::read(text, limits, |drawing| drawing.open())?
    }
}

impl Drawing<'_, '_> {
    /// The game that it shows, unless it is damaged.
    pub fn open(self) -> Result<Opened, Error> {
        let turns = self.document.game.rules().turns;
        let posed = |region: &DrawnRegion<'_, '_>| {
            let first =
                region.pieces.first().ok_or_else(|| Error::damaged("a region names no pieces"))?;
            let pose = region.matrix.and_then(|matrix| Pose::from_matrix(matrix, turns));
            let pose = pose.ok_or_else(|| {
                Error::Damaged(format!("the transform of piece {first} is no legal move"))
            })?;
            Ok((region.pieces.clone(), pose))
        };
        let regions = self.regions.iter().map(posed).collect::<Result<_, Error>>()?;
        let artwork = self.link().map_or_else(|| self.tiles(), Artwork::link);
        Ok(Opened {
            document: self.document.with_regions(regions)?,
            artwork: artwork?,
            has_script: self.root.descendants().any(|node| node.has_tag_name("script")),
        })
    }

    fn tiles(&self) -> Result<Artwork, Error> {
        let mut tiles = vec![None; self.document.game.cut().piece_count() as usize];
        for image in self.images() {
            if let Some(slot) = image.piece.and_then(|piece| tiles.get_mut(piece as usize)) {
                *slot = image.tile();
            }
        }
        let present = |(piece, tile): (usize, Option<_>)| {
            tile.ok_or_else(|| Error::Damaged(format!("piece {piece} has no tile")))
        };
        Ok(Artwork::Tiles(tiles.into_iter().enumerate().map(present).collect::<Result<_, _>>()?))
    }
}
