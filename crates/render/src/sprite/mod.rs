//! Sprites: pictures placed in a world, where they are drawn and collide.
//!
//! A sprite never resamples its picture. It keeps a [`Sampler`] for the picture and one for any
//! mask, and reads each world pixel through them on demand. Drawing and colliding use the same
//! samplers, so they cannot disagree.

mod collider;
mod overlap;
mod sampler;

use std::sync::Arc;

use jigsvg_geometry::Matrix;
use kurbo::{Rect, Size};

pub use self::collider::{Collider, Method};
pub use self::overlap::Overlap;
use self::sampler::Sampler;
use crate::picture::Plane;
use crate::picture::colour::{multiply, over};
use crate::{Area, Fit, Mask, Picture};

/// A picture with a position, size, angle, scale and opacity. What collides is what is drawn.
///
/// It turns and scales about its centre. Each method gives a changed copy that shares the pixels,
/// so moving a sprite costs no allocation.
#[derive(Clone, Debug)]
pub struct Sprite {
    picture: Arc<Picture>,
    alpha: Arc<Plane>,
    mask: Option<(Mask, Fit)>,
    transform: SpriteTransform,
    opacity: f64,
    /// How the picture and the mask fall on the world's pixels. Neither is set if nothing shows.
    samplers: [Option<Sampler>; 2],
    bounds: Area,
    /// Whether its matrix and opacity are ordinary numbers. If not, a collision test is an error.
    finite: bool,
}

/// Where a sprite lies in the world. The fields apply in the order in which they are listed.
#[derive(Clone, Copy, Debug)]
struct SpriteTransform {
    /// The rectangle to which the picture, or its mask, is stretched.
    frame: Rect,
    /// Factors across and down, about the frame's centre.
    scale: (f64, f64),
    /// Degrees clockwise, about the frame's centre.
    angle: f64,
    /// The product of the matrices given to [`Sprite::transformed`].
    extra: Matrix,
}

impl Sprite {
    /// A sprite at the origin, one unit a pixel.
    pub fn new(picture: Picture) -> Self {
        let alpha = Arc::new(Plane::of(&picture, |pixel| pixel[3]));
        let transform = SpriteTransform {
            frame: alpha.size().to_rect(),
            angle: 0.0,
            scale: (1.0, 1.0),
            extra: Matrix::IDENTITY,
        };
        let picture = Arc::new(picture);
        Self {
            picture,
            alpha,
            mask: None,
            transform,
            opacity: 1.0,
            samplers: [None; 2],
            bounds: Area::default(),
            finite: true,
        }
        .with(|_| {})
    }

    /// A copy with its top left corner at `(x, y)`, before it is turned or scaled.
    #[must_use]
    pub fn at(&self, x: f64, y: f64) -> Self {
        let size = self.transform.frame.size();
        self.with(|sprite| {
            sprite.transform.frame = Rect::new(x, y, x + size.width, y + size.height)
        })
    }

    /// A copy stretched to this size, before it is turned or scaled.
    #[must_use]
    pub fn sized(&self, width: f64, height: f64) -> Self {
        let Rect { x0, y0, .. } = self.transform.frame;
        self.with(|sprite| sprite.transform.frame = Rect::new(x0, y0, x0 + width, y0 + height))
    }

    /// A copy at this angle, in degrees clockwise.
    #[must_use]
    pub fn turned(&self, degrees: f64) -> Self {
        self.with(|sprite| sprite.transform.angle = degrees)
    }

    /// A copy at this scale. A negative factor mirrors.
    #[must_use]
    pub fn scaled(&self, x: f64, y: f64) -> Self {
        self.with(|sprite| sprite.transform.scale = (x, y))
    }

    /// `alpha` times the sprite's opacity. What shows at all is never rounded down to 0.
    #[must_use]
    pub fn faded(&self, opacity: f64) -> Self {
        self.with(|sprite| sprite.opacity = opacity.clamp(0.0, 1.0))
    }

    /// A copy with `matrix` applied after everything else, earlier matrices included.
    #[must_use]
    pub fn transformed(&self, matrix: Matrix) -> Self {
        self.with(|sprite| sprite.transform.extra = matrix * sprite.transform.extra)
    }

