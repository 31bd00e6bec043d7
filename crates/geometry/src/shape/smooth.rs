//! Cubics that follow a traced contour, keeping its corners.

use kurbo::{CubicBez, Line, ParamCurve, PathSeg, Point, Rect, Vec2};

/// How many contour points to look along, either way, for a direction.
const REACH: usize = 5;

/// The cosine of the gentlest turn that counts as a corner.
const CORNER: f64 = 0.6;

/// Cubics within `tolerance` of the closed `contour`, and inside `frame`.
pub(super) fn fit(contour: &[Point], tolerance: f64, frame: Rect) -> Vec<CubicBez> {
    let count = contour.len();
    let at = |index: usize| contour[index % count];
    let reach = REACH.min(count / 4).max(1);
    let straightness = |index: usize| {
        (at(index) - at(index + count - reach))
            .normalize()
            .dot((at(index + reach) - at(index)).normalize())
    };
    let sharpest_nearby = |index: usize| {
        let here = straightness(index);
        (1..=reach).all(|step| {
            here <= straightness(index + step) && here < straightness(index + count - step)
        })
    };
    let mut corners: Vec<_> =
        (0..count).filter(|&i| straightness(i) < CORNER && sharpest_nearby(i)).collect();
    let seamless = corners.is_empty().then(|| (at(reach) - at(count - reach)).normalize());
    if corners.is_empty() {
        corners.push(0);
    }
    corners.push(corners[0] + count);

    let mut cubics = Vec::new();
    for pair in corners.windows(2) {
        let points: Vec<_> = (pair[0]..=pair[1]).map(at).collect();
        let last = points.len() - 1;
        let headings = [0, last].map(|index| seamless.unwrap_or_else(|| heading(&points, index)));
        fit_run(&points, headings, tolerance, &mut cubics);
    }
    let inside = |point: Point| {
        Point::new(point.x.clamp(frame.x0, frame.x1), point.y.clamp(frame.y0, frame.y1))
    };
    cubics
        .iter()
        .map(|c| CubicBez::new(inside(c.p0), inside(c.p1), inside(c.p2), inside(c.p3)))
        .collect()
}

fn heading(points: &[Point], index: usize) -> Vec2 {
    (points[(index + REACH).min(points.len() - 1)] - points[index.saturating_sub(REACH)])
        .normalize()
}

fn fit_run(points: &[Point], headings: [Vec2; 2], tolerance: f64, cubics: &mut Vec<CubicBez>) {
    let (first, last) = (points[0], points[points.len() - 1]);
    let chord = Line::new(first, last);
    let off_chord = |point: &Point| (last - first).normalize().cross(*point - first).abs();
    let along_chord = headings.iter().all(|heading| heading.dot((last - first).normalize()) > 0.99);
    if points.len() == 2
        || (along_chord && points.iter().all(|point| off_chord(point) <= tolerance))
    {
        return cubics.push(PathSeg::Line(chord).to_cubic());
    }
    // Measured over longer strides, the stairs of a hard-edged mask add little length.
    let strides: Vec<_> = points.iter().step_by(REACH).chain([&last]).collect();
    let handle = strides.windows(2).map(|pair| pair[0].distance(*pair[1])).sum::<f64>() / 3.0;
    let cubic =
        CubicBez::new(first, first + headings[0] * handle, last - headings[1] * handle, last);
    if first != last && follows(cubic, points, tolerance) {
        return cubics.push(cubic);
    }
    let middle = points.len() / 2;
    let between =
        Some(heading(points, middle)).filter(|heading| heading.is_finite()).unwrap_or_default();
    fit_run(&points[..=middle], [headings[0], between], tolerance, cubics);
    fit_run(&points[middle..], [between, headings[1]], tolerance, cubics);
}

fn follows(cubic: CubicBez, points: &[Point], tolerance: f64) -> bool {
    let steps = points.len() * 4;
    let sample = |step: usize| cubic.eval(step as f64 / steps as f64);
    let mut step = 0;
    points.iter().all(|&point| {
        while step < steps
            && sample(step + 1).distance_squared(point) <= sample(step).distance_squared(point)
        {
            step += 1;
        }
        sample(step).distance(point) < tolerance
    })
}
