//! The cost of each kind of rendering work, in steps. One step took about a nanosecond when
//! measured.

use filtra::types::Primitive;

/// The cost, in steps of about a nanosecond, of parsing one byte of path data. usvg parses the data
/// again at each use of the path.
pub const PATH_BYTE: f64 = 40.0;
/// The cost, in steps of about a nanosecond, of laying out a text, for each pair of its characters.
/// Layout is quadratic.
pub const CHARACTER_PAIR: f64 = 1.2;

/// The cost, in steps of about a nanosecond, of setting up one shape, group or picture.
pub const NODE: f64 = 2000.0;
/// The cost, in steps of about a nanosecond, of one line or curve of a filled path.
pub const FILLED_SEGMENT: f64 = 100.0;
/// The cost, in steps of about a nanosecond, of one line or curve of a stroked path.
pub const STROKED_SEGMENT: f64 = 500.0;
/// The cost, in steps of about a nanosecond, of one dash of a dashed stroke.
pub const DASH: f64 = 1000.0;
/// The cost, in steps of about a nanosecond, of following a path's edge down one row of pixels.
pub const EDGE_ROW: f64 = 90.0;
/// The cost, in steps of about a nanosecond, of following a path's edge across one column of
/// pixels.
pub const EDGE_COLUMN: f64 = 2.0;
/// The cost, in steps of about a nanosecond, of reordering two edges of a path that cross.
pub const CROSSING: f64 = 8.0;
/// The cost, in steps of about a nanosecond, of one pixel along a stroke that is at most one pixel
/// wide.
pub const HAIRLINE_PIXEL: f64 = 50.0;

/// The cost, in steps of about a nanosecond, of painting one pixel with an opaque colour.
pub const OPAQUE_PIXEL: f64 = 0.15;
/// The cost, in steps of about a nanosecond, of painting one pixel with a translucent colour.
pub const TRANSLUCENT_PIXEL: f64 = 5.0;
/// The base cost, in steps of about a nanosecond, of painting one pixel with a gradient.
pub const GRADIENT_PIXEL: f64 = 6.0;
/// The extra cost, in steps of about a nanosecond, that each colour stop adds to painting one pixel
/// with a gradient.
pub const STOP_PIXEL: f64 = 0.4;
/// The cost, in steps of about a nanosecond, of painting one pixel by resampling a picture or a
/// pattern.
pub const SAMPLED_PIXEL: f64 = 50.0;
/// The cost, in steps of about a nanosecond, for each source pixel of a picture that is
/// downsampled.
pub const REDUCED_PIXEL: f64 = 2.0;

/// The cost, in steps of about a nanosecond, of clearing and then blending one pixel of an
/// offscreen layer.
pub const LAYER_PIXEL: f64 = 8.0;
/// The cost, in steps of about a nanosecond, of compositing one pixel of a layer that has no
/// opacity, blend mode or filter. This crate has a fast path for such layers.
pub const PLAIN_LAYER_PIXEL: f64 = 1.0;
/// The cost, in steps of about a nanosecond, of one pixel of a clip path's buffer.
pub const CLIP_PIXEL: f64 = 1.0;
/// The cost, in steps of about a nanosecond, of one pixel of a mask's buffer.
pub const MASK_PIXEL: f64 = 12.0;

/// Returns the cost, in steps of about a nanosecond, of computing one pixel of a filter `primitive`
/// that has `inputs` inputs.
pub fn filtered_pixel<I>(primitive: &Primitive<I>, inputs: usize) -> f64 {
    match primitive {
        Primitive::Turbulence(noise) => 20.0 * f64::from(noise.num_octaves.clamp(1, 32)),
        Primitive::ConvolveMatrix(matrix) => 10.0 + matrix.kernel.len() as f64,
        Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) => 20.0,
        Primitive::GaussianBlur(_) | Primitive::DropShadow(_) | Primitive::Morphology(_) => 10.0,
        _ => 3.0 * inputs.max(1) as f64,
    }
}
