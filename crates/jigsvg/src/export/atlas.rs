//! A texture atlas: the pieces packed into a few large pictures, with their frames as JSON.

use serde_json::{Map, Value, json};

use super::pieces::VERSION;
use crate::{Area, Error, ExportedPiece, OpenOptions, Picture, Puzzle};

/// Empty pixels around each piece, so that filtering never reaches the next.
const PADDING: u32 = 2;

/// One sheet of an atlas.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AtlasSheet {
    /// The name of the sheet's files, to which `.png` and `.json` are added.
    pub name: String,
    /// The packed pieces.
    pub picture: Picture,
    /// Their frames, in TexturePacker's hash form. Each also has its piece's `x`, `y` and `neighbours`.
    pub json: String,
}

/// The pieces on one sheet, each with its place there.
type Frames<'a> = Vec<(&'a ExportedPiece, Area)>;

impl Puzzle {
    /// The pieces packed in sheets of at most `largest` pixels a side, named `name`, `name-1` and so on.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidValue`](crate::ErrorKind::InvalidValue) if a piece does not fit a sheet,
    /// [`ErrorKind::Limit`](crate::ErrorKind::Limit) if a sheet is past the limit on output pixels,
    /// and otherwise as [`Puzzle::pieces`].
    pub fn atlas(
        &self,
        name: &str,
        largest: u32,
        options: &OpenOptions,
    ) -> Result<Vec<AtlasSheet>, Error> {
        let pieces = self.pieces(options)?;
        let sheets = pack(&pieces, largest)?;
        let names: Vec<_> = (0..sheets.len())
            .map(|index| if index == 0 { name.to_owned() } else { format!("{name}-{index}") })
            .collect();
        let mut atlas = Vec::new();
        for (index, frames) in sheets.iter().enumerate() {
            let used =
                frames.iter().map(|(_, frame)| *frame).fold(Area::new(0, 0, 1, 1), Area::union);
            let mut picture =
                Picture::blank(used.width + PADDING, used.height + PADDING, &options.limits)?;
            let mut listed = Map::new();
            for (piece, frame) in frames {
                picture.paste(&piece.picture, frame.x, frame.y);
                listed.insert(piece.name(), frame_json(piece, *frame));
            }
            // Only the first sheet names the others, so that a loader fetches each once.
            let others = if index == 0 { &names[1..] } else { &[] };
            let others: Vec<_> = others.iter().map(|name| format!("{name}.json")).collect();
            let json = json!({
                "frames": listed,
                "meta": {
                    "app": "jigsvg",
                    "version": VERSION.to_string(),
                    "image": format!("{}.png", names[index]),
                    "format": "RGBA8888",
                    "size": { "w": picture.width(), "h": picture.height() },
                    "scale": "1",
                    "picture": { "w": self.size().0, "h": self.size().1 },
                    "related_multi_packs": others,
                },
            });
            atlas.push(AtlasSheet {
                name: names[index].clone(),
                picture,
                json: format!("{json:#}\n"),
            });
        }
        Ok(atlas)
    }
}

/// Shelf packing, by next fit in decreasing height.
///
/// Pieces are laid left to right, tallest first. One that does not fit starts a new shelf, and a
/// shelf that does not fit starts a new sheet. Pieces are much alike in size, so little is wasted.
fn pack(pieces: &[ExportedPiece], largest: u32) -> Result<Vec<Frames<'_>>, Error> {
    let needed = pieces
        .iter()
        .map(|piece| piece.area.width.max(piece.area.height) + 2 * PADDING)
        .max()
        .unwrap_or(0);
    if needed > largest {
        return Err(Error::Puzzle(format!(
            "a piece does not fit a sheet of {largest} px; allow sheets of {needed} px or more"
        )));
    }
    let total: u64 = pieces.iter().map(|piece| piece.area.pixels()).sum();
    // Aim for a square, allowing a quarter more area for padding and gaps.
    let width = ((total * 5 / 4).isqrt() as u32).clamp(needed, largest);
    let mut order: Vec<_> = pieces.iter().collect();
    order.sort_by_key(|piece| std::cmp::Reverse(piece.area.height));
    let (mut sheets, mut sheet) = (Vec::new(), Vec::new());
    let (mut x, mut y, mut next_shelf) = (PADDING, PADDING, PADDING);
    for piece in order {
        if x + piece.area.width + PADDING > width {
            (x, y) = (PADDING, next_shelf);
        }
        if y + piece.area.height + PADDING > largest {
            sheets.push(std::mem::take(&mut sheet));
            (x, y, next_shelf) = (PADDING, PADDING, PADDING);
        }
        sheet.push((piece, Area { x: x as i32, y: y as i32, ..piece.area }));
        x += piece.area.width + PADDING;
        next_shelf = next_shelf.max(y + piece.area.height + PADDING);
    }
    sheets.push(sheet);
    Ok(sheets)
}

fn frame_json(piece: &ExportedPiece, Area { x, y, width, height }: Area) -> Value {
    json!({
        "frame": { "x": x, "y": y, "w": width, "h": height },
        "rotated": false,
        "trimmed": false,
        "spriteSourceSize": { "x": 0, "y": 0, "w": width, "h": height },
        "sourceSize": { "w": width, "h": height },
        "piece": piece.piece,
        "x": piece.area.x,
        "y": piece.area.y,
        "neighbours": piece.neighbours,
    })
}
