//! Tests of the properties of cuts that an author steers: placed motifs, kept areas, colour lines
//! and an SVG's shapes.

use jigsvg_geometry::{
    Cells, Count, Cut, CutError, Cutter, Figure, KeptArea, LabelMap, Motif, PlacedMotif, Random,
    Shape, ShapeMap, ShapeName, Steering, Tabs, built_in_figures,
};
use kurbo::{BezPath, Point, Rect, Shape as _};

const PICTURE: Rect = Rect::new(0.0, 0.0, 1500.0, 1000.0);

fn cutter(pieces: u32, seed: u64) -> Cutter {
    let cells = [Cells::Grid, Cells::Hex, Cells::Voronoi][seed as usize % 3];
    let tabs = if seed % 7 == 6 { Tabs::Classic } else { Tabs::Organic };
    Cutter {
        count: Count::Pieces(pieces),
        cells,
        tabs,
        tab_size: 0.27,
        jitter: 0.5,
        seed,
        figures: Vec::new(),
    }
}

fn cut(
    cutter: &Cutter,
    shape: Option<&Shape>,
    steering: Steering,
) -> Result<(Cut, Vec<String>), CutError> {
    cutter.cut_steered(1500, 1000, shape, steering)
}

fn path(cut: &Cut, piece: u32) -> BezPath {
    cut.piece_outline(piece).path()
}

fn piece_at(cut: &Cut, at: impl Into<Point> + Copy) -> Option<u32> {
    (0..cut.piece_count()).find(|&piece| {
        cut.bounds(piece).contains(at.into()) && path(cut, piece).contains(at.into())
    })
}

fn placed(motif: Motif, centre: Option<(f64, f64)>, width: Option<f64>) -> PlacedMotif {
    PlacedMotif {
        motif,
        centre: centre.map(Point::from),
        width,
        degrees: 0.0,
        name: "the motif".into(),
    }
}

fn cat() -> Motif {
    "cat".parse::<Figure>().unwrap().motif()
}

fn kept(area: Rect) -> KeptArea {
    KeptArea { area, name: "the area".into() }
}

/// Returns a wavy line across the picture, around the height `y`.
fn horizon(y: f64, phase: f64) -> Vec<Point> {
    (0..=500)
        .map(|step| {
            Point::new(3.0 * f64::from(step), y + 40.0 * libm::sin(phase + f64::from(step) / 30.0))
        })
        .collect()
}

fn oval_with_hole() -> Shape {
    let is_inside = |x: f64, y: f64| (0.01..0.98).contains(&(x * x + y * y));
    let at = |index: u32| (f64::from(index) + 0.5) / 200.0 - 1.0;
    let alphas: Vec<_> = (0..400 * 400)
        .map(|index| 255 * u8::from(is_inside(at(index % 400), at(index / 400))))
        .collect();
    Shape::trace(&alphas, 400).unwrap()
}

