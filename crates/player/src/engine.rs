//! The `Engine`, which holds a game for the TypeScript, and its methods for loading and saving.

use jigsvg_document::{Artwork, Document, Tile, TileBox, USUAL_ASPECT};
use jigsvg_game::{Grab, Pose, Region};
use jigsvg_input::{Limit, Limits};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine {
    pub(crate) document: Document,
    pub(crate) grab: Option<Grab>,
    /// Whether the next call of `take_changes` must report every region, as after loading a save.
    pub(crate) all_regions_changed: bool,
}

/// Returns the input limits with no cap on pieces or pixels, since a puzzle that the browser has
/// already loaded as a document is not too large for that browser.
pub(crate) fn limits() -> Limits {
    Limits::default().with(Limit::Pieces, u64::MAX).with(Limit::Pixels, u64::MAX)
}

#[wasm_bindgen]
impl Engine {
    /// Creates an engine from a puzzle file's metadata, and from the `data-pieces` and `transform`
    /// attributes of its regions, listed back to front.
    #[wasm_bindgen(js_name = fromMarkup)]
    pub fn from_markup(
        metadata: &str,
        pieces: Vec<String>,
        transforms: Vec<String>,
    ) -> Result<Engine, JsError> {
        let document = Document::from_metadata(metadata, &limits())?;
        let turns = document.game.rules().turns;
        let region = |(pieces, transform): (&String, &String)| {
            let pieces =
                pieces.split_whitespace().map(|piece| piece.parse().ok()).collect::<Option<_>>()?;
            Some((pieces, Pose::from_matrix(transform.parse().ok()?, turns)?))
        };
        let regions = pieces.iter().zip(&transforms).map(region).collect::<Option<_>>();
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
        jigsvg_game::write_log(self.document.id(), self.document.game.log())
    }

    /// Returns a complete save as JSON: the game's state together with the puzzle's cut.
    pub fn save(&self) -> String {
        self.document.to_save()
    }

    /// Returns the game's state as JSON (the table, clock and regions), without the puzzle's cut.
    pub fn state(&self) -> String {
        self.document.state()
    }

    /// Restores the regions and the clock from `save`. Fails if the save is of a different cut.
    pub fn load(&mut self, save: &str) -> Result<(), JsError> {
        self.replace_state(|document| document.load(save, &limits()))
    }

    #[wasm_bindgen(js_name = setState)]
    pub fn set_state(&mut self, state: &str) -> Result<(), JsError> {
        self.replace_state(|document| document.set_state(state))
    }

    /// Puts the puzzle in its solved state, and sets the game's clock from the JSON in `clock`.
    #[wasm_bindgen(js_name = setFinished)]
    pub fn set_finished(&mut self, clock: &str) -> Result<(), JsError> {
        self.replace_state(|document| document.set_finished(clock))
    }

    /// Returns a new engine with the same puzzle in its scattered starting state.
    pub fn unplayed(&self) -> Engine {
        let mut document = self.document.clone();
        document.restart(USUAL_ASPECT);
        Self::new(document)
    }

    /// Returns the game as an SVG puzzle file that embeds `script`. `urls` is either one link to
    /// the picture, with `boxes` empty, or the URL of each piece's tile, with the tile's x, y,
    /// width and height in `boxes`.
    #[wasm_bindgen(js_name = toSvg)]
    pub fn to_svg(
        &self,
        urls: Vec<String>,
        boxes: &[u32],
        script: &str,
    ) -> Result<String, JsError> {
        let tile = |(url, &[x, y, width, height]): (&String, &[u32; 4])| {
            Tile::from_url(TileBox { x, y, width, height }, url)
        };
        let artwork = match &urls[..] {
            [link] if boxes.is_empty() => Artwork::link(link)?,
            _ => Artwork::Tiles(
                urls.iter()
                    .zip(boxes.as_chunks().0)
                    .map(tile)
                    .collect::<Option<_>>()
                    .ok_or_else(|| JsError::new("a tile is damaged"))?,
            ),
        };
        Ok(self.document.to_svg(&artwork, Some(script)))
    }
}

impl Engine {
    pub(crate) fn new(document: Document) -> Self {
        Self { document, grab: None, all_regions_changed: true }
    }

    /// Replaces the game's state by running `change`, and keeps the local player's multiplayer
    /// state (id, unconfirmed moves and undo history). On success, cancels any drag and marks every
    /// region as changed.
    fn replace_state(
        &mut self,
        change: impl FnOnce(&mut Document) -> Result<(), jigsvg_document::DocumentError>,
    ) -> Result<(), JsError> {
        let seat = self.document.game.leave_seat();
        let changed = change(&mut self.document);
        seat.into_iter().for_each(|seat| self.document.game.take_seat(seat));
        changed?;
        (self.grab, self.all_regions_changed) = (None, true);
        Ok(())
    }

    /// Returns whether `region` is a single unjoined piece that has no edge on the puzzle's border
    /// and is not placed on the board.
    pub(crate) fn is_inner(&self, region: &Region) -> bool {
        let game = &self.document.game;
        region.piece_count() == 1
            && !game.cut().is_on_border(region.key())
            && !game.is_placed(region)
    }
}
