//! Proving a puzzle file right, as it is drawn and not as its metadata describes it.

mod clips;
mod finding;
mod paint;
mod pictures;
mod pixels;
mod report;
mod structure;

use jigsvg_document::Drawing;
use jigsvg_render::Painted;

pub use self::finding::{Check, Finding};
use crate::{Error, OpenOptions, Puzzle, Svg};

/// What [`verify`] found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// How many pieces the puzzle has.
    pub pieces: u32,
    /// Everything that is wrong.
    pub findings: Vec<Finding>,
}

impl Verdict {
    /// Whether nothing is wrong.
    pub fn is_right(&self) -> bool {
        self.findings.is_empty()
    }
}

/// Runs every [`Check`] on a puzzle file's text.
///
/// A damaged puzzle gives findings. Text that is no puzzle, and a linked picture that cannot be
/// read, give an error.
pub fn verify(text: &str, options: &OpenOptions) -> Result<Verdict, Error> {
    match Drawing::read(text, &options.limits, |drawing| judge(&drawing, options)) {
        Ok(verdict) => verdict,
        Err(jigsvg_document::Error::Damaged(cause)) => {
            Ok(Verdict { pieces: 0, findings: vec![Finding::new(Check::Structure, &[], cause)] })
        }
        Err(other) => Err(Error::of_document(other)),
    }
}

fn judge(drawing: &Drawing<'_, '_>, options: &OpenOptions) -> Result<Verdict, Error> {
    let cut = drawing.document.game.cut();
    let mut findings = structure::check(drawing);
    let tiles = pictures::check(drawing, &options.limits)?;
    findings.extend(tiles.findings);

    if tiles.drawable {
        let (drawn, solved) = rayon::join(
            || -> Result<_, Error> {
                let (size, parts) = Painted::all(drawing.root.document(), options)?;
                let painted = paint::check(drawing, size, parts);
                Ok([
                    painted.findings,
                    clips::check(cut, &painted.clips),
                    pixels::check_sum(cut, &painted.clips),
                ]
                .concat())
            },
            || findings.is_empty().then(|| solve(drawing, options)).transpose(),
        );
        findings.extend(drawn?);
        findings.extend(solved?.into_iter().flatten());
    }
    findings.iter_mut().for_each(|finding| finding.locate(cut));
    Ok(Verdict { pieces: cut.piece_count(), findings })
}

fn solve(drawing: &Drawing<'_, '_>, options: &OpenOptions) -> Result<Vec<Finding>, Error> {
    let unsolved = |cause: String| {
        Ok(vec![Finding::new(Check::Solve, &[], format!("it cannot be finished: {cause}"))])
    };
    let mut puzzle = match drawing.clone().open() {
        Ok(opened) => Puzzle { document: opened.document, artwork: opened.artwork, player: false },
        Err(error) => return unsolved(error.to_string()),
    };
    if let Err(error) = puzzle.document.game.solve() {
        return unsolved(error.to_string());
    }
    let finished = puzzle.to_svg();
    // Drawing it is what takes the most memory, so the copy of the tiles goes first.
    drop(puzzle);
    let picture = Svg::parse(finished, options)?.render(1.0)?;
    Ok(pixels::check_opaque(drawing.document.game.cut(), &picture))
}
