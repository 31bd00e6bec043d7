//! Each piece looks as it should: the file as it stands is drawn beside its ideal, pixel by pixel.
//!
//! The ideal holds the regions and nothing else, so only pixels that a piece covers whole are
//! compared, and an author is free to decorate the table. A region is also drawn alone if others
//! lie on it or it hangs over the rim, since a player will bring that part to light. Drawing alone
//! tells, too, whether a difference is the region's own or comes from something over it.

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

/// The table is drawn in squares of this side, and only where regions lie.
const SQUARE: i32 = 2048;

/// Smaller pieces are enlarged until their side has this many pixels, so that some are whole.
const SMALLEST_SIDE: f64 = 4.0;

/// A piece of which more than this share is covered is out of a player's reach.
const MOSTLY: f64 = 0.5;

pub(super) fn check(
    drawing: &Drawing<'_, '_>,
    file: &Groups<'_>,
    placed: &[PlacedRegion<'_>],
    viewport: Viewport,
) -> Result<Vec<Finding>, Error> {
    let game = &drawing.document.game;
    let zoom = (SMALLEST_SIDE / game.side()).ceil();
    let scale = zoom / viewport.scale;
    let to_canvas = Matrix::scale(scale, scale) * viewport.to_pixels;
    let regions = judged_regions(drawing, placed, to_canvas);
    let parts = regions
        .iter()
        .map(|region| (region.placed.drawn, region.pose, region.placed.outline.to_svg()));
    let ideal = file.svg().with_other_text(&drawing.ideal(file.svg().size(), parts))?;
    let comparison = Comparison { cut: game.cut(), file, ideal: Groups::new(&ideal), scale, zoom };

    let shown = Area::around(to_canvas.bounds(viewport.view).inflate(-0.5, -0.5));
    let on_the_table = comparison.on_the_table(&regions, shown)?;
    let buried = buried(&regions);
    let check_region = |(region, is_buried): (&Region<'_>, bool)| {
        let pieces = region.placed.drawn.pieces.iter();
        let differing: Patches =
            pieces.filter_map(|piece| Some((*piece, *on_the_table.get(piece)?))).collect();
        let is_all_seen = !is_buried && shown.intersection(region.area) == region.area;
        match is_all_seen && differing.is_empty() {
            true => Ok(Vec::new()),
            false => comparison.alone(region, differing),
        }
    };
    let findings: Result<Vec<_>, Error> =
        regions.par_iter().zip(buried).map(check_region).collect();
    Ok(findings?.concat())
}

/// A region, on the canvas that is compared.
struct Region<'a> {
    placed: &'a PlacedRegion<'a>,
    ideal_id: String,
    pose: Pose,
    /// From the picture to the canvas.
    to_canvas: Affine,
    area: Area,
}

/// The regions that the ideal can hold. The structure check has reported the others.
fn judged_regions<'a>(
    drawing: &Drawing<'_, '_>,
    placed: &'a [PlacedRegion<'a>],
    to_canvas: Matrix,
) -> Vec<Region<'a>> {
    let game = &drawing.document.game;
    let mut first_pieces = BTreeSet::new();
    let judged = |placed: &'a PlacedRegion<'a>| {
        let pieces = &placed.drawn.pieces;
        let pose = Pose::from_matrix(placed.matrix, game.rules().turns)?;
        let to_canvas = Affine::from(to_canvas * placed.matrix);
        // A wrong clip could be of any size, but shows nothing beyond the picture.
        let whole = to_canvas.transform_rect_bbox(game.cut().picture());
        let area = Area::around((to_canvas * &placed.outline).bounding_box().intersect(whole));
        let ideal_id = drawing.document.region_id(pieces[0]);
        first_pieces.insert(pieces[0]).then_some(Region { placed, ideal_id, pose, to_canvas, area })
    };
    placed.iter().filter_map(judged).collect()
}

/// For each region, whether a later one may lie on it. Those that lie as in the picture cannot.
fn buried(regions: &[Region<'_>]) -> Vec<bool> {
    // Sweep and prune: sorted by their left sides, a box can meet only those that follow it and
    // start before it ends.
    let mut from_left: Vec<_> = (0..regions.len()).collect();
    from_left.sort_by_key(|&index| regions[index].area.x);
    let mut buried = vec![false; regions.len()];
    for (rank, &index) in from_left.iter().enumerate() {
        let Region { area, pose, .. } = regions[index];
        let is_near = |&&other: &&usize| f64::from(regions[other].area.x) < area.rect().x1;
        for &other in from_left[rank + 1..].iter().take_while(is_near) {
            let overlaps = area.intersection(regions[other].area).pixels() > 0;
            buried[index.min(other)] |= overlaps && pose != regions[other].pose;
        }
    }
    buried
}

/// The wrong pixels of each piece that has some.
type Patches = BTreeMap<u32, Patch>;

/// The wrong pixels of one piece.
#[derive(Clone, Copy)]
struct Patch {
    pixels: u64,
    /// One of them, in the picture.
    at: Point,
}

/// The file and its ideal, drawn on the same canvas.
struct Comparison<'a> {
    cut: &'a Cut,
    file: &'a Groups<'a>,
    ideal: Groups<'a>,
    /// From the file's own size to the canvas.
    scale: f64,
    /// From the picture's pixels to the canvas's.
    zoom: f64,
}