#[test]
fn any_mixture_tiles_the_puzzle_keeps_its_areas_or_is_refused_for_a_placement() {
    let (mut random, oval) = (Random::new(31), oval_with_hole());
    let words = ["Bob", "Zoë 8", "i"].map(|word| Motif::word(word).unwrap());
    let rounds = 90;
    let mut made = 0;
    for seed in 0..rounds {
        let pieces = [24, 60, 120, 250][random.below(4) as usize];
        let mut cutter = cutter(pieces, seed);
        cutter.figures = built_in_figures(u32::from(pieces > 100) * random.below(3), seed);
        let mut steering = Steering::default();
        for _ in 0..random.below(3) {
            let corner =
                (random.between(-60.0, 1300.0).max(0.0), random.between(-60.0, 800.0).max(0.0));
            steering.kept.push(kept(Rect::from_origin_size(
                corner,
                (random.between(10.0, 200.0), random.between(10.0, 200.0)),
            )));
        }
        if random.chance(0.5) {
            let centre = (random.between(200.0, 1300.0), random.between(200.0, 800.0));
            steering.motifs.push(PlacedMotif {
                degrees: random.within(180.0),
                ..placed(cat(), Some(centre), Some(random.between(70.0, 260.0)))
            });
        }
        if random.chance(0.6) {
            steering.motifs.push(placed(words[random.below(3) as usize].clone(), None, None));
        }
        steering.lines = [250.0, 500.0, 750.0]
            .iter()
            .filter(|_| random.chance(0.4))
            .map(|&y| horizon(y, seed as f64))
            .collect();
        let (shape, areas) = (random.chance(0.25).then_some(&oval), steering.kept.clone());
        let fixed = cutter.figures.len()
            + steering.motifs.iter().map(|one| one.motif.piece_count()).sum::<usize>();

        let cut = match cut(&cutter, shape, steering) {
            Ok((cut, _)) => cut,
            Err(
                CutError::Misplaced { .. } | CutError::NoPlace(_) | CutError::TooManyFigures { .. },
            ) => continue,
            Err(error) => panic!("seed {seed}: {error}"),
        };
        made += 1;
        assert_eq!(cut.find_crossing(), None, "seed {seed}");
        assert!(
            cut.piece_count().abs_diff(pieces) <= 1 + pieces / 20,
            "seed {seed}: {} of {pieces}",
            cut.piece_count()
        );
        let sizes: Vec<_> = (0..cut.piece_count()).map(|piece| path(&cut, piece).area()).collect();
        let whole = shape.map_or(PICTURE.area(), |shape| shape.extent_on(PICTURE).0);
        assert!((sizes.iter().sum::<f64>() / whole - 1.0).abs() < 1e-3, "seed {seed}");

        let is_in = |area: Rect| {
            cut.edges()
                .iter()
                .flat_map(|edge| edge.flatten())
                .any(|at| area.inflate(-0.1, -0.1).contains(at))
        };
        assert!(!areas.iter().any(|one| is_in(one.area)), "seed {seed}");
        let holders: Vec<_> = areas.iter().map(|one| piece_at(&cut, one.area.center())).collect();
        let ordinary: Vec<_> = (0..)
            .zip(&sizes[..sizes.len() - fixed])
            .filter(|(piece, _)| !holders.contains(&Some(*piece)))
            .map(|(_, size)| size)
            .collect();
        let usual = ordinary.iter().copied().sum::<f64>() / ordinary.len() as f64;
        assert!(
            ordinary.iter().all(|&size| (0.25..3.2).contains(&(size / usual))),
            "seed {seed}: {:.2?}",
            ordinary
                .iter()
                .map(|&size| size / usual)
                .fold((9.0f64, 0.0f64), |(a, b), size| (a.min(size), b.max(size)))
        );
    }
    assert!(made > rounds / 2, "{made}");
}

#[test]
fn a_motif_lies_exactly_where_it_is_put_and_its_pieces_come_last() {
    for seed in 0..6 {
        let motifs = vec![
            placed(cat(), Some((300.0, 400.0)), Some(240.0)),
            placed(Motif::word("ANN").unwrap(), Some((1000.0, 700.0)), Some(600.0)),
        ];
        let (cut, _) =
            cut(&cutter(100, seed), None, Steering { motifs, ..Steering::default() }).unwrap();
        let first = cut.piece_count() - 4;
        let word = cut.bounds(first + 1).union(cut.bounds(first + 3));
        for (bounds, centre, width) in
            [(cut.bounds(first), (300.0, 400.0), 240.0), (word, (1000.0, 700.0), 600.0)]
        {
            assert!(
                bounds.center().distance(centre.into()) < 0.1
                    && (bounds.width() - width).abs() < 0.1,
                "{bounds:?}"
            );
        }
    }
}