    /// A copy seen through `mask`, whose size it takes.
    ///
    /// The mask is applied while drawing and colliding, so any number of sprites can share it and
    /// none copies its picture.
    #[must_use]
    pub fn masked(&self, mask: &Mask, fit: Fit) -> Self {
        self.with(|sprite| sprite.mask = Some((mask.clone(), fit)))
            .sized(mask.width().into(), mask.height().into())
    }

    /// The sprite's picture, unmasked.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The world pixels that it can touch. Empty if nothing of it shows.
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    /// The colour and straight alpha with which it is drawn at a world pixel.
    pub fn pixel(&self, x: i32, y: i32) -> [u8; 4] {
        let inside = Area::new(x, y, 1, 1).intersection(self.bounds).pixels() > 0;
        let Some(sampler) = self.samplers[0].as_ref().filter(|_| inside) else { return [0; 4] };
        let [red, green, blue] = sampler.colour(&self.alpha, &self.picture, x, y);
        [red, green, blue, self.fade(self.solid_alpha(x, y))]
    }

    /// Draws it over `canvas`, whose corner is the world's origin.
    pub fn draw(&self, canvas: &mut Picture) {
        for (x, y) in self.bounds.intersection(canvas.area()).points() {
            if let Some(index) = canvas.index(x, y) {
                canvas.pixels_mut()[index] = over(self.pixel(x, y), canvas.pixels()[index]);
            }
        }
    }

    /// A copy with `change` made to it, and its samplers and bounds worked out afresh.
    fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut sprite = self.clone();
        change(&mut sprite);
        let SpriteTransform { frame, angle, scale, extra } = sprite.transform;
        let own_size =
            sprite.mask.as_ref().map_or(sprite.alpha.size(), |(mask, _)| mask.plane.size());
        let (x, y) = frame.center().into();
        let about_centre = Matrix::translate(x, y)
            * Matrix::rotate(angle)
            * Matrix::scale(scale.0, scale.1)
            * Matrix::translate(-x, -y);
        let matrix = extra * about_centre * stretch(own_size, frame);
        sprite.finite = matrix.is_finite() && !sprite.opacity.is_nan();
        let samplers = match &sprite.mask {
            _ if sprite.opacity == 0.0 => None,
            None => Sampler::new(&sprite.alpha, matrix).map(|picture| [Some(picture), None]),
            Some((mask, fit)) => {
                // `matrix` places the mask, so the picture is first fitted into the mask.
                let fitted =
                    matrix * stretch(sprite.alpha.size(), fit.place(sprite.alpha.size(), own_size));
                Sampler::new(&sprite.alpha, fitted)
                    .zip(Sampler::new(&mask.plane, matrix))
                    .map(|(a, b)| [Some(a), Some(b)])
            }
        };
        sprite.samplers = samplers.unwrap_or_default();
        let bounds = sprite.samplers.iter().flatten().map(|sampler| sampler.bounds);
        sprite.bounds = bounds.reduce(Area::intersection).unwrap_or_default();
        sprite
    }

    /// The planes whose product is its alpha.
    #[inline]
    fn planes(&self) -> impl Iterator<Item = (&Sampler, &Plane)> {
        let planes = [Some(&*self.alpha), self.mask.as_ref().map(|(mask, _)| &*mask.plane)];
        self.samplers.iter().zip(planes).filter_map(|(sampler, plane)| sampler.as_ref().zip(plane))
    }

    /// Its alpha before opacity, at a world pixel within its bounds.
    #[inline]
    fn solid_alpha(&self, x: i32, y: i32) -> u8 {
        self.planes()
            .fold(255, |alpha, (sampler, plane)| multiply(alpha, sampler.value(plane, x, y)))
    }

    #[inline]
    fn fade(&self, alpha: u8) -> u8 {
        ((f64::from(alpha) * self.opacity + 0.5) as u8).max(u8::from(alpha > 0))
    }
}

impl From<Picture> for Sprite {
    fn from(picture: Picture) -> Self {
        Self::new(picture)
    }
}

/// The matrix that lays something of `size` on `rect`.
fn stretch(size: Size, rect: Rect) -> Matrix {
    Matrix::new([
        rect.width() / size.width.max(1.0),
        0.0,
        0.0,
        rect.height() / size.height.max(1.0),
        rect.x0,
        rect.y0,
    ])
}
