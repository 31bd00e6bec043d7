//! Tests of the properties that every cut must have.

use jigsvg_geometry::{Cells, Count, Cut, CutError, Cutter, Edge, Random, Shape, ShapeError, Tabs};
use kurbo::{ParamCurveArclen, Shape as _};

fn cutter(count: Count) -> Cutter {
    Cutter {
        count,
        cells: Cells::Grid,
        tabs: Tabs::Organic,
        tab_size: 0.27,
        jitter: 0.5,
        seed: 0,
        figures: Vec::new(),
    }
}

fn grid(columns: u32, rows: u32) -> Cutter {
    cutter(Count::Grid { columns, rows })
}

fn area(cut: &Cut) -> f64 {
    (0..cut.piece_count()).map(|piece| cut.piece_outline(piece).path().area()).sum()
}

#[track_caller]
fn assert_whole(cutter: &Cutter, width: u32, height: u32) -> Cut {
    let cut = cutter
        .cut(width, height, None)
        .unwrap_or_else(|error| panic!("{cutter:?} {width}×{height}: {error}"));
    assert_eq!(cut.find_crossing(), None, "{cutter:?} {width}×{height}");
    assert!((area(&cut) - cut.picture().area()).abs() < 1e-3, "{cutter:?} {width}×{height}");
    assert_eq!(cut.shape().path().bounding_box(), cut.picture());
    cut
}

fn random_cutter(random: &mut Random, pieces: u32) -> Cutter {
    let mut cutter = cutter(Count::Pieces(pieces));
    cutter.cells = [Cells::Grid, Cells::Hex, Cells::Voronoi][random.below(3) as usize];
    cutter.tabs =
        [Tabs::Organic, Tabs::Organic, Tabs::Classic, Tabs::None][random.below(4) as usize];
    cutter.tab_size = random.between(0.05, 0.5).min(0.4);
    cutter.jitter = random.between(0.0, 1.3).min(1.0);
    cutter.seed = random.bits();
    cutter
}

#[test]
fn awkward_grids_drop_no_pixel_and_never_cross() {
    for cells in [Cells::Grid, Cells::Hex, Cells::Voronoi] {
        for tabs in [Tabs::Organic, Tabs::Classic, Tabs::None] {
            for (columns, rows, width, height) in
                [(1, 1, 1, 1), (1, 2, 90, 60), (2, 10, 500, 500), (7, 5, 101, 67)]
            {
                let mut cutter = grid(columns, rows);
                (cutter.cells, cutter.tabs) = (cells, tabs);
                cutter.jitter = if tabs == Tabs::Organic { 0.5 } else { 0.0 };
                assert_eq!(assert_whole(&cutter, width, height).piece_count(), columns * rows);
                (cutter.tab_size, cutter.jitter) = (0.4, 1.0);
                assert_whole(&cutter, width, height);
            }
        }
    }
}

#[test]
fn any_accepted_options_drop_no_pixel_and_never_cross() {
    let mut random = Random::new(1);
    for _ in 0..400 {
        let longest = [40, 300, 3000][random.below(3) as usize];
        let (width, height) = (1 + random.below(longest), 1 + random.below(longest));
        let most = ((width / 8).max(1) * (height / 8).max(1)).min(150);
        let pieces = 1 + random.below(most);
        let cutter = random_cutter(&mut random, pieces);
        let cut = assert_whole(&cutter, width, height);
        assert!(cutter.cells != Cells::Voronoi || cut.piece_count() == pieces);
    }
}

#[test]
fn counts_are_exact_where_near_square_cells_allow() {
    for (asked, given) in [
        (1, 1),
        (2, 2),
        (4, 4),
        (6, 6),
        (12, 12),
        (24, 24),
        (100, 99),
        (500, 500),
        (1000, 1000),
        (97, 96),
    ] {
        assert_eq!(
            cutter(Count::Pieces(asked)).cut(3072, 2048, None).unwrap().piece_count(),
            given
        );
    }
}

#[test]
fn every_inner_edge_of_a_default_grid_has_a_tab() {
    let cut = grid(12, 8).cut(1200, 800, None).unwrap();
    assert_eq!(
        cut.edges().iter().filter(|edge| edge.segments().count() > 1).count(),
        11 * 8 + 12 * 7
    );
}

#[test]
fn impossible_counts_are_refused() {
    assert_eq!(cutter(Count::Pieces(0)).cut(80, 80, None), Err(CutError::NoPieces));
    assert!(matches!(
        cutter(Count::Pieces(101)).cut(80, 80, None),
        Err(CutError::TooManyPieces { most: 100, .. })
    ));
    assert!(matches!(grid(11, 1).cut(80, 80, None), Err(CutError::GridTooFine { .. })));
    assert_eq!(cutter(Count::Auto).cut(1, 1, None).unwrap().piece_count(), 1);
}