#[test]
fn a_placement_that_cannot_work_is_refused_with_the_cause() {
    let refusal = |motifs, areas: &[Rect]| {
        let steering = Steering {
            motifs,
            kept: areas.iter().copied().map(kept).collect(),
            ..Steering::default()
        };
        cut(&cutter(100, 0), None, steering).unwrap_err().to_string()
    };
    let cat_at = |x| placed(cat(), Some((x, 500.0)), Some(200.0));
    let face = Rect::new(600.0, 400.0, 900.0, 600.0);
    for (message, cause) in [
        (refusal(vec![cat_at(50.0)], &[]), "the motif lies outside the puzzle"),
        (
            refusal(vec![cat_at(104.0)], &[]),
            "no room for a piece between it and the puzzle's border",
        ),
        (refusal(vec![cat_at(700.0), cat_at(750.0)], &[]), "overlaps the motif"),
        (refusal(vec![cat_at(750.0)], &[face]), "overlaps the area"),
        (refusal(vec![], &[face, face.inflate(-20.0, -20.0)]), "the area overlaps the area"),
        (refusal(vec![], &[face + kurbo::Vec2::new(700.0, 0.0)]), "the area lies outside"),
        (refusal(vec![], &[PICTURE]), "leaves no room for 100 pieces"),
        (refusal(vec![placed(cat(), Some((700.0, 500.0)), Some(5.0))], &[]), "too small to be cut"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_colour_line_is_followed_and_only_a_few_tabs_cross_it() {
    for seed in 0..6 {
        let line = horizon(500.0, seed as f64);
        let (cut, _) = cut(
            &cutter(120, seed),
            None,
            Steering { lines: vec![line.clone()], ..Steering::default() },
        )
        .unwrap();
        let is_cut =
            |at: &&Point| piece_at(&cut, (at.x, at.y - 4.0)) != piece_at(&cut, (at.x, at.y + 4.0));
        let cuts: Vec<_> = line[1..500].iter().map(|at| is_cut(&at)).collect();
        let followed = cuts.iter().filter(|&&is_cut| is_cut).count();
        let tabs = cuts.chunk_by(|a, b| a == b).filter(|run| !run[0] && run.len() > 2).count();
        assert!(followed > 400 && tabs >= 2, "seed {seed}: {followed} points, {tabs} tabs");
    }
}

/// Cuts the shapes that `label` draws, one sample for each pixel. They are named "1", "2" and so
/// on.
fn cut_shapes(
    count: u16,
    steering: Steering,
    label: impl Fn(u32, u32) -> u16,
) -> Result<(Cut, Vec<String>), CutError> {
    let labels = (0..1500 * 1000).map(|index| label(index % 1500, index / 1500)).collect();
    let names =
        (1..=count).map(|number| ShapeName::new(&number.to_string(), String::new())).collect();
    let shapes = Some(ShapeMap::of_labels(LabelMap { width: 1500, labels }, names));
    cut(&cutter(100, 0), None, Steering { shapes, ..steering })
}

/// Two countries with a sliver between them, an enclave, an island of the first, a speck, and an
/// island of its own across a strait.
fn map(x: u32, y: u32) -> u16 {
    match (x, y) {
        (700..800, 300..400) => 3,
        (200..206, 200..206) => 4,
        (100..500, 100..700) | (100..200, 800..900) => 1,
        (503..1000, 100..700) => 2,
        (1005..1200, 670..900) => 5,
        _ => 0,
    }
}

#[test]
fn shapes_share_their_borders_and_keep_their_enclaves_and_islands() {
    let (cut, notes) = cut_shapes(6, Steering::default(), map).unwrap();
    assert_eq!(
        (cut.names(), cut.find_crossing()),
        (&["1", "2", "3", "5"].map(String::from)[..], None)
    );
    assert_eq!(
        [0, 1, 2, 3].map(|piece| cut.neighbours(piece)),
        [vec![1], vec![0, 2], vec![1], vec![]]
    );
    assert_eq!(
        [(150.0, 850.0), (203.0, 203.0), (500.5, 400.0), (1002.0, 685.0)]
            .map(|at| piece_at(&cut, at)),
        [Some(0), Some(0), Some(0), None]
    );
    assert_eq!(cut.links(), [[3, 1]]);
    assert!(cut.is_connected(&[0, 1, 2, 3]) && !cut.is_connected(&[0, 3]));
    assert!(
        notes[0].ends_with("too small to see: 6")
            && notes[1].ends_with("joined to a neighbour: 4 (to 1)"),
        "{notes:?}"
    );
}

#[test]
fn shapes_combine_with_kept_areas_and_motifs() {
    let with_area = |area| {
        cut_shapes(
            5,
            Steering {
                kept: vec![kept(area)],
                motifs: vec![placed(cat(), Some((300.0, 450.0)), Some(150.0))],
                ..Steering::default()
            },
            map,
        )
    };
    let (cut, notes) = with_area(Rect::new(650.0, 250.0, 750.0, 350.0)).unwrap();
    assert_eq!(cut.names(), ["1", "2", "5", ""]);
    assert_eq!((piece_at(&cut, (790.0, 390.0)), cut.neighbours(3)), (Some(1), vec![0]));
    assert!(notes[0].ends_with("makes one piece of these shapes: 2, 3"), "{notes:?}");
    assert!(
        with_area(Rect::new(950.0, 50.0, 1050.0, 150.0))
            .unwrap_err()
            .to_string()
            .contains("outside the shapes")
    );
    assert_eq!(
        cut_shapes(2, Steering::default(), |x, y| 1 + u16::from(x + y < 4)),
        Err(CutError::TooFewShapes(1))
    );
}

#[test]
fn even_noise_is_cut_into_shapes_that_never_cross() {
    for seed in 0..2 {
        let noise =
            |x: u32, y: u32| Random::new(u64::from(x / (1 + seed) * 7919 + y)).below(7) as u16;
        let label = |x, y| {
            if (400..520).contains(&x) && (300..380).contains(&y) {
                noise(x, y)
            } else {
                1 + (x / 250) as u16
            }
        };
        let (cut, _) = cut_shapes(6, Steering::default(), label).unwrap();
        assert_eq!(cut.find_crossing(), None);
    }
}
