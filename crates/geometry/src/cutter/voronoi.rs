//! Voronoi diagrams: for each site, the cell of points that are nearer to it than to any other.

use kurbo::{Point, Rect};

use crate::polygon::clip_polygon;

/// Each site's cell inside `frame`, as a clockwise polygon.
///
/// A cell is the frame clipped by the bisectors to nearby sites. Sites are kept in buckets, which
/// are searched in growing rings, so evenly spread sites take linear time.
pub(super) fn cells(sites: &[Point], frame: Rect) -> Vec<Vec<Point>> {
    // A bucket's side. There is about one site to a bucket, even in a very thin frame.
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
                // A ring has all of its top and bottom rows, and only the two ends of the others.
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
            // Sites in further rings are at least `ring * step` away, and their bisectors half
            // that. Once every corner is nearer, none of them can cut the cell.
            if polygon.iter().all(|corner| 2.0 * corner.distance(site) <= ring as f64 * step) {
                break;
            }
        }
        polygon
    };
    sites.iter().map(cell).collect()
}