#[test]
fn a_ring_of_pieces_has_a_hole() {
    let cut = grid(3, 3).cut(300, 300, None).unwrap();
    let ring = cut.outline(&[0, 1, 2, 3, 5, 6, 7, 8]);
    assert_eq!(ring.chains().len(), 2);
    assert!(ring.contains((10.0, 10.0).into()) && !ring.contains((150.0, 150.0).into()));
    assert!((ring.path().area() + cut.piece_outline(4).path().area() - 90_000.0).abs() < 1e-6);
}

#[test]
fn a_crossing_is_found() {
    let cut = grid(2, 1).cut(200, 100, None).unwrap();
    let through_the_border =
        Edge::from_steps(&[10_000, 0, 40_000, 3000, 0, 4000, -40_000, 3000]).unwrap();
    let swap = |edge: &Edge| {
        if edge.segments().count() > 1 { through_the_border.clone() } else { edge.clone() }
    };
    let mut still = grid(2, 1);
    still.jitter = 0.0;
    let edges = still.cut(200, 100, None).unwrap().edges().iter().map(swap).collect();
    let pieces = (0..2).map(|piece| cut.piece_outline(piece).chains().to_vec()).collect();
    assert_eq!(Cut::new(200, 100, edges, pieces).unwrap().find_crossing().unwrap().piece, 1);
}

#[test]
fn inner_lines_and_border_hold_each_edge_once() {
    for cells in [Cells::Grid, Cells::Hex, Cells::Voronoi] {
        let mut cutter = grid(6, 4);
        cutter.cells = cells;
        let cut = cutter.cut(600, 400, None).unwrap();
        let edges: f64 =
            cut.edges().iter().flat_map(Edge::segments).map(|segment| segment.arclen(1e-6)).sum();
        let drawn = cut.inner_lines().path().perimeter(1e-6) + cut.shape().path().perimeter(1e-6);
        assert!((edges - drawn).abs() < 1e-3);
        assert!(cells != Cells::Grid || cut.inner_lines().chains().len() == 5 + 3);
    }
}

fn trace(inside: impl Fn(f64, f64) -> bool) -> Result<Shape, ShapeError> {
    let at = |index: u32| f64::from(index) / 200.0 - 1.0;
    let alpha: Vec<u8> = (0..400 * 400)
        .map(|index| 255 * u8::from(inside(at(index % 400), at(index / 400))))
        .collect();
    Shape::trace(&alpha, 400)
}

#[test]
fn shapes_get_about_the_count_asked_for() {
    let ring = trace(|x, y| (0.2..0.9).contains(&(x * x + y * y))).unwrap();
    let thin_cross = trace(|x, y| x.abs().sqrt() + y.abs().sqrt() < 1.0).unwrap();
    let pinholed = trace(|x, y| (x - 0.3) * (x - 0.3) + y * y > 0.002).unwrap();
    let mut random = Random::new(2);
    for (shape, share) in
        [(ring, 0.7 * std::f64::consts::FRAC_PI_4), (thin_cross, 1.0 / 6.0), (pinholed, 0.998)]
    {
        for pieces in [1, 2, 5, 12, 24, 60, 100, 300] {
            let cutter = random_cutter(&mut random, pieces);
            let cut = cutter
                .cut(900, 700, Some(&shape))
                .unwrap_or_else(|error| panic!("{cutter:?}: {error}"));
            assert_eq!(cut.find_crossing(), None);
            assert!(
                cut.piece_count().abs_diff(pieces) <= pieces / 10,
                "{} for {pieces}",
                cut.piece_count()
            );
            assert!((area(&cut) / cut.picture().area() - share).abs() < 0.01);
        }
    }
}

#[test]
fn the_border_of_a_ring_is_inside_as_well_as_outside() {
    let ring = trace(|x, y| (0.1..0.9).contains(&(x * x + y * y))).unwrap();
    let cut = cutter(Count::Pieces(300)).cut(1000, 1000, Some(&ring)).unwrap();
    let on_border = (0..cut.piece_count()).filter(|&piece| cut.is_on_border(piece));
    let radii: Vec<_> =
        on_border.map(|piece| cut.bounds(piece).center().distance((500.0, 500.0).into())).collect();
    assert!(radii.iter().all(|radius| !(230.0..400.0).contains(radius)));
    assert!(
        radii.iter().any(|&radius| radius < 230.0) && radii.iter().any(|&radius| radius > 400.0)
    );
}

#[test]
fn shapes_that_cannot_be_finished_are_refused() {
    assert_eq!(trace(|x, _| x.abs() > 0.5).unwrap_err(), ShapeError::SeparateParts(2));
    assert_eq!(trace(|_, _| false).unwrap_err(), ShapeError::Empty);
}
