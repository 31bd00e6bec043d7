use kurbo::{BezPath, CubicBez, ParamCurve, ParamCurveNearest, Point, Rect, Shape as _};

use super::Shape;

/// Traces a 600×400 mask that is opaque where `inside` holds, and returns its outer outline. The
/// mask is anti-aliased if `samples` is above 1.
fn outline(samples: u32, inside: impl Fn(Point) -> bool) -> Vec<CubicBez> {
    let alpha = |index: u32| {
        let offset = |step: u32| (f64::from(step) + 0.5) / f64::from(samples);
        let hits = (0..samples * samples).filter(|sample| {
            let (x, y) = (f64::from(index % 600), f64::from(index / 600));
            inside(Point::new(x + offset(sample % samples), y + offset(sample / samples)))
        });
        (hits.count() as u32 * 255 / (samples * samples)) as u8
    };
    let shape = Shape::trace(&(0..600 * 400).map(alpha).collect::<Vec<_>>(), 600).unwrap();
    shape.loops_on(Rect::new(0.0, 0.0, 600.0, 400.0)).remove(0)
}

#[test]
fn a_polygon_keeps_its_sides_and_its_corners() {
    let star = (0..10).map(|at| {
        let (radius, angle) = ([190.0, 75.0][at % 2], 0.1 + at as f64 * std::f64::consts::PI / 5.0);
        (300.0 + radius * libm::cos(angle), 200.0 + radius * libm::sin(angle))
    });
    let octagon =
        [(90, 0), (510, 0), (600, 90), (600, 310), (510, 400), (90, 400), (0, 310), (0, 90)];
    let polygons = [
        vec![(0.0, 0.0), (600.0, 0.0), (600.0, 400.0), (0.0, 400.0)],
        vec![(20.0, 30.0), (580.0, 41.0), (300.0, 390.0)],
        vec![
            (50.0, 50.0),
            (550.0, 50.0),
            (550.0, 62.0),
            (70.0, 62.0),
            (70.0, 350.0),
            (50.0, 350.0),
        ],
        octagon.map(|(x, y)| (f64::from(x), f64::from(y))).to_vec(),
        star.collect(),
    ];
    for corners in polygons {
        let mut polygon = BezPath::new();
        polygon.move_to(corners[0]);
        corners[1..].iter().for_each(|&corner| polygon.line_to(corner));
        polygon.close_path();
        for (samples, slack) in [(4, 0.25), (1, 0.6)] {
            let outline = outline(samples, |at| polygon.contains(at));
            assert_eq!(outline.len(), corners.len(), "{samples} {corners:?}\n{outline:?}");
            for &corner in &corners {
                let is_there = |side: &CubicBez| side.p0.distance(corner.into()) < slack;
                assert!(outline.iter().any(is_there), "{samples} {corner:?}\n{outline:?}");
            }
        }
    }
}

#[test]
fn round_corners_stay_round_between_sides_that_lie_on_the_border() {
    for (samples, radius) in [(4, 20.0), (1, 60.0), (4, 180.0)] {
        let card = Rect::new(0.0, 0.0, 600.0, 400.0).to_rounded_rect(radius);
        let outline = outline(samples, |at| card.contains(at));
        let on_the_left =
            outline.iter().filter(|c| [c.p0, c.p1, c.p2, c.p3].iter().all(|p| p.x == 0.0));
        let length: f64 = on_the_left.map(|side| side.p0.distance(side.p3)).sum();
        assert!(length >= 400.0 - 2.0 * radius, "{length} with {radius}");
        for at in outline.iter().map(|cubic| cubic.eval(0.5)) {
            let nearest =
                card.path_segments(0.01).map(|true_line| true_line.nearest(at, 1e-3).distance_sq);
            assert!(nearest.fold(f64::MAX, f64::min).sqrt() < 0.9, "{at} with {radius}");
        }
    }
}

#[test]
fn a_circle_gets_no_sides() {
    for (samples, radius) in [(4, 15.0), (1, 25.0), (4, 60.0), (1, 60.0), (4, 195.0), (1, 195.0)] {
        let outline = outline(samples, |at| at.distance((300.0, 200.0).into()) < radius);
        let is_side =
            |cubic: &CubicBez| cubic.p1.distance(cubic.p0.lerp(cubic.p3, 1.0 / 3.0)) < 1e-6;
        assert!(!outline.iter().any(is_side), "{samples} {radius}: {outline:?}");
    }
}
