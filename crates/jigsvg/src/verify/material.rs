//! The checks of a puzzle that has a real size: `neck`, `lock` and `unique`.

use std::fmt;

use jigsvg_geometry::{Flaw, Joint, Material, Tabs, number};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Check, Finding, Verification};
use crate::CutLines;

/// The real size and limits at which a puzzle was checked, and what was measured there. Lengths are
/// in millimetres.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MaterialVerification {
    /// The puzzle's real size.
    pub size: RealSize,
    /// The width that the cutter burns away.
    pub kerf: f64,
    /// The least width of any part of a piece, after the kerf.
    pub least_neck: f64,
    /// The narrowest neck of any piece, or null if no piece has a neck.
    pub neck: Option<NarrowestNeck>,
    /// The checks of the material that were made, and found nothing.
    pub passed: Vec<Check>,
    /// The checks of the material that do not apply to this cut. They have not passed.
    pub skipped: Vec<SkippedCheck>,
}

/// A physical size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RealSize {
    /// The width in millimetres.
    pub width: f64,
    /// The height in millimetres.
    pub height: f64,
}

/// The narrowest part of any piece.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NarrowestNeck {
    /// The neck's width between the cut lines, in millimetres. The kerf takes its own width from
    /// that.
    pub width: f64,
    /// The number of the piece that has the neck.
    pub piece: u32,
    /// The neck's distance from the picture's left edge, in millimetres.
    pub x: f64,
    /// The neck's distance from the picture's top edge, in millimetres.
    pub y: f64,
}

/// A check that was not made, because it does not apply.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SkippedCheck {
    /// The check.
    pub check: Check,
    /// Why the check does not apply.
    pub reason: String,
}

impl fmt::Display for SkippedCheck {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the check {} does not apply: {}", self.check, self.reason)
    }
}

impl RealSize {
    pub(crate) fn new((width, height): (f64, f64)) -> Self {
        Self { width: hundredths(width), height: hundredths(height) }
    }
}

impl fmt::Display for RealSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}×{} mm", number(self.width, 1), number(self.height, 1))
    }
}

impl CutLines {
    /// Runs the checks [`Neck`](Check::Neck), [`Lock`](Check::Lock) and [`Unique`](Check::Unique)
    /// at this size, with the kerf and the least neck that the cut was made for.
    pub fn verify(&self) -> Verification {
        let material = self.material();
        let proof = self.cut.prove(&material, self.recipe.joinery());
        let mut findings: Vec<_> =
            proof.flaws.into_iter().map(|flaw| self.finding(flaw, &material)).collect();
        findings.iter_mut().for_each(|finding| finding.locate(&self.cut));
        let neck = proof.narrowest_neck.map(|(piece, across)| {
            let [width, x, y] =
                [across.length(), across.midpoint().x, across.midpoint().y].map(hundredths);
            NarrowestNeck { width, piece, x, y }
        });
        let skipped = skipped_checks(&self.recipe, self.cut.piece_count());
        let has_passed = |&check: &Check| {
            !findings.iter().any(|one| one.check == check)
                && !skipped.iter().any(|one| one.check == check)
        };
        let passed =
            [Check::Neck, Check::Lock, Check::Unique].into_iter().filter(has_passed).collect();
        let Material { size, kerf, least_neck } = material;
        let material = MaterialVerification {
            size: RealSize::new(size.into()),
            kerf,
            least_neck,
            neck,
            passed,
            skipped,
        };
        Verification { pieces: self.cut.piece_count(), findings, material: Some(material) }
    }

    fn finding(&self, flaw: Flaw, material: &Material) -> Finding {
        let to_pixels = material.scale(self.cut.picture()).inverse();
        let [kerf, least] = [material.kerf, material.least_neck].map(|length| number(length, 3));
        let between =
            |Joint { pieces: [a, b], .. }: &Joint| format!("pieces {} and {}", a.min(b), a.max(b));
        let finding = match &flaw {
            Flaw::ThinPart(piece, across) => {
                // Rounding down keeps a width that is just too thin from reading as the limit
                // itself.
                let left =
                    number(((across.length() - material.kerf).max(0.0) * 100.0).floor() / 100.0, 2);
                let message = format!(
                    "a part is {left} mm wide after the kerf of {kerf} mm, and one under {least} mm may break"
                );
                Finding::new(Check::Neck, &[*piece], message).at(to_pixels * across.midpoint())
            }
            Flaw::SlippingTab(joint) => {
                let message = format!(
                    "the tab between them slips out, since it overhangs by no more than the kerf of {kerf} mm"
                );
                Finding::new(Check::Lock, &joint.pieces, message).at(to_pixels * joint.middle)
            }
            Flaw::LoosePiece(piece, tabs) => {
                let held = if *tabs == 0 { "no tab holds" } else { "only one tab holds" };
                Finding::new(Check::Lock, &[*piece], format!("{held} the piece, and it needs two"))
            }
            Flaw::OpenFigure(piece) => Finding::new(
                Check::Lock,
                &[*piece],
                "the figure lies on the border, where nothing encloses it",
            ),
            Flaw::LooseGroup(pieces) => Finding::new(
                Check::Lock,
                pieces,
                "no tab holds these pieces to the rest of the puzzle",
            ),
            Flaw::FalseMate([own, other], alignment) => {
                let mut pieces = own.pieces.to_vec();
                pieces.extend(other.pieces.iter().filter(|piece| !own.pieces.contains(piece)));
                let message = format!(
                    "the edge between {} also fits between {}, within {} mm",
                    between(own),
                    between(other),
                    number(alignment.gap, 2)
                );
                Finding::new(Check::Unique, &pieces, message).at(to_pixels * own.middle)
            }
            Flaw::Swap(pieces, alignment) => {
                let message = format!(
                    "the pieces can swap places, since their outlines agree within {} mm",
                    number(alignment.gap, 2)
                );
                Finding::new(Check::Unique, pieces, message)
            }
        };
        Finding { flaw: Some(flaw), ..finding }
    }
}

/// Returns the checks of the material that do not apply to a cut of `pieces` pieces by `recipe`.
pub(crate) fn skipped_checks(recipe: &jigsvg_maker::Recipe, pieces: u32) -> Vec<SkippedCheck> {
    let both = &[Check::Lock, Check::Unique][..];
    let (checks, reason) = match recipe.joinery().tabs {
        _ if recipe.options.shapes.is_some() => (both, "an SVG's shapes have no tabs"),
        Tabs::None => (both, "the pieces have no tabs"),
        _ if pieces == 1 => (both, "there is only one piece"),
        Tabs::Classic => (&both[1..], "classic tabs are all alike"),
        _ => return Vec::new(),
    };
    checks.iter().map(|&check| SkippedCheck { check, reason: reason.to_owned() }).collect()
}

fn hundredths(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
