//! Tests of the properties of cuts with figures, and of which shapes are accepted as figures.

use jigsvg_geometry::{
    Cells, Count, Cut, CutError, Cutter, Figure, FigureError, Random, Shape, Tabs,
    built_in_figures, narrowest_neck,
};
use kurbo::{Line, Point, Shape as _};

const KINDS: [Cells; 3] = [Cells::Grid, Cells::Hex, Cells::Voronoi];

fn cutter(pieces: u32, figures: u32, seed: u64) -> Cutter {
    let (count, figures) = (Count::Pieces(pieces), built_in_figures(figures, seed));
    Cutter {
        count,
        cells: Cells::Grid,
        tabs: Tabs::Organic,
        tab_size: 0.27,
        jitter: 0.5,
        seed,
        figures,
    }
}

/// Traces the shape in which `inside(x, y)` is true, for x and y from -1 to 1.
fn trace(inside: impl Fn(f64, f64) -> bool) -> Shape {
    let at = |index: u32| (f64::from(index) + 0.5) / 400.0 - 1.0;
    let alpha = |index: u32| 255 * u8::from(inside(at(index % 800), at(index / 800)));
    Shape::trace(&(0..800 * 800).map(alpha).collect::<Vec<_>>(), 800).unwrap()
}

fn figure(inside: impl Fn(f64, f64) -> bool) -> Result<Figure, FigureError> {
    trace(inside).to_figure(800, 800)
}

fn area(cut: &Cut, piece: u32) -> f64 {
    cut.piece_outline(piece).path().area()
}

/// Returns whether `piece` shares a curved edge with one of the first `plain` pieces, which are the
/// pieces that are not figures.
fn has_tab(cut: &Cut, piece: u32, plain: u32) -> bool {
    let edges =
        |piece| cut.piece_outline(piece).chains().concat().into_iter().map(|used| used.edge());
    let is_tabbed = |edge: usize| cut.edges()[edge].segments().count() > 1;
    let mut neighbours = cut.neighbours(piece).into_iter().filter(|&other| other < plain);
    neighbours.any(|other| {
        edges(other).any(|edge| is_tabbed(edge) && edges(piece).any(|own| own == edge))
    })
}

#[track_caller]
fn assert_sound(cutter: &Cutter, shape: Option<&Shape>) -> Cut {
    let case = format!("{:?} {:?} seed {}", cutter.count, cutter.cells, cutter.seed);
    let cut = cutter.cut(3000, 2000, shape).unwrap_or_else(|error| panic!("{case}: {error}"));
    let (count, asked) = (cut.piece_count(), cutter.count.pieces());
    assert_eq!(cut.find_crossing(), None, "{case}");
    assert!(100 * count.abs_diff(asked) <= 3 * asked, "{case}: {count}");

    let plain = count - cutter.figures.len() as u32;
    let usual = (0..plain).map(|piece| area(&cut, piece)).sum::<f64>() / f64::from(plain);
    for piece in 0..count {
        let (outline, share) = (cut.piece_outline(piece), area(&cut, piece) / usual);
        let parts = outline.clone().split().filter(|part| part.path().area() > 0.0).count();
        assert_eq!(parts, 1, "{case}: piece {piece}");
        let neck = narrowest_neck(&outline.polygons()).map_or(f64::INFINITY, Line::length);
        assert!(neck >= 0.04 * usual.sqrt(), "{case}: piece {piece} has a neck of {neck}");
        if piece < plain {
            assert!(share > 0.3, "{case}: piece {piece} is a scrap");
            assert!(cutter.tabs == Tabs::None || has_tab(&cut, piece, plain), "{case}: {piece}");
        } else {
            assert!((2.0..=4.0).contains(&share), "{case}: a figure covers {share}");
            assert!(!cut.is_on_border(piece), "{case}");
            assert!(cut.neighbours(piece).iter().all(|&other| other < plain), "{case}");
        }
    }
    cut
}

#[test]
fn every_piece_around_figures_is_whole_sturdy_and_has_a_tab() {
    let ring = trace(|x, y| (0.02..0.98).contains(&(x * x + y * y)));
    let mut random = Random::new(5);
    for round in 0..90 {
        let (pieces, figures) = [(24, 1), (48, 3), (50, 4), (100, 9), (300, 20)][round % 5];
        let mut cutter = cutter(pieces, figures, random.bits());
        cutter.cells = KINDS[round % 3];
        cutter.tabs = [Tabs::Organic, Tabs::Classic, Tabs::Organic, Tabs::None][round % 4];
        let shape = (pieces >= 100 && round % 2 == 0).then_some(&ring);
        let cut = assert_sound(&cutter, shape);
        let covered: f64 = (0..cut.piece_count()).map(|piece| area(&cut, piece)).sum();
        assert!(shape.is_some() || (covered - 6e6).abs() < 1e-3);
    }
}