impl Comparison<'_> {
    /// Compares the whole drawings within `shown`, a square at a time so that memory stays bounded.
    fn on_the_table(&self, regions: &[Region<'_>], shown: Area) -> Result<Patches, Error> {
        let mut squares: BTreeMap<(i32, i32), Vec<&Region<'_>>> = BTreeMap::new();
        for region in regions {
            let Rect { x0, y0, x1, y1 } = region.area.intersection(shown).rect();
            let spanned = |from: f64, to: f64| from as i32 / SQUARE..=(to as i32 - 1) / SQUARE;
            for row in spanned(y0, y1) {
                for column in spanned(x0, x1) {
                    squares.entry((column, row)).or_default().push(region);
                }
            }
        }
        let compare = |(&(column, row), regions): (&(i32, i32), &Vec<&Region<'_>>)| {
            let square = Area::new(column * SQUARE, row * SQUARE, SQUARE as u32, SQUARE as u32);
            let used =
                regions.iter().map(|region| region.area).reduce(Area::union).unwrap_or_default();
            let area = square.intersection(used).intersection(shown);
            let actual = self.file.render(None, self.scale, area)?;
            let ideal = self.ideal.render(None, self.scale, area)?;
            Ok(self.blame(differences(&actual, &ideal, |_| true), area, regions))
        };
        let found: Result<Vec<_>, Error> = squares.par_iter().map(compare).collect();
        let mut patches = Patches::new();
        for (piece, patch) in found?.into_iter().flatten() {
            patches.entry(piece).and_modify(|sum| sum.pixels += patch.pixels).or_insert(patch);
        }
        Ok(patches)
    }

    /// Compares one region by itself, and explains the pixels of it that differ `on_the_table`.
    fn alone(&self, region: &Region<'_>, mut on_the_table: Patches) -> Result<Vec<Finding>, Error> {
        let actual = self.file.render(Some(region.placed.id), self.scale, region.area)?;
        let ideal = self.ideal.render(Some(&region.ideal_id), self.scale, region.area)?;
        let [faded, recoloured] = [false, true].map(|is_opaque| {
            let wrong = differences(&actual, &ideal, |alpha| (alpha == 255) == is_opaque);
            self.blame(wrong, region.area, &[region])
        });
        on_the_table
            .retain(|piece, _| !faded.contains_key(piece) && !recoloured.contains_key(piece));
        let (lost, patched) = on_the_table.into_iter().partition(|&(piece, patch)| {
            let whole = self.cut.piece_outline(piece).path().area() * self.zoom * self.zoom;
            patch.pixels as f64 > MOSTLY * whole
        });
        let kinds = [
            (faded, Check::Reach, "it is hidden or faded"),
            (recoloured, Check::Picture, "it is recoloured or painted over"),
            (lost, Check::Reach, "something that is no piece covers or tints it"),
            (patched, Check::Picture, "something that is no piece covers or tints it"),
        ];
        let finding = |(patches, check, fault): (Patches, _, _)| {
            let pieces: Vec<_> = patches.keys().copied().collect();
            let pixels: u64 = patches.values().map(|patch| patch.pixels).sum();
            let at = patches.values().next()?.at;
            Some(Finding::new(check, &pieces, format!("{fault} on {pixels} pixels")).at(at))
        };
        Ok(kinds.into_iter().filter_map(finding).collect())
    }

    /// Gives each `wrong` pixel of `area` to the piece that is in front there, if that covers it whole.
    fn blame(&self, mut wrong: Vec<bool>, area: Area, regions: &[&Region<'_>]) -> Patches {
        let mut patches = Patches::new();
        if !wrong.contains(&true) {
            return patches;
        }
        let index = |(x, y): (i32, i32)| {
            (y - area.y) as usize * area.width as usize + (x - area.x) as usize
        };
        // From front to back, each region claims the pixels that it touches, so that none is blamed
        // on a region beneath. Its own pixels then go to whichever piece covers most of each.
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
                let is_its =
                    |&(pixel, alpha): &_| alpha > 127 && own.binary_search(&index(pixel)).is_ok();
                let pixels: Vec<_> = covered(&outline, area).filter(is_its).collect();
                if let Some(&((x, y), _)) = pixels.get(pixels.len() / 2) {
                    let at = region.to_canvas.inverse()
                        * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                    patches.insert(piece, Patch { pixels: pixels.len() as u64, at });
                }
            }
        }
        patches
    }
}

/// For each pixel, whether it differs where the ideal is opaque, and has an alpha that `counts`.
fn differences(actual: &Picture, ideal: &Picture, counts: impl Fn(u8) -> bool) -> Vec<bool> {
    let pairs = actual.pixels().iter().zip(ideal.pixels());
    pairs.map(|(actual, ideal)| ideal[3] == 255 && actual != ideal && counts(actual[3])).collect()
}

/// Each pixel of `within` that `path` touches, in rows, and how much of it is covered.
fn covered(path: &BezPath, within: Area) -> impl Iterator<Item = ((i32, i32), u8)> + use<> {
    let area = Area::around(path.bounding_box()).intersection(within);
    let (columns, rows) = (area.x..area.x + area.width as i32, area.y..area.y + area.height as i32);
    let pixels = rows.flat_map(move |y| columns.clone().map(move |x| (x, y)));
    pixels.zip(fill_path(path, area.rect())).filter(|&(_, alpha)| alpha > 0)
}
