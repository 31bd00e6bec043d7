//! The checks on a puzzle file that need only its XML: ids, references, transforms and the regions'
//! lists of pieces.

use std::collections::BTreeMap;

use jigsvg_document::{Drawing, DrawnRegion};
use jigsvg_game::Pose;
use jigsvg_input::xml;
use roxmltree::Node;

use super::{Check, Finding};

pub(super) fn check(drawing: &Drawing<'_, '_>) -> Vec<Finding> {
    let cut = drawing.document.game().cut();
    let mut findings = references(drawing);
    let mut holders = vec![0; cut.piece_count() as usize];
    for region in &drawing.regions {
        for &piece in &region.pieces {
            if let Some(count) = holders.get_mut(piece as usize) {
                *count += 1;
            }
        }
        if let Some(fault) = region_fault(drawing, region) {
            findings.push(Finding::new(Check::Structure, &region.pieces, fault));
        }
    }
    for (piece, &count) in (0..).zip(&holders).filter(|&(_, &count)| count != 1) {
        let fault = if count == 0 {
            "the piece is in no region".to_owned()
        } else {
            format!("the piece is in {count} regions")
        };
        findings.push(Finding::new(Check::Structure, &[piece], fault));
    }
    let crossing = cut.find_crossing();
    findings.extend(crossing.map(|found| {
        Finding::new(Check::Outline, &[found.piece], "the piece's outline crosses itself")
            .at(found.at.into())
    }));
    findings
}

/// Returns whether the region lists at least one piece and all its pieces exist in the cut, so that
/// they are safe to look up.
pub(super) fn has_valid_pieces(drawing: &Drawing<'_, '_>, region: &DrawnRegion<'_, '_>) -> bool {
    region.pieces.last().is_some_and(|&last| last < drawing.document.game().cut().piece_count())
}

/// Returns a message for the first problem with a region's pieces, id or transform, or `None` if
/// there is no problem.
fn region_fault(drawing: &Drawing<'_, '_>, region: &DrawnRegion<'_, '_>) -> Option<&'static str> {
    let game = drawing.document.game();
    let Some(matrix) = region.matrix.filter(|matrix| matrix.is_finite()) else {
        return Some("the region's matrix is not finite numbers");
    };
    // A pure rotation has a = d, b = −c and a determinant of 1.
    let [a, b, c, d, ..] = matrix.coefficients();
    let faults = [
        (
            !has_valid_pieces(drawing, region),
            "a region names no pieces, or one that the cut does not have",
        ),
        (!region.group.has_attribute("id"), "the region has no id"),
        (matrix.determinant() < 0.0, "the matrix mirrors the region"),
        (
            [a - d, b + c, matrix.determinant() - 1.0].iter().any(|error| error.abs() > 1e-5),
            "the matrix scales or skews the region",
        ),
        (
            Pose::from_matrix(matrix, game.rules().turns).is_none(),
            "the region is turned by an angle that a player cannot undo",
        ),
    ];
    let fault = faults.into_iter().find_map(|(present, fault)| present.then_some(fault));
    fault.or_else(|| {
        (!game.cut().is_connected(&region.pieces))
            .then_some("the region's pieces are not connected")
    })
}

/// Returns findings for duplicate ids, and for `clip-path` and `href` references that do not
/// resolve.
fn references(drawing: &Drawing<'_, '_>) -> Vec<Finding> {
    let mut by_id: BTreeMap<&str, Vec<Node<'_, '_>>> = BTreeMap::new();
    for node in drawing.root.descendants() {
        if let Some(id) = node.attribute("id") {
            by_id.entry(id).or_default().push(node);
        }
    }
    let finding = |nodes: &[Node<'_, '_>], fault: String| {
        let regions =
            nodes.iter().flat_map(Node::ancestors).filter_map(|node| node.attribute("data-pieces"));
        let mut pieces: Vec<u32> = regions
            .flat_map(str::split_whitespace)
            .filter_map(|piece| piece.parse().ok())
            .collect();
        pieces.dedup();
        Finding::new(Check::Structure, &pieces, fault)
    };
    let doubled = by_id.iter().filter(|(_, nodes)| nodes.len() > 1);
    let mut findings: Vec<_> = doubled
        .map(|(id, nodes)| finding(nodes, format!("the id {id:?} is used {} times", nodes.len())))
        .collect();
    for node in drawing.root.descendants() {
        let is_clip = |id| {
            by_id.get(id).is_some_and(|nodes: &Vec<Node<'_, '_>>| nodes[0].has_tag_name("clipPath"))
        };
        if let Some(clip) =
            node.attribute("clip-path").filter(|clip| !xml::referenced_ids(clip).any(is_clip))
        {
            findings.push(finding(&[node], format!("the clip-path {clip:?} names no clipPath")));
        }
        if let Some(id) = xml::href(node)
            .and_then(|href| href.strip_prefix('#'))
            .filter(|id| !by_id.contains_key(id))
        {
            findings.push(finding(
                &[node],
                format!("an element refers to the id {id:?}, which no element has"),
            ));
        }
    }
    findings
}
