//! Proving a puzzle file right, as it is drawn and not as its metadata describes it.
//!
//! The checks run from the cheapest up. `structure` reads the XML, and `pictures` decodes the
//! tiles. If they decode, the file is built for drawing: `placement` finds each region's real clip
//! and pictures, `looks` compares its pixels with an ideal, `clips` compares the clips with the
//! cut, and `pixels` sums them. Last, if structure and tiles are sound, the puzzle is solved and
//! drawn.

mod clips;
mod finding;
mod looks;
mod pictures;
mod pixels;
mod placement;
mod report;
mod structure;
mod viewport;

use jigsvg_document::{Drawing, Opened};
use jigsvg_render::scene::Groups;

pub use self::finding::{Check, Finding};
use self::viewport::Viewport;
use crate::{Error, ErrorKind, OpenOptions, Puzzle, Svg};

/// What [`verify`] found.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct Verification {
    /// How many pieces the puzzle has.
    pub pieces: u32,
    /// Everything that is wrong.
    pub findings: Vec<Finding>,
}

impl Verification {
    /// Whether nothing is wrong.
    pub fn is_right(&self) -> bool {
        self.findings.is_empty()
    }
}

/// Runs every [`Check`] on a puzzle file's text. Damage gives findings, not an error.
///
/// # Errors
///
/// - [`NotAPuzzle`](crate::ErrorKind::NotAPuzzle) or [`NewerPuzzle`](crate::ErrorKind::NewerPuzzle)
///   if the text is no puzzle that this jigsvg reads.
/// - [`DamagedPuzzle`](crate::ErrorKind::DamagedPuzzle) if its metadata is gone altogether.
/// - [`LinkedPicture`](crate::ErrorKind::LinkedPicture) if a linked picture cannot be read.
/// - [`Limit`](crate::ErrorKind::Limit) if reading or drawing it is past a limit.
pub fn verify(text: &str, options: &OpenOptions) -> Result<Verification, Error> {
    match Drawing::read(text, &options.limits, |drawing| check_all(&drawing, options)) {
        Ok(verdict) => verdict,
        Err(jigsvg_document::DocumentError::Damaged(cause)) => Ok(Verification {
            pieces: 0,
            findings: vec![Finding::new(Check::Structure, &[], cause)],
        }),
        Err(other) => Err(other.into()),
    }
}

impl Puzzle {
    /// Verifies the file that this puzzle would write, finding a linked picture in its
    /// [`folder`](Self::folder).
    ///
    /// # Errors
    ///
    /// As [`verify`].
    pub fn verify(&self, options: &OpenOptions) -> Result<Verification, Error> {
        verify(&self.to_svg(), &self.with_own_folder(options))
    }
}

fn check_all(drawing: &Drawing<'_, '_>, options: &OpenOptions) -> Result<Verification, Error> {
    let cut = drawing.document.game.cut();
    let mut findings = structure::check(drawing);
    let tiles = pictures::check(drawing, &options.limits)?;
    findings.extend(tiles.findings);

    if tiles.drawable {
        match Svg::from_xml(drawing.root.document(), options) {
            Ok(file) => findings.extend(check_drawn(drawing, &file, findings.is_empty())?),
            // A tile that is out of place was not decoded, and may be broken as well.
            Err(error)
                if error.kind() == ErrorKind::LinkedPicture
                    && !findings.is_empty()
                    && drawing.link().is_none() => {}
            Err(error) => return Err(error),
        }
    }
    findings.iter_mut().for_each(|finding| finding.locate(cut));
    Ok(Verification { pieces: cut.piece_count(), findings })
}

/// The checks that need the renderer. Only a puzzle that `is_sound` so far is solved.
fn check_drawn(
    drawing: &Drawing<'_, '_>,
    file: &Svg,
    is_sound: bool,
) -> Result<Vec<Finding>, Error> {
    let cut = drawing.document.game.cut();
    let on_the_table = {
        let groups = Groups::new(file);
        let viewport = Viewport::new(drawing, file.size());
        let (regions, misplaced) = placement::check(drawing, &groups, viewport);
        [
            undrawn(file),
            misplaced,
            looks::check(drawing, &groups, &regions, viewport)?,
            clips::check(cut, &regions),
            pixels::check_sum(cut, &regions),
        ]
    };
    // One after the other, since each holds a second tree as large as the file's.
    let solved = is_sound.then(|| check_solved(drawing, file)).transpose()?;
    Ok(on_the_table.into_iter().chain(solved).flatten().collect())
}

/// What a browser would show and our drawing does not. Any of it could hide a piece.
fn undrawn(file: &Svg) -> Vec<Finding> {
    let warnings = file.warnings().iter().map(ToString::to_string);
    let changeable =
        file.changeable().iter().map(|what| format!("{what} may change its look; remove it"));
    let finding =
        |cause| Finding::new(Check::Drawable, &[], format!("it cannot be judged: {cause}"));
    warnings.chain(changeable).map(finding).collect()
}

/// Solves a copy of the puzzle, and looks for holes in the finished picture.
fn check_solved(drawing: &Drawing<'_, '_>, file: &Svg) -> Result<Vec<Finding>, Error> {
    let unsolved = |cause: String| {
        Ok(vec![Finding::new(Check::Solve, &[], format!("it cannot be finished: {cause}"))])
    };
    let Opened { mut document, artwork, .. } = match drawing.clone().open() {
        Ok(opened) => opened,
        Err(error) => return unsolved(error.to_string()),
    };
    if let Err(error) = document.game.solve() {
        return unsolved(error.to_string());
    }
    let finished = document.to_svg(&artwork, None);
    // Drawing it is what takes the most memory, so the copy of the tiles goes first.
    drop((document, artwork));
    let picture = file.with_other_text(&finished)?.render(1.0)?;
    Ok(pixels::check_opaque(drawing.document.game.cut(), &picture))
}
