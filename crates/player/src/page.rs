//! The bindings that only the maker page needs: a quick preview of the cut, the reason why a cut is
//! refused, and the files that the page hands out.

use jigsvg_geometry::{Cut, CutError, Figure, Motif, PlacementFault, figure_names};
use jigsvg_input::Limits;
use jigsvg_input::option::SheetSize;
use jigsvg_maker::{Framing, Refusal};
use jigsvg_render::Picture;
use jigsvg_sheet::{Paper, PrintOptions, Sheet};
use kurbo::Affine;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::making::{Maker, no_picture};

/// The lines of a cut as SVG path data, in a picture of `width` by `height`.
#[derive(Serialize, Tsify)]
pub struct CutDrawing {
    pieces: u32,
    width: u32,
    height: u32,
    /// The side of a typical piece.
    side: f64,
    lines: String,
    border: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum CutFault {
    Outside,
    NearBorder,
    Overlap,
    NearOther,
    TooSmall,
    TooManyPieces,
    TooFewPieces,
    NoRoom,
    TooWeak,
    Other,
}

/// Why a cut is refused.
#[derive(Serialize, Tsify)]
pub struct CutRefusal {
    fault: CutFault,
    /// The placements at fault, numbered through the kept areas, the figures and the words.
    placements: Vec<usize>,
    /// A real size that would work, such as `350mm`.
    size: Option<String>,
    /// The English message.
    message: String,
}

/// The outline of a word or a figure as SVG path data, which is centred on the origin and one unit
/// wide.
#[derive(Serialize, Tsify)]
pub struct MotifOutline {
    path: String,
    height: f64,
    /// The motif's usual width, in sides of a piece.
    sides: f64,
}

/// A cut, or the reason why there is none.
#[wasm_bindgen]
pub struct CutAttempt(Result<Cut, Refusal>);

#[wasm_bindgen]
impl Maker {
    /// Cuts a picture of `width` by `height`. Its pixels need to be set only for colour lines.
    pub fn attempt(&self, width: u32, height: u32) -> CutAttempt {
        CutAttempt(match &self.maker {
            Some(maker) => maker.cut_only(None).map(|(cut, _)| cut),
            None => Framing::new(width, height, &self.options).map_err(Refusal::from).and_then(
                |framing| {
                    jigsvg_maker::cut_without_pixels(&framing, self.shape.as_ref(), &self.options)
                },
            ),
        })
    }

    /// Cuts the picture, and returns the unplayed puzzle as an HTML page or an SVG that embeds
    /// `script`.
    pub fn file(&self, script: &str, is_page: bool) -> Result<String, JsError> {
        let maker = self.maker.as_ref().ok_or_else(no_picture)?;
        let document = maker.cut(None, &mut Vec::new())?;
        let (artwork, script) = (maker.artwork(document.game().cut())?, Some(script));
        Ok(if is_page {
            document.to_html(&artwork, script)
        } else {
            document.to_svg(&artwork, script)
        })
    }
}

#[wasm_bindgen]
impl CutAttempt {
    pub fn refusal(&self) -> Result<Option<Ts<CutRefusal>>, JsError> {
        let Err(Refusal { error, cause }) = &self.0 else { return Ok(None) };
        let (fault, placements) = match cause.as_deref() {
            Some(CutError::Misplaced { fault, placements, .. }) => {
                ((*fault).into(), placements.clone())
            }
            cause => (cause.map_or(CutFault::Other, fault_of), Vec::new()),
        };
        let size = error.suggestions().iter().find(|(name, _)| *name == "size");
        let size = size.map(|(_, size)| size.clone());
        Ok(Some(CutRefusal { fault, placements, size, message: error.to_string() }.into_ts()?))
    }

    pub fn drawing(&self) -> Result<Ts<CutDrawing>, JsError> {
        let cut = self.cut()?;
        let (pieces, (width, height)) = (cut.piece_count(), cut.size());
        let (lines, border) = (cut.inner_lines().path_data(), cut.shape().path_data());
        Ok(CutDrawing { pieces, width, height, side: cut.side(), lines, border }.into_ts()?)
    }

    /// Returns the cut lines at the real `size` as an SVG, with registration marks.
    #[wasm_bindgen(js_name = cutLines)]
    pub fn cut_lines(&self, size: &str) -> Result<String, JsError> {
        Ok(Sheet { cut: self.cut()?, size: size.parse()?, has_marks: true }.to_svg())
    }

    /// Returns a PDF of the picture whose pixels are `rgba`. `target` is a paper, for a sheet to cut
    /// with scissors, or a real size, for a print to glue on a board.
    pub fn print(
        &self,
        target: &str,
        rgba: Vec<u8>,
        width: u32,
        height: u32,
    ) -> Result<Vec<u8>, JsError> {
        let (cut, mut options) = (self.cut()?, PrintOptions::default());
        options.paper = target.parse::<Paper>().ok();
        let size: SheetSize =
            options.paper.map_or_else(|| target.parse(), |paper| Ok(paper.fit(cut)))?;
        let picture = Picture::from_rgba(width, height, rgba)?;
        Ok(Sheet { cut, size, has_marks: false }.print(picture, &options, &Limits::default())?.0)
    }

    fn cut(&self) -> Result<&Cut, JsError> {
        self.0.as_ref().map_err(|refusal| JsError::from(refusal.error.clone()))
    }
}

impl From<PlacementFault> for CutFault {
    fn from(fault: PlacementFault) -> Self {
        match fault {
            PlacementFault::Outside => Self::Outside,
            PlacementFault::NearBorder => Self::NearBorder,
            PlacementFault::Overlap => Self::Overlap,
            PlacementFault::NearOther => Self::NearOther,
            PlacementFault::TooSmall => Self::TooSmall,
        }
    }
}

fn fault_of(cause: &CutError) -> CutFault {
    match cause {
        CutError::TooManyPieces { .. } => CutFault::TooManyPieces,
        CutError::TooFewPieces { .. } | CutError::TooManyFigures { .. } => CutFault::TooFewPieces,
        CutError::NoRoom(_) | CutError::NoLayout => CutFault::NoRoom,
        CutError::TooWeak(_) => CutFault::TooWeak,
        _ => CutFault::Other,
    }
}

#[wasm_bindgen(js_name = figureNames)]
pub fn names_of_figures() -> Vec<String> {
    figure_names().map(str::to_owned).collect()
}

/// Returns the outline of the word `text`, or of the built-in figure of that name. Returns `None` if
/// there is no such figure, or the word cannot be cut.
#[wasm_bindgen(js_name = motifOutline)]
pub fn motif_outline(text: &str, is_word: bool) -> Result<Option<Ts<MotifOutline>>, JsError> {
    let motif =
        if is_word { Motif::word(text) } else { text.parse().map(|figure: Figure| figure.motif()) };
    let outline = motif.ok().map(|motif| {
        let size = motif.size();
        let path = motif.path(Affine::scale(1.0 / size.width)).to_svg();
        MotifOutline { path, height: size.height / size.width, sides: size.width }.into_ts()
    });
    Ok(outline.transpose()?)
}
