//! Reads a puzzle's game state and picture from its SVG file.

use jigsvg_game::Pose;
use jigsvg_input::Limits;

use crate::{Artwork, Document, DocumentError, Drawing, DrawnRegion};

/// The contents of a puzzle file that has been read and validated.
#[derive(Clone, Debug)]
pub struct Opened {
    /// The puzzle's game state and settings.
    pub document: Document,
    /// The puzzle's picture, as tiles or as a link.
    pub artwork: Artwork,
    /// Whether the file contained a `<script>`. The script itself is never kept.
    pub has_script: bool,
}

impl Document {
    /// Reads a puzzle file. Only the metadata, the regions' poses and the picture are kept, and
    /// none of the file's markup.
    ///
    /// Fails as [`Drawing::read`] and [`Drawing::open`] do.
    pub fn read(text: &str, limits: &Limits) -> Result<Opened, DocumentError> {
        Drawing::read(text, limits, |drawing| drawing.open())?
    }
}

impl Drawing<'_, '_> {
    /// Validates the parsed puzzle file, and returns its game and picture. Fails if the regions do
    /// not form a legal game, if a piece has no tile, or if the picture's link is not allowed.
    pub fn open(self) -> Result<Opened, DocumentError> {
        let turns = self.document.game().rules().turns;
        let posed = |region: &DrawnRegion<'_, '_>| {
            let first = region
                .pieces
                .first()
                .ok_or_else(|| DocumentError::damaged("a region names no pieces"))?;
            let pose = region.matrix.and_then(|matrix| Pose::from_matrix(matrix, turns));
            let pose = pose.ok_or_else(|| {
                DocumentError::Damaged(format!(
                    "the transform of piece {first} is not a legal move"
                ))
            })?;
            Ok((region.pieces.clone(), pose))
        };
        let regions = self.regions.iter().map(posed).collect::<Result<_, DocumentError>>()?;
        let artwork = self.link().map_or_else(|| self.tiles(), Artwork::link);
        Ok(Opened {
            document: self.document.with_regions(regions)?,
            artwork: artwork?,
            has_script: self.root.descendants().any(|node| node.has_tag_name("script")),
        })
    }

    /// Collects every piece's tile, in order of piece number. Fails if a piece has no tile.
    fn tiles(&self) -> Result<Artwork, DocumentError> {
        let mut tiles = vec![None; self.document.game().cut().piece_count() as usize];
        for image in self.images() {
            if let Some(slot) = image.piece.and_then(|piece| tiles.get_mut(piece as usize)) {
                *slot = image.tile();
            }
        }
        let present = |(piece, tile): (usize, Option<_>)| {
            tile.ok_or_else(|| DocumentError::Damaged(format!("piece {piece} has no tile")))
        };
        Ok(Artwork::Tiles(tiles.into_iter().enumerate().map(present).collect::<Result<_, _>>()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{cut, played};
    use crate::{Tile, TileBox};

    fn tiles(count: u32) -> Artwork {
        let tile = |piece| Tile::new(TileBox::of(&cut(), piece), &[piece as u8]);
        Artwork::Tiles((0..count).map(tile).collect())
    }

    #[test]
    fn a_file_that_is_read_writes_the_same_text() {
        for artwork in [tiles(6), Artwork::link("a.png?b&c").unwrap()] {
            let svg = played().to_svg(&artwork, None);
            let opened = Document::read(&svg, &Limits::default()).unwrap();
            assert_eq!(opened.artwork, artwork);
            assert_eq!(opened.document.to_svg(&opened.artwork, None), svg);
            assert!(!opened.has_script);
        }
    }

    #[test]
    fn a_page_is_read_as_the_file_inside_it() {
        let page = played().to_html(&tiles(6), Some("play()"));
        let opened = Document::read(&page, &Limits::default()).unwrap();
        assert_eq!(opened.document.metadata(), played().metadata());
        assert!(opened.has_script);
    }

    #[test]
    fn a_missing_tile_is_named() {
        let error = Document::read(&played().to_svg(&tiles(5), None), &Limits::default());
        assert_eq!(error.unwrap_err(), DocumentError::damaged("piece 5 has no tile"));
    }
}