#[test]
fn any_accepted_options_give_a_cut_that_never_crosses_or_an_error() {
    let mut random = Random::new(6);
    let mut made = 0;
    for round in 0..150 {
        let (width, height) = (40 + random.below(400), 40 + random.below(400));
        let pieces = 1 + random.below(((width / 8) * (height / 8)).min(200));
        let mut cutter = cutter(pieces, 1 + random.below(1 + pieces / 12), random.bits());
        cutter.cells = KINDS[round % 3];
        (cutter.tab_size, cutter.jitter) = (random.between(0.05, 0.4), random.between(0.0, 1.0));
        match cutter.cut(width, height, None) {
            Ok(cut) => {
                assert_eq!(cut.find_crossing(), None);
                made += 1;
            }
            Err(error) => assert!(matches!(error, CutError::TooManyFigures { .. }), "{error}"),
        }
    }
    assert!(made > 120, "{made}");
}

#[test]
fn the_seed_spreads_the_figures_over_the_whole_picture() {
    let centres = |seed| {
        let cut = cutter(1000, 20, seed).cut(3000, 2000, None).unwrap();
        let figures = cut.piece_count() - 20..cut.piece_count();
        figures.map(|piece| cut.bounds(piece).center()).collect::<Vec<_>>()
    };
    let first = centres(1);
    for quarter in [(false, false), (false, true), (true, false), (true, true)] {
        let is_in = |at: &&Point| (at.x > 1500.0, at.y > 1000.0) == quarter;
        assert!((3..=7).contains(&first.iter().filter(is_in).count()), "{first:?}");
    }
    assert_eq!(first, centres(1));
    assert_ne!(first, centres(2));
}

#[test]
fn a_dozen_pieces_have_room_for_any_built_in_figure() {
    for seed in 0..40 {
        assert_eq!(cutter(12, 1, seed).cut(3000, 2000, None).map(|cut| cut.piece_count()), Ok(12));
    }
}

#[test]
fn too_many_figures_are_refused_with_a_count_that_has_room() {
    for (pieces, figures) in [(1, 1), (4, 1), (12, 3), (48, 12), (100, 25), (100, 1000)] {
        let error = cutter(pieces, figures, 0).cut(3000, 2000, None).unwrap_err().to_string();
        let advised = error.split("about ").nth(1).and_then(|rest| rest.split(' ').next());
        if figures < 1000 {
            assert_sound(&cutter(advised.unwrap().parse().unwrap(), figures, 0), None);
        }
        assert!(error.contains("no room"), "{error}");
    }
}

#[test]
fn a_shape_that_would_break_is_refused_and_a_stouter_one_is_cut() {
    let disc = |x: f64, y: f64, radius: f64| x * x + y * y < radius * radius;
    let dumbbell =
        |bar: f64| figure(|x, y| disc(x.abs() - 0.55, y, 0.4) || (x.abs() < 0.5 && y.abs() < bar));
    let keyhole = |slot: f64| {
        figure(|x, y| disc(x, y, 0.9) && !disc(x, y, 0.3) && !(y < 0.0 && x.abs() < slot))
    };
    let spiked = |base: f64| {
        figure(|x, y| disc(x + 0.4, y, 0.55) || (x > 0.0 && y.abs() < base * (0.95 - x)))
    };
    let holed = |hole: f64| figure(|x, y| disc(x, y, 0.9) && !disc(x, y, hole));
    let bar = |half: f64| figure(|x, y| x.abs() < 0.95 && y.abs() < half);

    assert!(matches!(dumbbell(0.01), Err(FigureError::Thin([40..=60, 48..=52]))));
    assert!(matches!(keyhole(0.01), Err(FigureError::ThinGap([48..=52, 0..=35]))));
    assert!(matches!(spiked(0.04), Err(FigureError::Thin([85..=100, 48..=52]))));
    assert_eq!(holed(0.5), Err(FigureError::Holes));
    assert_eq!(bar(0.04), Err(FigureError::Slender));

    let stout = [dumbbell(0.02), keyhole(0.04), spiked(0.2), holed(0.4), bar(0.1)];
    let figures: Vec<_> = stout.into_iter().map(Result::unwrap).collect();
    for cells in KINDS {
        assert_sound(&Cutter { cells, figures: figures.clone(), ..cutter(120, 0, 1) }, None);
    }
}
