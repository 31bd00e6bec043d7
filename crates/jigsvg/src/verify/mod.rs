//! Verifies a puzzle file by what it actually draws, rather than by what its metadata describes.
//!
//! The checks run from the cheapest to the most expensive. `structure` reads the XML, and
//! `pictures` decodes the tiles. If the tiles decode, the file is prepared for rendering:
//! `placement` finds each region's actual clip path and images, `appearance` compares the pixels
//! with a clean reference copy, `clips` compares the clip paths with the cut, and `pixels` sums
//! their coverage. Finally, if the structure and the tiles are valid, the puzzle is solved and
//! rendered. A puzzle that has a real size also gets the checks of its `material`.

mod appearance;
mod clips;
mod diagram;
mod finding;
mod material;
mod pictures;
mod pixels;
mod placement;
mod report;
mod structure;
mod viewport;

use jigsvg_document::{Document, Drawing, Opened};
use jigsvg_maker::Recipe;
use jigsvg_maker::material::check_proportions;
use jigsvg_render::scene::Groups;

pub use self::finding::{Check, Finding};
#[cfg(feature = "cli")]
pub(crate) use self::material::skipped_checks;
pub use self::material::{MaterialVerification, NarrowestNeck, RealSize, SkippedCheck};
use self::viewport::Viewport;
use crate::{CutLines, Error, ErrorKind, OpenOptions, Options, Puzzle, Svg};

/// The result of checking a puzzle file with [`verify`].
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct Verification {
    /// The number of pieces in the puzzle.
    pub pieces: u32,
    /// Every problem that was found. It is empty if the puzzle is correct.
    pub findings: Vec<Finding>,
    /// The real size at which the material was checked, if the puzzle has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub material: Option<MaterialVerification>,
}

impl Verification {
    /// Returns whether verification found no problems.
    pub fn is_right(&self) -> bool {
        self.findings.is_empty()
    }
}

/// Runs every [`Check`] on the text of a puzzle file. Damage is reported as findings, not as an
/// error.
///
/// # Errors
///
/// - [`NotAPuzzle`](crate::ErrorKind::NotAPuzzle) or [`NewerPuzzle`](crate::ErrorKind::NewerPuzzle)
///   if the text is not a puzzle that this version of jigsvg can read.
/// - [`DamagedPuzzle`](crate::ErrorKind::DamagedPuzzle) if the metadata is missing entirely.
/// - [`LinkedPicture`](crate::ErrorKind::LinkedPicture) if a linked picture cannot be read.
/// - [`Limit`](crate::ErrorKind::Limit) if reading or drawing the file exceeds a limit.
pub fn verify(text: &str, options: &OpenOptions) -> Result<Verification, Error> {
    verify_in(text, options, &Options::default())
}

/// Like [`verify`], but with any size, kerf and least neck in `material` in place of the puzzle's.
pub(crate) fn verify_in(
    text: &str,
    options: &OpenOptions,
    material: &Options,
) -> Result<Verification, Error> {
    let check = |drawing: Drawing<'_, '_>| {
        let document = &drawing.document;
        let (of_material, of_file) =
            (check_material(document, material)?, check_all(&drawing, options)?);
        Ok(Verification { findings: [of_file, of_material.findings].concat(), ..of_material })
    };
    match Drawing::read(text, &options.limits, check) {
        Ok(verdict) => verdict,
        Err(jigsvg_document::DocumentError::Damaged(cause)) => Ok(Verification {
            findings: vec![Finding::new(Check::Structure, &[], cause)],
            ..Verification::default()
        }),
        Err(other) => Err(other.into()),
    }
}

impl Puzzle {
    /// Runs every check on the SVG file that this puzzle would write. A linked picture is also
    /// looked for in the puzzle's [`folder`](Self::folder).
    ///
    /// # Errors
    ///
    /// As [`verify`].
    pub fn verify(&self, options: &OpenOptions) -> Result<Verification, Error> {
        verify(&self.to_svg(), &self.with_own_folder(options))
    }
}

