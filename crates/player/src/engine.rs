//! A puzzle's state: reading it in and writing it out.

use jigsvg_document::{Artwork, Document, Tile, TileBox, USUAL_ASPECT};
use jigsvg_game::{Grab, Pose, Region};
use jigsvg_input::{Limit, Limits};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine {
    pub(crate) document: Document,
    pub(crate) grab: Option<Grab>,
    /// Every region is to be described again, as after loading a save.
    pub(crate) replaced: bool,
}

/// What a browser already holds as a document is not too large for it.
pub(crate) fn limits() -> Limits {
    Limits::default().with(Limit::Pieces, u64::MAX).with(Limit::Pixels, u64::MAX)
}

#[wasm_bindgen]
impl Engine {
    /// From a file's metadata, and its regions' `data-pieces` and `transform`, back to front.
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

    /// The moves since the puzzle was opened, loaded or restarted.
    pub fn log(&self) -> String {
        jigsvg_game::write_log(self.document.id(), self.document.game.log())
    }

    /// The game with its cut.
    pub fn save(&self) -> String {
        self.document.to_save()
    }

    /// The game without its cut.
    pub fn state(&self) -> String {
        self.document.state()
    }

    /// Takes the regions and the clock from a save of this cut.
    pub fn load(&mut self, save: &str) -> Result<(), JsError> {
        self.replace(|document| document.load(save, &limits()))
    }

    #[wasm_bindgen(js_name = setState)]
    pub fn set_state(&mut self, state: &str) -> Result<(), JsError> {
        self.replace(|document| document.set_state(state))
    }

    /// Makes it the finished puzzle, with this clock as JSON.
    #[wasm_bindgen(js_name = setFinished)]
    pub fn set_finished(&mut self, clock: &str) -> Result<(), JsError> {
        self.replace(|document| document.set_finished(clock))
    }

    /// The same puzzle as it is before anyone has played.
    pub fn unplayed(&self) -> Engine {
        let mut document = self.document.clone();
        document.restart(USUAL_ASPECT);
        Self::new(document)
    }

    /// The puzzle file. `urls` holds a link, or each piece's tile with four numbers in `boxes`.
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
        Self { document, grab: None, replaced: true }
    }

    /// Swaps the game for another state of it.
    fn replace(
        &mut self,
        change: impl FnOnce(&mut Document) -> Result<(), jigsvg_document::DocumentError>,
    ) -> Result<(), JsError> {
        let seat = self.document.game.leave_seat();
        let changed = change(&mut self.document);
        seat.into_iter().for_each(|seat| self.document.game.take_seat(seat));
        changed?;
        (self.grab, self.replaced) = (None, true);
        Ok(())
    }

    /// Whether a region is one loose piece with no edge on the border, and is not on the board.
    pub(crate) fn is_inner(&self, region: &Region) -> bool {
        let game = &self.document.game;
        region.piece_count() == 1
            && !game.cut().is_on_border(region.key())
            && !game.is_placed(region)
    }
}
