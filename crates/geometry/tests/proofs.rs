//! Tests that a sturdy cut has no flaw, and that the proof finds each flaw that is put into one.

use jigsvg_geometry::{
    Cells, Count, Cut, Cutter, Edge, Flaw, Joinery, Material, Piece, Steering, Tabs,
    built_in_figures,
};
use kurbo::{Affine, Point, Size, Vec2};

/// One millimetre is ten pixels.
const MATERIAL: Material = Material { size: Size::new(120.0, 80.0), kerf: 0.2, least_neck: 2.0 };

const JOINERY: Joinery = Joinery { tabs: Tabs::Organic, figures: 0, has_colour_lines: false };

/// Returns the cutter of a 6×4 grid, whose pieces are numbered in rows.
fn cutter(jitter: f64) -> Cutter {
    let (count, figures) = (Count::Grid { columns: 6, rows: 4 }, Vec::new());
    Cutter {
        count,
        cells: Cells::Grid,
        tabs: Tabs::Organic,
        tab_size: 0.27,
        jitter,
        seed: 1,
        figures,
    }
}

/// Returns a sturdy cut whose corners lie on an exact grid, so that any edge can replace another.
fn sturdy() -> Cut {
    let (cut, _) =
        cutter(0.0).cut_sturdy(&MATERIAL, (1200, 800), None, Steering::default()).unwrap();
    assert_eq!(flaws(&cut), []);
    cut
}

fn flaws(cut: &Cut) -> Vec<Flaw> {
    cut.prove(&MATERIAL, JOINERY).flaws
}

fn edge_between(cut: &Cut, pieces: [Piece; 2]) -> usize {
    let [a, b] = pieces.map(|piece| cut.piece_outline(piece).chains().concat());
    a.iter().map(|used| used.edge()).find(|&edge| b.iter().any(|used| used.edge() == edge)).unwrap()
}

/// Returns the points of the edge between `pieces`, and the transform from a frame in which the
/// edge runs from (0, 0) to (200, 0).
fn framed(cut: &Cut, pieces: [Piece; 2]) -> (Vec<Point>, Affine) {
    let steps = cut.edges()[edge_between(cut, pieces)].steps();
    let mut at = Point::ZERO;
    let step = |pair: &[i32]| {
        at += Vec2::new(pair[0].into(), pair[1].into()) / 100.0;
        at
    };
    let points: Vec<_> = steps.chunks(2).map(step).collect();
    let (start, along) = (points[0], (at - points[0]) / 200.0);
    let frame = Affine::new([along.x, along.y, -along.y, along.x, start.x, start.y]);
    (points.into_iter().map(|point| frame.inverse() * point).collect(), frame)
}

/// Returns `cut` with the edge between `pieces` replaced by `points`, in the frame of [`framed`].
fn with_edge(cut: &Cut, pieces: [Piece; 2], points: &[Point]) -> Cut {
    let (frame, mut last) = (framed(cut, pieces).1, Vec2::ZERO);
    let step = |point: &Point| {
        let at = ((frame * *point).to_vec2() * 100.0).round();
        let step = at - std::mem::replace(&mut last, at);
        [step.x as i32, step.y as i32]
    };
    let mut edges = cut.edges().to_vec();
    edges[edge_between(cut, pieces)] =
        Edge::from_steps(&points.iter().flat_map(step).collect::<Vec<_>>()).unwrap();
    let loops = (0..cut.piece_count()).map(|piece| cut.piece_outline(piece).chains().to_vec());
    Cut::new(1200, 800, edges, loops.collect()).unwrap()
}

/// Returns the control points of an edge that runs straight from each of `corners` to the next.
fn through(corners: &[(f64, f64)]) -> Vec<Point> {
    let all: Vec<Point> =
        [&[(0.0, 0.0)], corners, &[(200.0, 0.0)]].concat().into_iter().map(Point::from).collect();
    let controls = all
        .windows(2)
        .flat_map(|pair| [1.0, 2.0, 3.0].map(|third| pair[0].lerp(pair[1], third / 3.0)));
    all[..1].iter().copied().chain(controls).collect()
}

/// Returns a dovetail with a neck of `neck` pixels, whose head overhangs by `overhang` on each
/// side.
fn dovetail(neck: f64, overhang: f64) -> Vec<Point> {
    let (left, right) = (100.0 - neck / 2.0, 100.0 + neck / 2.0);
    through(&[(left, 0.0), (left - overhang, 25.0), (right + overhang, 25.0), (right, 0.0)])
}

