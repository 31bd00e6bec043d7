//! Each clip is filled by its pictures, which decode and agree where they overlap.

use jigsvg_document::{Drawing, DrawnImage, DrawnRegion};
use jigsvg_geometry::Cut;
use kurbo::Point;
use rayon::prelude::*;

use super::{Check, Finding, structure};
use crate::tiles::{self, TileFault};
use crate::{Area, Diff, Error, Limit, Limits, Picture, Tolerance};

/// Tiles decode alike where they overlap, give or take the rounding of another JPEG decoder.
const AGREEMENT: Tolerance = Tolerance::new(2, 0);

pub(super) struct Tiles {
    pub findings: Vec<Finding>,
    /// Whether every picture decodes, without which the file cannot be drawn.
    pub drawable: bool,
}

pub(super) fn check(drawing: &Drawing<'_, '_>, limits: &Limits) -> Result<Tiles, Error> {
    let cut = drawing.document.game.cut();
    let regions: Vec<_> =
        drawing.regions.iter().filter(|region| structure::is_known(drawing, region)).collect();
    if let Some(url) = drawing.link() {
        let findings = regions.iter().filter_map(|region| link_fault(cut, region, url)).collect();
        return Ok(Tiles { findings, drawable: true });
    }
    // All the tiles are held at once, and one that is out of place is not decoded.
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
                    "its region holds a tile that is not its own, or one twice",
                )),
            }
        }
        let bare = region.pieces.iter().filter(|&&piece| own[piece as usize].is_none());
        findings
            .extend(bare.map(|&piece| Finding::new(Check::Picture, &[piece], "it has no tile")));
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
        findings.push(Finding::new(Check::Picture, &[piece], format!("its tile {fault}")));
    }
    let sound = |piece: u32| decoded[piece as usize].as_ref()?.as_ref().ok();
    // Each pair of neighbours is compared once, from its lower piece.
    let compare = |piece: u32, other: u32| {
        let place = disagreement(sound(piece)?, sound(other)?)?;
        let fault = "their tiles differ where they overlap";
        Some(Finding::new(Check::Picture, &[piece, other], fault).at(place))
    };
    let disagreements = (0..cut.piece_count()).into_par_iter().flat_map_iter(|piece| {
        let later = cut.neighbours(piece).into_iter().filter(move |&other| other > piece);
        later.filter_map(move |other| compare(piece, other))
    });
    findings.par_extend(disagreements);
    Ok(Tiles { findings, drawable })
}

/// A finding, unless the region holds just the linked picture, stretched over the whole cut.
fn link_fault(cut: &Cut, region: &DrawnRegion<'_, '_>, url: &str) -> Option<Finding> {
    let whole = Area::around(cut.picture());
    let right = matches!(&region.images[..], [image] if image.url == url && image.place.map(tiles::area) == Some(whole));
    (!right).then(|| {
        Finding::new(
            Check::Picture,
            &region.pieces,
            "its region does not hold the linked picture once, in place",
        )
    })
}

/// A piece's tile and its box, if the box holds the piece and the tile is opaque.
fn decode(
    cut: &Cut,
    piece: u32,
    image: &DrawnImage<'_, '_>,
    limits: &Limits,
) -> Result<(Area, Picture), TileFault> {
    let area = image.place.map(tiles::area).ok_or(TileFault::OffPixels)?;
    let inside = area.intersection(Area::around(cut.picture())) == area;
    // JPEG tiles agree only if they start on the same 8 px grid.
    if !inside
        || area.x % 8 != 0
        || area.y % 8 != 0
        || !area.rect().inflate(0.01, 0.01).contains_rect(cut.bounds(piece))
    {
        return Err(TileFault::OutOfPlace(area));
    }
    let foreign = || TileFault::Undecodable("it is no embedded PNG or JPEG".to_owned());
    let picture = tiles::decode(&image.tile().ok_or_else(foreign)?, limits)?;
    if picture.is_opaque() { Ok((area, picture)) } else { Err(TileFault::Translucent) }
}

/// A point of the picture at which two tiles overlap and differ, if there is one.
fn disagreement(a: &(Area, Picture), b: &(Area, Picture)) -> Option<Point> {
    let shared = a.0.intersection(b.0);
    let [ours, theirs] = [a, b].map(|(area, picture)| {
        picture.crop(Area { x: shared.x - area.x, y: shared.y - area.y, ..shared })
    });
    let diff = (ours != theirs).then(|| Diff::new(&ours, &theirs, AGREEMENT))?;
    Some(diff.areas.first()?.rect().center() + shared.rect().origin().to_vec2())
}
