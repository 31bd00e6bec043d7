//! Checks each piece's appearance, by rendering the puzzle file and a clean reference copy and
//! comparing their pixels.
//!
//! The reference contains the regions and nothing else, so only pixels that a piece covers
//! completely are compared, and an author is free to decorate the table. A region is also rendered
//! alone if others overlap it or it extends outside the viewBox, since a player will uncover that
//! part. Rendering a region alone also shows whether a difference is in the region itself or comes
//! from something on top of it.

use std::collections::{BTreeMap, BTreeSet};

use jigsvg_document::Drawing;
use jigsvg_game::Pose;
use jigsvg_geometry::{Cut, fill_path};
use jigsvg_render::scene::Groups;
use kurbo::{Affine, BezPath, Point, Rect, Shape};
use rayon::prelude::*;

use super::placement::PlacedRegion;
use super::viewport::Viewport;
use super::{Check, Finding};
use crate::{Area, Error, Matrix, Picture};

/// The side, in pixels, of the square chunks in which the table is rendered. Only chunks that
/// contain regions are rendered.
const CHUNK_SIDE: i32 = 2048;

/// The minimum side of a piece, in rendered pixels. Smaller pieces are enlarged so that they cover
/// some pixels completely.
const SMALLEST_SIDE: f64 = 4.0;

/// The fraction of a piece that may be covered by other content before the piece counts as out of a
/// player's reach.
const MAX_COVERED_FRACTION: f64 = 0.5;

pub(super) fn check(
    drawing: &Drawing<'_, '_>,
    file: &Groups<'_>,
    placed: &[PlacedRegion<'_>],
    viewport: Viewport,
) -> Result<Vec<Finding>, Error> {
    let game = drawing.document.game();
    let zoom = (SMALLEST_SIDE / game.side()).ceil();
    let scale = zoom / viewport.scale;
    let to_canvas = Matrix::scale(scale, scale) * viewport.to_pixels;
    let regions = comparable_regions(drawing, placed, to_canvas);
    let parts = regions
        .iter()
        .map(|region| (region.placed.drawn, region.pose, region.placed.outline.to_svg()));
    let reference = file.svg().with_other_text(&drawing.ideal(file.svg().size(), parts))?;
    let comparison =
        Comparison { cut: game.cut(), file, reference: Groups::new(&reference), scale, zoom };

    let shown = Area::around(to_canvas.bounds(viewport.view).inflate(-0.5, -0.5));
    let on_the_table = comparison.compare_table(&regions, shown)?;
    let overlapped = overlapped(&regions);
    let check_region = |(region, is_overlapped): (&CanvasRegion<'_>, bool)| {
        let pieces = region.placed.drawn.pieces.iter();
        let differing: MismatchesByPiece =
            pieces.filter_map(|piece| Some((*piece, *on_the_table.get(piece)?))).collect();
        let is_all_seen = !is_overlapped && shown.intersection(region.area) == region.area;
        match is_all_seen && differing.is_empty() {
            true => Ok(Vec::new()),
            false => comparison.compare_alone(region, differing),
        }
    };
    let findings: Result<Vec<_>, Error> =
        regions.par_iter().zip(overlapped).map(check_region).collect();
    Ok(findings?.concat())
}

/// A region of the puzzle file, with its position on the canvas where the file and its clean
/// reference copy are compared.
struct CanvasRegion<'a> {
    placed: &'a PlacedRegion<'a>,
    reference_id: String,
    pose: Pose,
    /// The transform from picture coordinates to the pixels of the comparison canvas.
    to_canvas: Affine,
    area: Area,
}

/// Returns the regions that can be drawn in the clean reference copy, with their positions on the
/// canvas. Regions with an illegal transform or a repeated first piece are skipped, since the
/// structure check reports them.
fn comparable_regions<'a>(
    drawing: &Drawing<'_, '_>,
    placed: &'a [PlacedRegion<'a>],
    to_canvas: Matrix,
) -> Vec<CanvasRegion<'a>> {
    let game = drawing.document.game();
    let mut first_pieces = BTreeSet::new();
    let comparable = |placed: &'a PlacedRegion<'a>| {
        let pieces = &placed.drawn.pieces;
        let pose = Pose::from_matrix(placed.matrix, game.rules().turns)?;
        let to_canvas = Affine::from(to_canvas * placed.matrix);
        // An incorrect clip path could be of any size, but nothing is drawn outside the picture's
        // rectangle.
        let whole = to_canvas.transform_rect_bbox(game.cut().picture());
        let area = Area::around((to_canvas * &placed.outline).bounding_box().intersect(whole));
        let reference_id = drawing.document.region_id(pieces[0]);
        first_pieces.insert(pieces[0]).then_some(CanvasRegion {
            placed,
            reference_id,
            pose,
            to_canvas,
            area,
        })
    };
    placed.iter().filter_map(comparable).collect()
}

