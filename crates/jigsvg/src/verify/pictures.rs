//! Checks that each region's images fill its clip path, decode, and match where they overlap.

use jigsvg_document::{Drawing, DrawnImage, DrawnRegion, JPEG_BLOCK};
use jigsvg_geometry::Cut;
use kurbo::Point;
use rayon::prelude::*;

use super::{Check, Finding, structure};
use crate::tiles::{self, TileFault};
use crate::{Area, Diff, Error, Limit, Limits, Picture, Tolerance};

/// The tolerance for comparing two tiles where they overlap. They should be identical, apart from
/// the rounding of a different JPEG decoder.
const OVERLAP_TOLERANCE: Tolerance = Tolerance::new(2, 0);

pub(super) struct TileCheck {
    pub findings: Vec<Finding>,
    /// Whether every tile decodes. If one does not, the puzzle file cannot be rendered.
    pub drawable: bool,
}

pub(super) fn check(drawing: &Drawing<'_, '_>, limits: &Limits) -> Result<TileCheck, Error> {
    let cut = drawing.document.game().cut();
    let regions: Vec<_> = drawing
        .regions
        .iter()
        .filter(|region| structure::has_valid_pieces(drawing, region))
        .collect();
    if let Some(url) = drawing.link() {
        let findings = regions.iter().filter_map(|region| link_fault(cut, region, url)).collect();
        return Ok(TileCheck { findings, drawable: true });
    }
    // All decoded tiles are in memory at once, so limit their total area. A tile that extends
    // outside the picture is not decoded, so only the area inside counts.
    let boxes = drawing.images().filter_map(|image| image.piece.and(image.place)).map(tiles::area);
    let pixels = boxes.map(|area| area.intersection(Area::around(cut.picture())).pixels()).sum();
    limits.check(Limit::Pixels, pixels)?;

    let mut findings = Vec::new();
    let mut own: Vec<Option<&DrawnImage<'_, '_>>> = vec![None; cut.piece_count() as usize];
    for region in &regions {
        for image in &region.images {
            match image.piece.filter(|piece| region.pieces.binary_search(piece).is_ok()) {
                Some(piece) if own[piece as usize].replace(image).is_none() => {}
                _ => findings.push(Finding::new(
                    Check::Picture,
                    &region.pieces,
                    "the region holds a tile that is not its own, or the same tile twice",
                )),
            }
        }
        let bare = region.pieces.iter().filter(|&&piece| own[piece as usize].is_none());
        findings.extend(
            bare.map(|&piece| Finding::new(Check::Picture, &[piece], "the piece has no tile")),
        );
    }
    let decoded: Vec<_> = own
        .par_iter()
        .enumerate()
        .map(|(piece, image)| image.map(|image| decode(cut, piece as u32, image, limits)))
        .collect();
    let mut drawable = true;
    for (piece, tile) in (0..).zip(&decoded) {
        let Some(Err(fault)) = tile else { continue };
        drawable &= !matches!(fault, TileFault::Undecodable(_));
        findings.push(Finding::new(Check::Picture, &[piece], format!("the tile {fault}")));
    }
    let sound = |piece: u32| decoded[piece as usize].as_ref()?.as_ref().ok();
    // Compare each pair of neighbouring tiles once, starting from the lower-numbered piece.
    let compare = |piece: u32, other: u32| {
        let place = disagreement(sound(piece)?, sound(other)?)?;
        let fault = "the pieces' tiles differ where they overlap";
        Some(Finding::new(Check::Picture, &[piece, other], fault).at(place))
    };
    let disagreements = (0..cut.piece_count()).into_par_iter().flat_map_iter(|piece| {
        let later = cut.neighbours(piece).into_iter().filter(move |&other| other > piece);
        later.filter_map(move |other| compare(piece, other))
    });
    findings.par_extend(disagreements);
    Ok(TileCheck { findings, drawable })
}

/// Returns a finding unless the region's only image is the linked picture `url`, stretched over the
/// whole cut.
fn link_fault(cut: &Cut, region: &DrawnRegion<'_, '_>, url: &str) -> Option<Finding> {
    let whole = Area::around(cut.picture());
    let right = matches!(&region.images[..], [image] if image.url == url && image.place.map(tiles::area) == Some(whole));
    (!right).then(|| {
        Finding::new(
            Check::Picture,
            &region.pieces,
            "the region does not hold the linked picture once, in place",
        )
    })
}

/// Decodes the tile of `piece`, and returns its rectangle and its pixels. Fails if the rectangle is
/// misplaced or does not contain the piece, or if the tile is corrupt or not opaque.
fn decode(
    cut: &Cut,
    piece: u32,
    image: &DrawnImage<'_, '_>,
    limits: &Limits,
) -> Result<(Area, Picture), TileFault> {
    let area = image.place.map(tiles::area).ok_or(TileFault::OffPixels)?;
    let inside = area.intersection(Area::around(cut.picture())) == area;
    // Overlapping JPEG tiles decode identically only if they start on the same grid of blocks.
    if !inside
        || area.x % JPEG_BLOCK != 0
        || area.y % JPEG_BLOCK != 0
        || !area.rect().inflate(0.01, 0.01).contains_rect(cut.bounds(piece))
    {
        return Err(TileFault::OutOfPlace(area));
    }
    let foreign = || TileFault::Undecodable("the image is not an embedded PNG or JPEG".to_owned());
    let picture = tiles::decode(&image.tile().ok_or_else(foreign)?, limits)?;
    if picture.is_opaque() { Ok((area, picture)) } else { Err(TileFault::Translucent) }
}

/// Returns a point, in picture coordinates, at which two overlapping tiles differ, or `None` if
/// they match.
fn disagreement(a: &(Area, Picture), b: &(Area, Picture)) -> Option<Point> {
    let shared = a.0.intersection(b.0);
    let [ours, theirs] = [a, b].map(|(area, picture)| {
        picture.crop(Area { x: shared.x - area.x, y: shared.y - area.y, ..shared })
    });
    let diff = (ours != theirs).then(|| Diff::new(&ours, &theirs, OVERLAP_TOLERANCE))?;
    Some(diff.areas.first()?.rect().center() + shared.rect().origin().to_vec2())
}