fn straightened(pairs: &[[Piece; 2]]) -> Cut {
    pairs.iter().fold(sturdy(), |cut, &pair| with_edge(&cut, pair, &through(&[])))
}

fn sorted(mut pieces: [Piece; 2]) -> [Piece; 2] {
    pieces.sort_unstable();
    pieces
}

#[test]
fn a_neck_is_thin_once_the_kerf_is_counted() {
    let with_neck = |neck| flaws(&with_edge(&sturdy(), [7, 8], &dovetail(neck, 8.0)));
    assert_eq!(with_neck(22.1), []);
    let [Flaw::ThinPart(7 | 8, across)] = with_neck(21.9)[..] else {
        panic!("{:?}", with_neck(21.9))
    };
    assert!((across.length() - 2.19).abs() < 0.005);
}

#[test]
fn a_tab_slips_if_it_overhangs_by_less_than_the_kerf() {
    let with_overhang = |overhang| flaws(&with_edge(&sturdy(), [7, 8], &dovetail(30.0, overhang)));
    assert_eq!(with_overhang(2.1), []);
    assert!(
        matches!(with_overhang(1.9)[..], [Flaw::SlippingTab(joint)] if sorted(joint.pieces) == [7, 8])
    );
}

#[test]
fn a_piece_needs_two_tabs() {
    assert_eq!(flaws(&straightened(&[[7, 1], [7, 6]])), []);
    assert_eq!(flaws(&straightened(&[[7, 1], [7, 6], [7, 8]])), [Flaw::LoosePiece(7, 1)]);
}

#[test]
fn a_straight_line_through_the_puzzle_parts_it() {
    let line = [[1, 2], [7, 8], [13, 14], [19, 20]];
    assert_eq!(flaws(&straightened(&line[1..])), []);
    assert_eq!(flaws(&straightened(&line)), [Flaw::LooseGroup(vec![0, 1, 6, 7, 12, 13, 18, 19])]);
}

#[test]
fn a_figure_on_the_border_is_not_enclosed() {
    let cut = straightened(&[[23, 22], [23, 17]]);
    assert_eq!(
        cut.prove(&MATERIAL, Joinery { figures: 1, ..JOINERY }).flaws,
        [Flaw::OpenFigure(23)]
    );
}

#[test]
fn a_tab_that_lies_within_the_kerf_of_another_is_a_false_mate_in_either_direction() {
    let tab = |height| through(&[(60.0, 0.0), (52.0, height), (98.0, height), (90.0, 0.0)]);
    let turned = |points: Vec<Point>| {
        points.iter().rev().map(|point| Point::new(200.0 - point.x, -point.y)).collect()
    };
    let first = with_edge(&sturdy(), [7, 8], &tab(25.0));
    // The best alignment shares the difference in height between the head and the base.
    for second in [tab(25.0), turned(tab(25.0)), tab(28.0)] {
        let found = flaws(&with_edge(&first, [10, 16], &second));
        let [Flaw::FalseMate(joints, _)] = &found[..] else { panic!("{found:?}") };
        let pairs = joints.map(|joint| sorted(joint.pieces));
        assert!(pairs.contains(&[7, 8]) && pairs.contains(&[10, 16]));
    }
    assert_eq!(flaws(&with_edge(&first, [10, 16], &tab(31.0))), []);
}

#[test]
fn two_equal_figures_can_swap_unless_the_cut_is_sturdy() {
    let figures = [built_in_figures(1, 0), built_in_figures(1, 0)].concat();
    let cutter = Cutter { count: Count::Pieces(54), figures, ..cutter(0.5) };
    let material = Material { size: Size::new(240.0, 160.0), ..MATERIAL };
    let joinery = Joinery { figures: 2, ..JOINERY };

    let cut = cutter.cut(1200, 800, None).unwrap();
    let last = cut.piece_count() - 1;
    let is_swap =
        |flaw: &Flaw| matches!(flaw, Flaw::Swap(pieces, _) if sorted(*pieces) == [last - 1, last]);
    assert!(cut.prove(&material, joinery).flaws.iter().any(is_swap));

    let (cut, _) = cutter.cut_sturdy(&material, (1200, 800), None, Steering::default()).unwrap();
    assert_eq!(cut.prove(&material, joinery).flaws, []);
}

#[test]
fn tabs_that_pass_are_not_drawn_again() {
    let material = Material { size: Size::new(600.0, 400.0), ..MATERIAL };
    let (cut, _) =
        cutter(0.5).cut_sturdy(&material, (1200, 800), None, Steering::default()).unwrap();
    assert_eq!(cut.edges(), cutter(0.5).cut(1200, 800, None).unwrap().edges());
}