/// Returns, for each region, whether a region drawn later may overlap it. Two regions with the same
/// pose lie as they do in the picture, and so cannot overlap.
fn overlapped(regions: &[CanvasRegion<'_>]) -> Vec<bool> {
    // Sweep and prune: with the bounding boxes sorted by their left sides, a box can intersect only
    // the later boxes that start before it ends.
    let mut from_left: Vec<_> = (0..regions.len()).collect();
    from_left.sort_by_key(|&index| regions[index].area.x);
    let mut overlapped = vec![false; regions.len()];
    for (rank, &index) in from_left.iter().enumerate() {
        let CanvasRegion { area, pose, .. } = regions[index];
        let is_near = |&&other: &&usize| f64::from(regions[other].area.x) < area.rect().x1;
        for &other in from_left[rank + 1..].iter().take_while(is_near) {
            let overlaps = area.intersection(regions[other].area).pixels() > 0;
            overlapped[index.min(other)] |= overlaps && pose != regions[other].pose;
        }
    }
    overlapped
}

/// The pixels that differ from the reference rendering, by piece number. Pieces with no such pixels
/// are absent.
type MismatchesByPiece = BTreeMap<u32, Mismatch>;

/// A summary of the pixels of one piece that differ from the reference rendering.
#[derive(Clone, Copy)]
struct Mismatch {
    pixels: u64,
    /// The position of one of the differing pixels, in picture coordinates.
    at: Point,
}

/// A puzzle file and its clean reference copy, ready to be rendered on the same canvas and
/// compared.
struct Comparison<'a> {
    cut: &'a Cut,
    file: &'a Groups<'a>,
    reference: Groups<'a>,
    /// The scale factor from the SVG file's intrinsic size to the comparison canvas.
    scale: f64,
    /// The scale factor from the picture's pixels to the comparison canvas's pixels.
    zoom: f64,
}

