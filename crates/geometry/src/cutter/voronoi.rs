//! Voronoi diagrams: for each site, the cell of points that are nearer to it than to any other.

use kurbo::{Point, Rect};

use crate::polygon::clip_polygon;

/// Returns the Voronoi cell of each of `sites`, clipped to `frame`, as a clockwise polygon.
///
/// A cell is the frame clipped by the perpendicular bisectors between its site and nearby sites.
/// Sites are indexed in a grid of buckets, which is searched in growing rings, so evenly spread
/// sites take linear time.
pub(super) fn cells(sites: &[Point], frame: Rect) -> Vec<Vec<Point>> {
    // The side length of a bucket, chosen for about one site in each bucket, even in a very thin
    // frame.
    let step = (frame.area() / sites.len() as f64)
        .sqrt()
        .max(frame.size().max_side() / sites.len() as f64);
    let (columns, rows) = ((frame.width() / step) as i64 + 1, (frame.height() / step) as i64 + 1);
    let bucket_of =
        |site: Point| (((site.x - frame.x0) / step) as i64, ((site.y - frame.y0) / step) as i64);
    let mut buckets = vec![Vec::new(); (columns * rows) as usize];
    for &site in sites {
        let (column, row) = bucket_of(site);
        buckets[(row * columns + column) as usize].push(site);
    }
    let Rect { x0, y0, x1, y1 } = frame;
    let mut spare = Vec::new();
    let cell = |&site: &Point| {
        let mut polygon = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from).to_vec();
        let (column, row) = bucket_of(site);
        for ring in 0..columns.max(rows) {
            for y in (row - ring).max(0)..=(row + ring).min(rows - 1) {
                // A ring of buckets includes its whole top and bottom rows, but only the two ends
                // of the rows between.
                let stride = if (y - row).abs() == ring { 1 } else { 2 * ring as usize };
                for x in (column - ring..=column + ring)
                    .step_by(stride)
                    .filter(|x| (0..columns).contains(x))
                {
                    for &other in
                        buckets[(y * columns + x) as usize].iter().filter(|&&other| other != site)
                    {
                        let past_bisector =
                            |point: Point| (point - site.midpoint(other)).dot(other - site);
                        clip_polygon(&polygon, past_bisector, &mut spare);
                        std::mem::swap(&mut polygon, &mut spare);
                    }
                }
            }
            // Sites in further rings are at least `ring * step` away, and their bisectors at least
            // half as far. Once every corner of the cell is nearer than that, those sites cannot
            // clip the cell.
            if polygon.iter().all(|corner| 2.0 * corner.distance(site) <= ring as f64 * step) {
                break;
            }
        }
        polygon
    };
    sites.iter().map(cell).collect()
}
