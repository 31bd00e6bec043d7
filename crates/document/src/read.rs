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
        Drawing::new(&Drawing::parse(text, limits)?, limits)?.open()
    }
}

impl Drawing<'_, '_> {
    /// The game that it shows, unless it is damaged.
    pub fn open(self) -> Result<Opened, Error> {
        let Self { document, root, regions } = self;
        let turns = document.game.rules().turns;
        let posed = |region: &DrawnRegion<'_, '_>| {
            let first =
                region.pieces.first().ok_or_else(|| Error::damaged("a region names no pieces"))?;
            let pose = region.matrix.and_then(|matrix| Pose::from_matrix(matrix, turns));
            let pose = pose.ok_or_else(|| {
                Error::Damaged(format!("the transform of piece {first} is no legal move"))
            })?;
            Ok((region.pieces.clone(), pose))
        };
        let document =
            document.with_regions(regions.iter().map(posed).collect::<Result<_, Error>>()?)?;
        let artwork = artwork(&regions, document.game.cut().piece_count())?;
        Ok(Opened {
            document,
            artwork,
            has_script: root.descendants().any(|node| node.has_tag_name("script")),
        })
    }
}

fn artwork(regions: &[DrawnRegion<'_, '_>], piece_count: u32) -> Result<Artwork, Error> {
    let images = || regions.iter().flat_map(|region| &region.images);
    if let Some(linked) = images().next().filter(|_| images().all(|image| image.piece.is_none())) {
        return Artwork::link(linked.url);
    }
    let mut tiles = vec![None; piece_count as usize];
    for image in images() {
        if let Some(slot) = image.piece.and_then(|piece| tiles.get_mut(piece as usize)) {
            *slot = image.tile();
        }
    }
    let present = |(piece, tile): (usize, Option<_>)| {
        tile.ok_or_else(|| Error::Damaged(format!("piece {piece} has no tile")))
    };
    Ok(Artwork::Tiles(tiles.into_iter().enumerate().map(present).collect::<Result<_, _>>()?))
}