impl Comparison<'_> {
    /// Renders the whole file and its reference copy within `shown`, and returns the differing
    /// pixels of each piece. It works on one square chunk at a time, to bound memory.
    fn compare_table(
        &self,
        regions: &[CanvasRegion<'_>],
        shown: Area,
    ) -> Result<MismatchesByPiece, Error> {
        let mut chunks: BTreeMap<(i32, i32), Vec<&CanvasRegion<'_>>> = BTreeMap::new();
        for region in regions {
            let Rect { x0, y0, x1, y1 } = region.area.intersection(shown).rect();
            let spanned =
                |from: f64, to: f64| from as i32 / CHUNK_SIDE..=(to as i32 - 1) / CHUNK_SIDE;
            for row in spanned(y0, y1) {
                for column in spanned(x0, x1) {
                    chunks.entry((column, row)).or_default().push(region);
                }
            }
        }
        let compare = |(&(column, row), regions): (&(i32, i32), &Vec<&CanvasRegion<'_>>)| {
            let chunk = Area::new(
                column * CHUNK_SIDE,
                row * CHUNK_SIDE,
                CHUNK_SIDE as u32,
                CHUNK_SIDE as u32,
            );
            let used =
                regions.iter().map(|region| region.area).reduce(Area::union).unwrap_or_default();
            let area = chunk.intersection(used).intersection(shown);
            let actual = self.file.render(None, self.scale, area)?;
            let reference = self.reference.render(None, self.scale, area)?;
            Ok(self.attribute_to_pieces(differences(&actual, &reference, |_| true), area, regions))
        };
        let found: Result<Vec<_>, Error> = chunks.par_iter().map(compare).collect();
        let mut mismatches = MismatchesByPiece::new();
        for (piece, mismatch) in found?.into_iter().flatten() {
            mismatches
                .entry(piece)
                .and_modify(|sum| sum.pixels += mismatch.pixels)
                .or_insert(mismatch);
        }
        Ok(mismatches)
    }

    /// Renders `region` alone from both the file and its reference copy, and returns findings for
    /// pieces that are faded, recoloured or covered. `on_the_table` holds the region's pixels that
    /// differed when the whole file was rendered.
    fn compare_alone(
        &self,
        region: &CanvasRegion<'_>,
        mut on_the_table: MismatchesByPiece,
    ) -> Result<Vec<Finding>, Error> {
        let actual = self.file.render(Some(region.placed.id), self.scale, region.area)?;
        let reference =
            self.reference.render(Some(&region.reference_id), self.scale, region.area)?;
        let [faded, recoloured] = [false, true].map(|is_opaque| {
            let wrong = differences(&actual, &reference, |alpha| (alpha == 255) == is_opaque);
            self.attribute_to_pieces(wrong, region.area, &[region])
        });
        on_the_table
            .retain(|piece, _| !faded.contains_key(piece) && !recoloured.contains_key(piece));
        let (mostly_covered, partly_covered) =
            on_the_table.into_iter().partition(|&(piece, mismatch)| {
                let whole = self.cut.piece_outline(piece).path().area() * self.zoom * self.zoom;
                mismatch.pixels as f64 > MAX_COVERED_FRACTION * whole
            });
        let kinds = [
            (faded, Check::Reach, "the piece is hidden or faded"),
            (recoloured, Check::Picture, "the piece is recoloured or painted over"),
            (mostly_covered, Check::Reach, "another element covers or tints the piece"),
            (partly_covered, Check::Picture, "another element covers or tints the piece"),
        ];
        let finding = |(mismatches, check, fault): (MismatchesByPiece, _, _)| {
            let pieces: Vec<_> = mismatches.keys().copied().collect();
            let pixels: u64 = mismatches.values().map(|mismatch| mismatch.pixels).sum();
            let at = mismatches.values().next()?.at;
            Some(Finding::new(check, &pieces, format!("{fault} on {pixels} pixels")).at(at))
        };
        Ok(kinds.into_iter().filter_map(finding).collect())
    }

    /// Attributes each pixel of `area` that is flagged in `wrong` to the frontmost piece there, and
    /// returns a summary for each piece. A pixel that the frontmost region covers only partly is
    /// ignored.
    fn attribute_to_pieces(
        &self,
        mut wrong: Vec<bool>,
        area: Area,
        regions: &[&CanvasRegion<'_>],
    ) -> MismatchesByPiece {
        let mut mismatches = MismatchesByPiece::new();
        if !wrong.contains(&true) {
            return mismatches;
        }
        let index = |(x, y): (i32, i32)| {
            (y - area.y) as usize * area.width as usize + (x - area.x) as usize
        };
        // From front to back, each region claims the pixels that it touches, so that none is
        // attributed to a region beneath. Each claimed pixel then goes to the piece that covers
        // most of it.
        for region in regions.iter().rev() {
            let mut own = Vec::new();
            for (pixel, alpha) in covered(&(region.to_canvas * &region.placed.outline), area) {
                if std::mem::take(&mut wrong[index(pixel)]) && alpha == 255 {
                    own.push(index(pixel));
                }
            }
            if own.is_empty() {
                continue;
            }
            for &piece in &region.placed.drawn.pieces {
                let outline = region.to_canvas * self.cut.piece_outline(piece).path();
                let is_in_piece =
                    |&(pixel, alpha): &_| alpha > 127 && own.binary_search(&index(pixel)).is_ok();
                let pixels: Vec<_> = covered(&outline, area).filter(is_in_piece).collect();
                if let Some(&((x, y), _)) = pixels.get(pixels.len() / 2) {
                    let at = region.to_canvas.inverse()
                        * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                    mismatches.insert(piece, Mismatch { pixels: pixels.len() as u64, at });
                }
            }
        }
        mismatches
    }
}

/// Returns a flag for each pixel, which is set if the reference is opaque there, `actual` differs
/// from it, and `counts` accepts the alpha of `actual`.
fn differences(actual: &Picture, reference: &Picture, counts: impl Fn(u8) -> bool) -> Vec<bool> {
    let pairs = actual.pixels().iter().zip(reference.pixels());
    pairs
        .map(|(actual, reference)| reference[3] == 255 && actual != reference && counts(actual[3]))
        .collect()
}

/// Returns each pixel of `within` that the filled `path` touches, row by row, as its (x, y) and its
/// coverage out of 255.
fn covered(path: &BezPath, within: Area) -> impl Iterator<Item = ((i32, i32), u8)> + use<> {
    let area = Area::around(path.bounding_box()).intersection(within);
    let (columns, rows) = (area.x..area.x + area.width as i32, area.y..area.y + area.height as i32);
    let pixels = rows.flat_map(move |y| columns.clone().map(move |x| (x, y)));
    pixels.zip(fill_path(path, area.rect())).filter(|&(_, alpha)| alpha > 0)
}
