//! Cutting a picture into an SVG's own shapes, which leaves no free edges.
//!
//! Figures and letters are painted over the shapes, and a mask is applied to them all. [`groups`]
//! decides which shapes share a piece, the borders between pieces become the edges, and [`links`]
//! connects the islands.

mod groups;
mod links;

use kurbo::{Affine, CubicBez, Point, Rect};

use self::groups::Groups;
use super::placing::Placements;
use super::plan::{EdgeInfo, Plan};
use super::{CutError, Cutter, Steering, outline_of, spread};
use crate::crossing::Polyline;
use crate::labels::Border;
use crate::line_index::LineIndex;
use crate::{Count, Cut, Edge, Random, Shape, ShapeMap, shape};

/// The least and the greatest distance between an edge and its traced border, in samples. Within
/// these limits it is a fixed share of the smaller piece's size.
const TOLERANCES: (f64, f64) = (0.2, 0.6);
const TOLERANCE_SHARE: f64 = 0.005;

/// Cuts `picture` into `shapes`, and returns the cut with notes for the author. Fails as
/// [`Cutter::cut_steered`] does.
pub(super) fn cut(
    cutter: &Cutter,
    mut shapes: ShapeMap,
    picture: Rect,
    mask: Option<&Shape>,
    steering: &Steering,
    random: &mut Random,
) -> Result<(Cut, Vec<String>), CutError> {
    let (to_samples, own_count) = (shapes.to_samples(picture), shapes.names.len());
    shapes.close_gaps();
    for outline in figures(cutter, &shapes, picture, mask, steering, random)? {
        shapes.add_path(&(to_samples * shape::path(&[outline])));
    }
    if let Some(mask) = mask {
        shapes.clip_to(&(to_samples * mask.path_on(picture)));
    }
    shapes.remove_specks();

    let borders = shapes.borders();
    let mut groups = Groups::new(&shapes, &borders, own_count);
    for kept in &steering.kept {
        groups.keep_whole(kept, to_samples)?;
    }
    groups.merge_small(to_samples.determinant().sqrt());
    let (pieces, labels) = groups.pieces();
    if labels.len() < 2 {
        return Err(CutError::TooFewShapes(labels.len()));
    }

    let borders: Vec<_> = borders.iter().filter(|border| matches!(border.labels.map(|label| pieces[usize::from(label)]), [a, b] if a != b)).collect();
    let tolerance = |border: &&Border| {
        let area = border
            .labels
            .iter()
            .filter(|&&label| label != 0)
            .map(|&label| groups.own_area(label))
            .fold(f64::INFINITY, f64::min);
        (TOLERANCE_SHARE * area.sqrt()).clamp(TOLERANCES.0, TOLERANCES.1)
    };
    let edges =
        fit_edges(&borders, borders.iter().map(tolerance).collect(), to_samples.inverse(), picture);
    let mut plan = Plan::new(labels.len() as u32, 0.0);
    for (edge, border) in edges.into_iter().zip(borders) {
        plan.add(
            edge,
            EdgeInfo {
                cells: border.labels.map(|label| pieces[usize::from(label)]),
                ..EdgeInfo::default()
            },
        );
    }

    let mut names: Vec<_> =
        labels.iter().map(|&label| shapes.names[label - 1].name.clone()).collect();
    if names.iter().all(String::is_empty) {
        names.clear();
    }
    let cut = plan
        .into_cut(picture.width() as u32, picture.height() as u32)
        .map_err(|_| CutError::NoLayout)?;
    let links = links::between_islands(&cut);
    Ok((cut.annotated(names, links).map_err(|_| CutError::NoLayout)?, groups.notes()))
}

/// Places the cutter's figures and the motifs of `steering`, and returns their outlines. Their
/// usual size is as among the default number of pieces.
fn figures(
    cutter: &Cutter,
    shapes: &ShapeMap,
    picture: Rect,
    mask: Option<&Shape>,
    steering: &Steering,
    random: &mut Random,
) -> Result<Vec<Vec<CubicBez>>, CutError> {
    if cutter.figures.is_empty() && steering.is_empty() {
        return Ok(Vec::new());
    }
    let (polygons, area, bounds) = outline_of(picture, mask);
    let count = Count::Pieces(Count::Auto.pieces().max(10 * cutter.figures.len() as u32));
    let mut placements =
        Placements::new(&polygons, bounds, (area / f64::from(count.pieces())).sqrt());
    let (width, to_pixels) = (shapes.map.width, shapes.to_samples(picture).inverse());
    let rows = shapes
        .map
        .runs()
        .into_iter()
        .filter(|run| run.label != 0 && (run.samples.start / width).is_multiple_of(8));
    let land: Vec<_> = rows
        .map(|run| {
            Rect::from_origin_size(
                ((run.samples.start % width) as f64, (run.samples.start / width) as f64),
                (run.samples.len() as f64, 8.0),
            )
        })
        .map(|row| to_pixels.transform_rect_bbox(row))
        .collect();
    let motifs = placements.place_all(steering, &land)?;
    let (_, spread) =
        spread::sized_figures(&cutter.figures, count, area, &placements.free_area(), random)?;
    Ok([spread, motifs].concat())
}

/// Returns an edge for each of `borders`, within its tolerance in samples, and transformed to
/// pixels. Edges that cross are fitted again more closely, down to the traced points, which never
/// cross.
fn fit_edges(
    borders: &[&Border],
    mut tolerances: Vec<f64>,
    to_pixels: Affine,
    picture: Rect,
) -> Vec<Edge> {
    let fit = |border: &Border, tolerance: f64| {
        let inside = |at: Point| {
            Point::new(at.x.clamp(picture.x0, picture.x1), at.y.clamp(picture.y0, picture.y1))
        };
        let cubics = shape::fit_line(&border.points, tolerance);
        let controls = cubics.iter().flat_map(|cubic| [cubic.p1, cubic.p2, cubic.p3]);
        Edge::through([cubics[0].p0].into_iter().chain(controls).map(|at| inside(to_pixels * at)))
    };
    let mut edges: Vec<_> = borders
        .iter()
        .zip(&tolerances)
        .map(|(border, &tolerance)| fit(border, tolerance))
        .collect();
    for _ in 0..4 {
        let is_crossed = LineIndex::new(
            picture,
            picture.size().max_side() / 64.0,
            edges.iter().map(Polyline::new),
        )
        .crossed();
        if !is_crossed.contains(&true) {
            break;
        }
        for index in (0..edges.len()).filter(|&index| is_crossed[index]) {
            tolerances[index] /= 3.0;
            edges[index] = fit(borders[index], tolerances[index]);
        }
    }
    edges
}