/// Checks the material of `document`, if either it or `given` has a real size.
fn check_material(document: &Document, given: &Options) -> Result<Verification, Error> {
    let (mut recipe, cut) = (Recipe::of(document), document.game().cut());
    let unchecked =
        |findings| Ok(Verification { pieces: cut.piece_count(), findings, material: None });
    let stretch = recipe.options.size.and_then(|size| check_proportions(&size, cut.size()).err());
    if let Some(error) = recipe.damage.take().or(stretch) {
        let cause = format!("the material in the metadata cannot be checked: {error}");
        return unchecked(vec![Finding::new(Check::Structure, &[], cause)]);
    }
    recipe.override_material(given, cut.size())?;
    match recipe.options.size {
        Some(size) => Ok(CutLines::of_cut(cut, recipe, &size).verify()),
        None => unchecked(Vec::new()),
    }
}

fn check_all(drawing: &Drawing<'_, '_>, options: &OpenOptions) -> Result<Vec<Finding>, Error> {
    let cut = drawing.document.game().cut();
    let mut findings = structure::check(drawing);
    let tiles = pictures::check(drawing, &options.limits)?;
    findings.extend(tiles.findings);

    if tiles.drawable {
        match Svg::from_xml(drawing.root.document(), options) {
            Ok(file) => findings.extend(check_drawn(drawing, &file, findings.is_empty())?),
            // A misplaced tile was not decoded earlier, so it may fail to decode here. It has been
            // reported already.
            Err(error)
                if error.kind() == ErrorKind::LinkedPicture
                    && !findings.is_empty()
                    && drawing.link().is_none() => {}
            Err(error) => return Err(error),
        }
    }
    findings.iter_mut().for_each(|finding| finding.locate(cut));
    Ok(findings)
}

/// Runs the checks that need the renderer, and returns their findings. The puzzle is also solved
/// and checked if `is_sound`, which means that the earlier checks found nothing.
fn check_drawn(
    drawing: &Drawing<'_, '_>,
    file: &Svg,
    is_sound: bool,
) -> Result<Vec<Finding>, Error> {
    let cut = drawing.document.game().cut();
    let on_the_table = {
        let groups = Groups::new(file);
        let viewport = Viewport::new(drawing, file.size());
        let (regions, misplaced) = placement::check(drawing, &groups, viewport);
        [
            check_drawable(file),
            misplaced,
            appearance::check(drawing, &groups, &regions, viewport)?,
            clips::check(cut, &regions),
            pixels::check_sum(cut, &regions),
        ]
    };
    // Check the solved puzzle only after the other checks, since each builds a second tree as large
    // as the file's.
    let solved = is_sound.then(|| check_solved(drawing, file)).transpose()?;
    Ok(on_the_table.into_iter().chain(solved).flatten().collect())
}

/// Returns a finding for each feature of `file` that a browser would show but jigsvg does not draw,
/// since any of them could hide a piece.
fn check_drawable(file: &Svg) -> Vec<Finding> {
    let warnings = file.warnings().iter().map(ToString::to_string);
    let changeable = file
        .changeable()
        .iter()
        .map(|what| format!("{what} may change the puzzle's appearance; remove it"));
    let finding =
        |cause| Finding::new(Check::Drawable, &[], format!("the puzzle cannot be judged: {cause}"));
    warnings.chain(changeable).map(finding).collect()
}

/// Solves a copy of the puzzle, and returns findings if it cannot be solved or the finished picture
/// has holes.
fn check_solved(drawing: &Drawing<'_, '_>, file: &Svg) -> Result<Vec<Finding>, Error> {
    let unsolved = |cause: String| {
        Ok(vec![Finding::new(Check::Solve, &[], format!("the puzzle cannot be finished: {cause}"))])
    };
    let Opened { mut document, artwork, .. } = match drawing.clone().open() {
        Ok(opened) => opened,
        Err(error) => return unsolved(error.to_string()),
    };
    if let Err(error) = document.session.solve() {
        return unsolved(error.to_string());
    }
    let finished = document.to_svg(&artwork, None);
    // Free the copy of the tiles before rendering, which is the step that takes the most memory.
    drop((document, artwork));
    let picture = file.with_other_text(&finished)?.render(1.0)?;
    Ok(pixels::check_opaque(drawing.document.game().cut(), &picture))
}
