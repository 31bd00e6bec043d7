//! Exports a texture atlas: the pieces packed into a few large images, with JSON that locates each
//! piece.

use serde_json::{Map, Value, json};

use super::VERSION;
use crate::{Area, Error, ExportedPiece, Limits, OpenOptions, Picture, Puzzle};

/// The number of empty pixels around each piece in an atlas, so that texture filtering never
/// samples the next piece.
const PADDING: u32 = 2;

/// One sheet of a texture atlas: an image of packed pieces, and the JSON that locates them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AtlasSheet {
    /// The base name of the sheet's files, to which `.png` and `.json` are added.
    pub name: String,
    /// The sheet's image, which contains the packed pieces.
    pub picture: Picture,
    /// The JSON that gives each piece's frame (its rectangle on the sheet), in TexturePacker's hash
    /// format. Each frame also has its piece's `x`, `y` and `neighbours`.
    ///
    /// The first sheet's JSON also lists every sheet under `textures`, for Phaser's
    /// `load.multiatlas`.
    pub json: String,
}

/// The pieces on one sheet of an atlas, each with its rectangle on that sheet.
type Frames<'a> = Vec<(&'a ExportedPiece, Area)>;

impl Puzzle {
    /// Packs the pieces into a texture atlas. Returns sheets of at most `largest` pixels a side,
    /// named `name`, `name-1` and so on.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidValue`](crate::ErrorKind::InvalidValue) if a piece does not fit a sheet,
    /// [`ErrorKind::Limit`](crate::ErrorKind::Limit) if a sheet exceeds the limit on output pixels,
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
        let (mut atlas, mut textures) = (Vec::new(), Vec::new());
        // The first sheet's JSON lists all the other sheets, so build the sheets in reverse order.
        for (index, frames) in sheets.iter().enumerate().rev() {
            let picture = draw(frames, &options.limits)?;
            let sheet = json!({
                "image": format!("{}.png", names[index]),
                "format": "RGBA8888",
                "size": { "w": picture.width(), "h": picture.height() },
                "scale": "1",
            });
            textures.insert(0, texture_json(sheet.clone(), frames));

            let listed: Map<_, _> = frames
                .iter()
                .map(|(piece, frame)| (piece.name(), frame_json(piece, *frame)))
                .collect();
            let mut json = json!({ "frames": listed, "meta": sheet });
            // Only the first sheet refers to the others, so that a loader fetches each sheet once.
            let others = if index == 0 { &names[1..] } else { &[] };
            let meta = &mut json["meta"];
            meta["app"] = "jigsvg".into();
            meta["version"] = VERSION.to_string().into();
            meta["picture"] = json!({ "w": self.size().0, "h": self.size().1 });
            meta["related_multi_packs"] =
                others.iter().map(|name| format!("{name}.json")).collect();
            if index == 0 {
                json["textures"] = std::mem::take(&mut textures).into();
            }
            atlas.push(AtlasSheet {
                name: names[index].clone(),
                picture,
                json: format!("{json:#}\n"),
            });
        }
        atlas.reverse();
        Ok(atlas)
    }
}

fn draw(frames: &Frames<'_>, limits: &Limits) -> Result<Picture, Error> {
    let used = frames.iter().map(|(_, frame)| *frame).fold(Area::new(0, 0, 1, 1), Area::union);
    let mut picture = Picture::blank(used.width + PADDING, used.height + PADDING, limits)?;
    for (piece, frame) in frames {
        picture.paste(&piece.picture, frame.x, frame.y);
    }
    Ok(picture)
}

/// Assigns each piece a rectangle on sheets of at most `largest` pixels a side, by next-fit
/// decreasing-height shelf packing. Fails if a piece is too large for a sheet.
///
/// Pieces are placed left to right, tallest first. A piece that does not fit starts a new shelf,
/// and a shelf that does not fit starts a new sheet. Pieces are similar in size, so little is
/// wasted.
fn pack(pieces: &[ExportedPiece], largest: u32) -> Result<Vec<Frames<'_>>, Error> {
    let needed = pieces
        .iter()
        .map(|piece| piece.area.width.max(piece.area.height) + 2 * PADDING)
        .max()
        .unwrap_or(0);
    if needed > largest {
        return Err(Error::invalid(format!(
            "a piece does not fit a sheet of {largest} px; allow sheets of {needed} px or more"
        )));
    }
    let total: u64 = pieces.iter().map(|piece| piece.area.pixels()).sum();
    // Aim for a square sheet, allowing a quarter more area for padding and gaps.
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

/// Returns the JSON `sheet` with `frames` added in Phaser's multi-atlas format: a list in which
/// each frame has its own `filename`.
fn texture_json(mut sheet: Value, frames: &Frames<'_>) -> Value {
    let named = |(piece, frame): &(&ExportedPiece, Area)| {
        let mut json = frame_json(piece, *frame);
        json["filename"] = piece.name().into();
        json
    };
    sheet["frames"] = frames.iter().map(named).collect();
    sheet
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
