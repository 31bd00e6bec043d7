//! Builds the report of a verification, with an enlarged and marked close-up of each finding.

use std::cell::LazyCell;

use jigsvg_document::Drawing;
use jigsvg_geometry::number;
use kurbo::Rect;
use svg::node::element::{Circle, Group, Path};

use super::viewport::Viewport;
use super::{Finding, Verification, diagram};
use crate::{Area, Change, Error, Matrix, OpenOptions, Picture, Report, Sprite, Svg, tiles};

/// The side of each finding's square close-up image, in pixels.
const SIDE: u32 = 720;

/// The maximum number of findings of each check that get a close-up in a report. Later findings are
/// listed without one.
const MAX_CLOSE_UPS: usize = 60;

impl Verification {
    /// Returns a report that lists each finding, with a close-up of its position. `text` is the
    /// puzzle file that was verified.
    ///
    /// # Errors
    ///
    /// Fails only if a close-up cannot be encoded. A finding that cannot be drawn is listed without
    /// one.
    pub fn report(&self, text: &str, options: &OpenOptions) -> Result<Report, Error> {
        let close_ups = |drawing: Drawing<'_, '_>| {
            let svg =
                LazyCell::new(|| Svg::parse(without_broken_tiles(&drawing, options), options).ok());
            let mut shown = Vec::new();
            let draw = |finding: &Finding| {
                if shown.iter().filter(|&&check| check == finding.check).count() == MAX_CLOSE_UPS {
                    return None;
                }
                shown.push(finding.check);
                match finding.flaw.as_ref().zip(self.material.as_ref()) {
                    Some((flaw, checked)) => {
                        diagram::draw(flaw, drawing.document.game().cut(), checked, SIDE)
                    }
                    None => close_up(finding, &drawing, svg.as_ref()?),
                }
            };
            self.findings.iter().map(draw).collect()
        };
        let pictures: Vec<Option<Picture>> = match self.is_right() {
            true => Vec::new(),
            false => Drawing::read(text, &options.limits, close_ups).unwrap_or_default(),
        };
        let mut changes = Vec::new();
        for (index, finding) in self.findings.iter().enumerate() {
            changes.push(Change::finding(
                &finding.heading(),
                &finding.to_string(),
                pictures.get(index).and_then(Option::as_ref),
            )?);
        }
        Ok(Report::new(
            if self.is_right() { "The puzzle is right" } else { "What is wrong with the puzzle" },
            changes,
        ))
    }
}

/// Returns the puzzle file's text without the tiles that do not decode, so that the rest can be
/// drawn. Those elements are overwritten with spaces, so the other elements' byte ranges stay
/// valid.
fn without_broken_tiles(drawing: &Drawing<'_, '_>, options: &OpenOptions) -> String {
    let mut text = drawing.root.document().input_text().to_owned();
    let images = drawing.images().filter(|image| image.piece.is_some());
    for image in images.filter(|image| {
        image.tile().is_none_or(|tile| tiles::decode(&tile, &options.limits).is_err())
    }) {
        text.replace_range(image.element.range(), &" ".repeat(image.element.range().len()));
    }
    text
}

/// Renders a close-up of the table around a finding, marked with its first piece's correct outline
/// and a ring at its position. Returns `None` if the finding has no position or piece, or if
/// rendering fails.
fn close_up(finding: &Finding, drawing: &Drawing<'_, '_>, svg: &Svg) -> Option<Picture> {
    let cut = drawing.document.game().cut();
    let (x, y) = finding.place?;
    let &piece = finding.pieces.first().filter(|&&piece| piece < cut.piece_count())?;
    let region = drawing.regions.iter().find(|region| region.pieces.contains(&piece));
    let matrix = region
        .and_then(|region| region.matrix)
        .filter(|matrix| matrix.invert().is_some())
        .unwrap_or_default();
    let to_pixels = Viewport::new(drawing, svg.size()).to_pixels * matrix;
    let around = to_pixels.bounds(cut.bounds(piece).union(Rect::new(x, y, x, y)));
    // The piece fills two thirds of the close-up.
    let scale = f64::from(SIDE) / (1.5 * around.size().max_side());
    let corner =
        (around.center().to_vec2() * scale).round() - kurbo::Vec2::splat(f64::from(SIDE / 2));
    let mut picture =
        svg.render_area(scale, Area::new(corner.x as i32, corner.y as i32, SIDE, SIDE)).ok()?;

    let to_close_up =
        Matrix::translate(-corner.x, -corner.y) * Matrix::scale(scale, scale) * to_pixels;
    // The size of one close-up pixel in picture coordinates, so that the marks have the same size
    // at any scale.
    let pixel = 1.0 / to_close_up.determinant().abs().sqrt();
    let outline = Path::new()
        .set("d", cut.piece_outline(piece).path_data())
        .set("stroke-dasharray", number(6.0 * pixel, 4));
    let ring = Circle::new()
        .set("cx", x)
        .set("cy", y)
        .set("r", number(22.0 * pixel, 4))
        .set("stroke", "#ff0040");
    let marks = Group::new()
        .set("transform", to_close_up.to_string())
        .set("fill", "none")
        .set("stroke", "#ffe000");
    let marks = marks.set("stroke-width", number(2.0 * pixel, 4)).add(outline).add(ring);
    let overlay = svg::Document::new().set("width", SIDE).set("height", SIDE).add(marks);
    Sprite::new(Svg::parse(overlay.to_string(), &OpenOptions::default()).ok()?.render(1.0).ok()?)
        .draw(&mut picture);
    Some(picture)
}
