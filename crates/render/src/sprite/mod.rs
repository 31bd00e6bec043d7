//! Sprites: pictures placed in a shared coordinate system, the world, for drawing and collision
//! detection.
//!
//! A sprite never stores a resampled picture. It keeps one [`Sampler`] for the picture and one for
//! any mask, and reads each world pixel through them on demand. Drawing and collision tests use the
//! same samplers, so they cannot disagree.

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

/// A picture with a position, size, angle, scale and opacity. Collision tests use exactly the
/// pixels that are drawn.
///
/// A sprite rotates and scales about its centre. Each method returns a modified copy that shares
/// the pixels, so moving a sprite allocates no memory.
#[derive(Clone, Debug)]
pub struct Sprite {
    picture: Arc<Picture>,
    alpha: Arc<Plane>,
    mask: Option<(Mask, Fit)>,
    transform: SpriteTransform,
    opacity: f64,
    /// The samplers that map world pixels to the picture and to the mask, in that order. Both are
    /// `None` if the sprite is invisible.
    samplers: [Option<Sampler>; 2],
    bounds: Area,
    /// Whether the sprite's transform is finite and its opacity is not NaN. If false, a collision
    /// test returns an error.
    finite: bool,
}

/// A sprite's position, size, scale and rotation in world coordinates. The fields are applied in
/// the order in which they are listed.
#[derive(Clone, Copy, Debug)]
struct SpriteTransform {
    /// The rectangle, in world coordinates, to which the sprite's picture or mask is stretched
    /// before scaling and rotation.
    frame: Rect,
    /// The horizontal and vertical scale factors, applied about the sprite's centre.
    scale: (f64, f64),
    /// The rotation about the sprite's centre, in degrees clockwise.
    angle: f64,
    /// The product of the matrices passed to [`Sprite::transformed`], which is applied last.
    extra: Matrix,
}

impl Sprite {
    /// Creates a sprite with its top left corner at the world's origin, at one world unit per
    /// pixel.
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

    /// Returns a copy of the sprite whose top left corner, before rotation and scaling, is at
    /// `(x, y)`.
    #[must_use]
    pub fn at(&self, x: f64, y: f64) -> Self {
        let size = self.transform.frame.size();
        self.with(|sprite| {
            sprite.transform.frame = Rect::new(x, y, x + size.width, y + size.height)
        })
    }

    /// Returns a copy of the sprite stretched to `width` × `height`, before rotation and scaling.
    #[must_use]
    pub fn sized(&self, width: f64, height: f64) -> Self {
        let Rect { x0, y0, .. } = self.transform.frame;
        self.with(|sprite| sprite.transform.frame = Rect::new(x0, y0, x0 + width, y0 + height))
    }

    /// Returns a copy of the sprite with its rotation set to `degrees` clockwise.
    #[must_use]
    pub fn turned(&self, degrees: f64) -> Self {
        self.with(|sprite| sprite.transform.angle = degrees)
    }

    /// Returns a copy of the sprite with its horizontal and vertical scale factors set to `x` and
    /// `y`. A negative factor mirrors the sprite.
    #[must_use]
    pub fn scaled(&self, x: f64, y: f64) -> Self {
        self.with(|sprite| sprite.transform.scale = (x, y))
    }

    /// Returns a copy of the sprite with its opacity set to `opacity`, clamped to between 0 and 1.
    #[must_use]
    pub fn faded(&self, opacity: f64) -> Self {
        self.with(|sprite| sprite.opacity = opacity.clamp(0.0, 1.0))
    }

    /// Returns a copy of the sprite with `matrix` applied after all its other transforms, including
    /// matrices from earlier calls.
    #[must_use]
    pub fn transformed(&self, matrix: Matrix) -> Self {
        self.with(|sprite| sprite.transform.extra = matrix * sprite.transform.extra)
    }

    /// Returns a copy of the sprite that is masked by `mask` and has the mask's size.
    ///
    /// The mask is applied during drawing and collision tests, so any number of sprites can share
    /// one mask without copying their pictures.
    #[must_use]
    pub fn masked(&self, mask: &Mask, fit: Fit) -> Self {
        self.with(|sprite| sprite.mask = Some((mask.clone(), fit)))
            .sized(mask.width().into(), mask.height().into())
    }

    /// Returns the sprite's picture, without any mask applied.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Returns the sprite's bounding box in world pixels, which is empty if the sprite is
    /// invisible.
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    /// Returns the sprite's colour and straight alpha at world pixel `(x, y)`.
    pub fn pixel(&self, x: i32, y: i32) -> [u8; 4] {
        let inside = Area::new(x, y, 1, 1).intersection(self.bounds).pixels() > 0;
        let Some(sampler) = self.samplers[0].as_ref().filter(|_| inside) else { return [0; 4] };
        let [red, green, blue] = sampler.colour(&self.alpha, &self.picture, x, y);
        [red, green, blue, self.fade(self.solid_alpha(x, y))]
    }

    /// Draws the sprite over `canvas`, whose top left corner is the world's origin.
    pub fn draw(&self, canvas: &mut Picture) {
        for (x, y) in self.bounds.intersection(canvas.area()).points() {
            if let Some(index) = canvas.index(x, y) {
                canvas.pixels_mut()[index] = over(self.pixel(x, y), canvas.pixels()[index]);
            }
        }
    }

    /// Returns a copy of the sprite with `change` applied, and its samplers and bounds recomputed.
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
                // `matrix` maps the mask to the world, so the picture is first fitted to the mask.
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

    /// Returns the picture's alpha channel and the mask, if any, each with its sampler. The product
    /// of their values is the sprite's alpha.
    #[inline]
    fn planes(&self) -> impl Iterator<Item = (&Sampler, &Plane)> {
        let planes = [Some(&*self.alpha), self.mask.as_ref().map(|(mask, _)| &*mask.plane)];
        self.samplers.iter().zip(planes).filter_map(|(sampler, plane)| sampler.as_ref().zip(plane))
    }

    /// Returns the sprite's alpha, ignoring its opacity, at a world pixel inside its bounding box.
    #[inline]
    fn solid_alpha(&self, x: i32, y: i32) -> u8 {
        self.planes()
            .fold(255, |alpha, (sampler, plane)| multiply(alpha, sampler.value(plane, x, y)))
    }

    /// Returns `alpha` times the sprite's opacity. An alpha above 0 is never rounded down to 0.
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

/// Returns the matrix that maps a rectangle of `size` at the origin onto `rect`.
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
