//! The `Engine`, which holds a game for the TypeScript, and its methods for loading and saving.

use jigsvg_document::{Artwork, Document, Tile, TileBox, split_picture};
use jigsvg_game::{Grab, Pose};
use jigsvg_geometry::Matrix;
use jigsvg_input::{Limit, Limits};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine {
    pub(crate) document: Document,
    pub(crate) grab: Option<Grab>,
}

/// Returns the input limits with no cap on pieces or pixels, since a puzzle that the browser has
/// already loaded as a document is not too large for that browser.
pub(crate) fn limits() -> Limits {
    Limits::default().with(Limit::Pieces, u64::MAX).with(Limit::Pixels, u64::MAX)
}

#[wasm_bindgen]
impl Engine {
    /// Creates an engine from a puzzle file's metadata, and from each region's `data-pieces`
    /// attribute and the six numbers of its matrix, listed back to front. The browser parses the
    /// transforms, since the tables for parsing numbers would add 20 KB to every puzzle file.
    #[wasm_bindgen(js_name = fromMarkup)]
    pub fn from_markup(
        metadata: &str,
        pieces: Vec<String>,
        matrices: &[f64],
    ) -> Result<Engine, JsError> {
        let document = Document::from_metadata(metadata, &limits())?;
        let turns = document.game().rules().turns;
        let region = |(pieces, &matrix): (&String, &[f64; 6])| {
            let pieces =
                pieces.split_whitespace().map(|piece| piece.parse().ok()).collect::<Option<_>>()?;
            Some((pieces, Pose::from_matrix(Matrix::new(matrix), turns)?))
        };
        let regions = pieces.iter().zip(matrices.as_chunks().0).map(region).collect::<Option<_>>();
        let regions = regions.ok_or_else(|| {
            JsError::new("the puzzle is damaged: a region's transform is no legal move")
        })?;
        Ok(Self::new(document.with_regions(regions)?))
    }

    #[wasm_bindgen(js_name = setTime)]
    pub fn set_time(&mut self, milliseconds: f64) {
        self.document.milliseconds = milliseconds as u64;
    }

    /// Returns the log of the moves made since the puzzle was opened, loaded or restarted.
    pub fn log(&self) -> String {
        jigsvg_game::write_log(self.document.id(), &self.document.session.log())
    }

    /// Returns a complete save as JSON: the game's state together with the puzzle's cut.
    pub fn save(&self) -> String {
        self.document.to_save()
    }

    /// Returns the game's state as JSON (the table, clock and regions), without the puzzle's cut.
    pub fn state(&self) -> String {
        self.document.state()
    }

    /// Restores the regions, the tray and the clock from `save`. Fails if the save is of a different
    /// cut.
    pub fn load(&mut self, save: &str) -> Result<(), JsError> {
        Ok(self.document.load(save, &limits())?)
    }

    /// Restores the regions and the clock from JSON that `state` returned, or that a relay sent.
    #[wasm_bindgen(js_name = setState)]
    pub fn set_state(&mut self, state: &str) -> Result<(), JsError> {
        Ok(self.document.set_state(state)?)
    }

    /// Puts the puzzle in its solved state, and sets the game's clock from the JSON in `clock`.
    #[wasm_bindgen(js_name = setFinished)]
    pub fn set_finished(&mut self, clock: &str) -> Result<(), JsError> {
        Ok(self.document.set_finished(clock)?)
    }

    /// Returns a new engine with the same puzzle in its scattered starting state.
    pub fn unplayed(&self) -> Engine {
        Self::new(self.document.unplayed())
    }

    /// Returns the game as an SVG puzzle file that embeds `script`. `boxes` has the x, y, width and
    /// height of each piece's tile. `urls` has the URL of each tile, or of a page's whole picture. If
    /// there are no boxes, it has a link to the picture.
    #[wasm_bindgen(js_name = toSvg)]
    pub fn to_svg(
        &self,
        urls: Vec<String>,
        boxes: &[u32],
        script: &str,
    ) -> Result<String, JsError> {
        let place = |&[x, y, width, height]: &[u32; 4]| TileBox { x, y, width, height };
        let places: Vec<_> = boxes.as_chunks().0.iter().map(place).collect();
        let tiles = |tiles: Option<_>| tiles.ok_or_else(|| JsError::new("a tile is damaged"));
        let artwork = match (&urls[..], places.len()) {
            ([link], 0) => Artwork::link(link)?,
            ([whole], 2..) => Artwork::Tiles(tiles(split_picture(whole, &places))?),
            _ => Artwork::Tiles(tiles(
                urls.iter().zip(places).map(|(url, place)| Tile::from_url(place, url)).collect(),
            )?),
        };
        Ok(self.document.to_svg(&artwork, Some(script)))
    }
}

impl Engine {
    pub(crate) fn new(mut document: Document) -> Self {
        document.session.uncover_all();
        Self { document, grab: None }
    }
}
