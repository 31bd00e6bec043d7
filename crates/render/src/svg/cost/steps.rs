//! The steps that each kind of work counts for. A step took about a nanosecond when measured.

use filtra::types::Primitive;

/// Reading a byte of path data, which usvg does again at each use.
pub const PATH_BYTE: f64 = 40.0;
/// Laying out one text takes this for each pair of its characters.
pub const CHARACTER_PAIR: f64 = 1.2;

/// Setting up one shape, group or picture.
pub const NODE: f64 = 2000.0;
/// A line or curve of a path that is filled, and of one that is stroked.
pub const FILLED_SEGMENT: f64 = 100.0;
pub const STROKED_SEGMENT: f64 = 500.0;
pub const DASH: f64 = 1000.0;
/// Following an edge down one row of pixels, and across one column.
pub const EDGE_ROW: f64 = 90.0;
pub const EDGE_COLUMN: f64 = 2.0;
/// Reordering two edges that cross.
pub const CROSSING: f64 = 8.0;
/// A pixel along a line that is under a pixel wide.
pub const HAIRLINE_PIXEL: f64 = 50.0;

/// Painting a pixel.
pub const OPAQUE_PIXEL: f64 = 0.15;
pub const TRANSLUCENT_PIXEL: f64 = 5.0;
pub const GRADIENT_PIXEL: f64 = 6.0;
/// What each of a gradient's stops adds to that.
pub const STOP_PIXEL: f64 = 0.4;
/// A pixel of a picture or a pattern, which is resampled.
pub const SAMPLED_PIXEL: f64 = 50.0;
/// A pixel of a picture that is averaged again.
pub const REDUCED_PIXEL: f64 = 2.0;

/// A pixel of a layer, which is cleared and then blended.
pub const LAYER_PIXEL: f64 = 8.0;
/// The same for a layer that is only clipped, which we blend ourselves.
pub const PLAIN_LAYER_PIXEL: f64 = 1.0;
pub const CLIP_PIXEL: f64 = 1.0;
pub const MASK_PIXEL: f64 = 12.0;

/// A pixel of one step of a filter.
pub fn filtered_pixel<I>(primitive: &Primitive<I>, inputs: usize) -> f64 {
    match primitive {
        Primitive::Turbulence(noise) => 20.0 * f64::from(noise.num_octaves.clamp(1, 32)),
        Primitive::ConvolveMatrix(matrix) => 10.0 + matrix.kernel.len() as f64,
        Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) => 20.0,
        Primitive::GaussianBlur(_) | Primitive::DropShadow(_) | Primitive::Morphology(_) => 10.0,
        _ => 3.0 * inputs.max(1) as f64,
    }
}
