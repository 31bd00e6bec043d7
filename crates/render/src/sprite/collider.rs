//! Pixel-perfect collision detection, in a broad phase and a narrow phase.
//!
//! The broad phase intersects the two sprites' bounding boxes, since only pixels in both can
//! collide. The narrow phase halves that intersection recursively, discards each half in which
//! either sprite is certainly empty, and samples the few pixels that remain. The default method has
//! a fast path for two unmasked sprites that are only translated by whole pixels: their bit masks
//! are ANDed, a word at a time.

use std::ops::ControlFlow;

use jigsvg_geometry::BitMask;
use jigsvg_input::word_option;

use super::Sprite;
use crate::picture::colour::multiply;
use crate::{Area, Error, Limit, Limits};

/// The largest sum of two sprites' alphas at a pixel that counts as touching and not overlapping.
/// Along a shared anti-aliased edge the sum is at most 304. If the shapes overlap by half a pixel,
/// the sum is at least 318.
const MAX_TOUCHING_ALPHA: u16 = 312;

/// The collision search tests a rectangle of at most this many pixels pixel by pixel, instead of
/// halving it again.
const LEAF_PIXELS: u64 = 4;

const NOT_FINITE: &str =
    "a sprite's position, size, angle, scale or transform is not finite; use ordinary numbers";

word_option! {
    /// The rule that decides whether two sprites collide at a pixel.
    Method {
        /// Sprites collide at a pixel if both their alphas exceed the threshold. The default.
        Alpha = "alpha",
        /// Sprites collide at a pixel if both their alphas exceed the threshold, and compositing
        /// them with XOR gives an alpha at or below the threshold.
        Xor = "xor",
        /// Sprites collide at a pixel if their alphas, ignoring the sprites' opacity, sum to
        /// clearly more than one. Shapes that only touch along an anti-aliased edge do not collide.
        Coverage = "coverage",
    }
}

/// Tests sprites for collisions, at whole pixels in world coordinates.
///
/// Only the intersection of two sprites' bounding boxes is examined, and no memory is allocated for
/// it. A test fails if a sprite's placement has a number that is not finite, or if the intersection
/// must be sampled and exceeds the limit on output pixels.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Collider {
    /// The rule that decides whether two sprites collide at a pixel.
    pub method: Method,
    /// A pixel whose alpha is at or below this value counts as empty.
    pub threshold: u8,
    /// The resource limits. The limit on output pixels bounds the size of the intersection of two
    /// sprites' bounding boxes.
    pub limits: Limits,
}

impl Collider {
    /// Creates a collider with the given method and alpha threshold, and the default limits.
    pub fn new(method: Method, threshold: u8) -> Self {
        Self { method, threshold, limits: Limits::default() }
    }

    /// Sets [`limits`](#structfield.limits), which bound the number of pixels that a test samples.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Returns whether sprites `a` and `b` collide. The test stops at the first colliding pixel.
    ///
    /// # Errors
    ///
    /// - [`InvalidValue`](crate::ErrorKind::InvalidValue) if a sprite's placement has a number that
    ///   is not finite.
    /// - [`Limit`](crate::ErrorKind::Limit) if the intersection of the bounding boxes must be
    ///   sampled and exceeds the limit on output pixels.
    #[inline]
    pub fn hit(&self, a: &Sprite, b: &Sprite) -> Result<bool, Error> {
        if let Some((ours, theirs, offset)) = self.bit_masks(a, b) {
            return Ok(ours.overlaps(theirs, offset));
        }
        Ok(self.scan(a, b, self.intersection(a, b)?, &mut |_, _| ControlFlow::Break(())).is_break())
    }

    /// Returns whether the sprite's alpha exceeds the threshold at `(x, y)`, in world coordinates.
    pub fn contains(&self, sprite: &Sprite, x: f64, y: f64) -> bool {
        x.is_finite()
            && y.is_finite()
            && sprite.pixel(x.floor() as i32, y.floor() as i32)[3] > self.threshold
    }

    /// Returns the indices of every colliding pair of `sprites`, sorted. Only pairs whose bounding
    /// boxes intersect are tested.
    ///
    /// # Errors
    ///
    /// The same errors as [`Collider::hit`], for any of the sprites.
    pub fn pairs(&self, sprites: &[Sprite]) -> Result<Vec<(usize, usize)>, Error> {
        if sprites.iter().any(|sprite| !sprite.finite) {
            return Err(Error::invalid(NOT_FINITE));
        }
        // Sweep and prune: sort the bounding boxes by where they start along the world's longer
        // axis. Each box then needs testing only against later boxes that start before it ends.
        let world = sprites.iter().map(Sprite::bounds).fold(Area::default(), Area::union);
        let span = |area: Area| {
            if world.width >= world.height {
                (area.x.into(), area.right())
            } else {
                (area.y.into(), area.bottom())
            }
        };
        let shown = sprites.iter().enumerate().filter(|(_, sprite)| sprite.bounds.pixels() > 0);
        let mut swept: Vec<((i64, i64), usize)> =
            shown.map(|(index, sprite)| (span(sprite.bounds), index)).collect();
        swept.sort_unstable();
        let mut pairs = Vec::new();
        for (at, &((_, end), a)) in swept.iter().enumerate() {
            for &(_, b) in swept[at + 1..].iter().take_while(|((start, _), _)| *start < end) {
                if sprites[a].bounds.intersection(sprites[b].bounds).pixels() > 0
                    && self.hit(&sprites[a], &sprites[b])?
                {
                    pairs.push((a.min(b), a.max(b)));
                }
            }
        }
        pairs.sort_unstable();
        Ok(pairs)
    }

    /// Returns both sprites' bit masks and the offset of `b` from `a` in pixels, or `None` if bit
    /// masks alone cannot show whether the sprites collide.
    ///
    /// Each bit records only whether an alpha is above 0, and must align with one world pixel. Bit
    /// masks therefore need the `Alpha` method, a threshold of 0, and unmasked sprites that are
    /// translated by whole pixels.
    #[inline]
    pub(super) fn bit_masks<'a>(
        &self,
        a: &'a Sprite,
        b: &'a Sprite,
    ) -> Option<(&'a BitMask, &'a BitMask, (i64, i64))> {
        if self.method != Method::Alpha || self.threshold != 0 {
            return None;
        }
        let offset = |sprite: &Sprite| {
            sprite.samplers[0].as_ref()?.offset.filter(|_| sprite.mask.is_none() && sprite.finite)
        };
        let (ours, theirs) = (offset(a)?, offset(b)?);
        Some((a.alpha.bits(), b.alpha.bits(), (theirs.0 - ours.0, theirs.1 - ours.1)))
    }

    /// Returns the intersection of the two sprites' bounding boxes, in world pixels (the broad
    /// phase). Fails if a sprite's transform is not finite, its opacity is NaN, or the intersection
    /// exceeds the limit on output pixels.
    pub(super) fn intersection(&self, a: &Sprite, b: &Sprite) -> Result<Area, Error> {
        if !a.finite || !b.finite {
            return Err(Error::invalid(NOT_FINITE));
        }
        let area = a.bounds.intersection(b.bounds);
        self.limits.check(Limit::OutputPixels, area.pixels())?;
        Ok(area)
    }

    /// Calls `found` with each pixel of `area` at which the sprites collide, until `found` returns
    /// `Break` (the narrow phase). The pixels are not visited row by row.
    pub(super) fn scan(
        &self,
        a: &Sprite,
        b: &Sprite,
        area: Area,
        found: &mut dyn FnMut(i32, i32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let may_cover = |sprite: &Sprite| {
            sprite.planes().all(|(sampler, plane)| sampler.may_cover(plane, area))
        };
        if area.pixels() == 0 || !may_cover(a) || !may_cover(b) {
            return ControlFlow::Continue(());
        }
        if area.pixels() <= LEAF_PIXELS {
            return area
                .points()
                .filter(|&(x, y)| self.collides_at(a, b, x, y))
                .try_for_each(|(x, y)| found(x, y));
        }
        let Area { x, y, width, height } = area;
        let halves = match width > height {
            true => [
                Area::new(x, y, width / 2, height),
                Area::new(x + (width / 2) as i32, y, width.div_ceil(2), height),
            ],
            false => [
                Area::new(x, y, width, height / 2),
                Area::new(x, y + (height / 2) as i32, width, height.div_ceil(2)),
            ],
        };
        halves.into_iter().try_for_each(|half| self.scan(a, b, half, found))
    }

    /// Returns whether the sprites collide at world pixel `(x, y)`. `b` is sampled only if `a` is
    /// visible there.
    #[inline]
    fn collides_at(&self, a: &Sprite, b: &Sprite, x: i32, y: i32) -> bool {
        let alpha = |sprite: &Sprite| {
            let solid = sprite.solid_alpha(x, y);
            Some(if self.method == Method::Coverage { solid } else { sprite.fade(solid) })
                .filter(|&alpha| alpha > self.threshold)
        };
        alpha(a).and_then(|ours| Some((ours, alpha(b)?))).is_some_and(|(a, b)| match self.method {
            Method::Alpha => true,
            // Porter-Duff XOR keeps the part of each sprite that the other does not cover.
            Method::Xor => {
                multiply(a, 255 - b).saturating_add(multiply(b, 255 - a)) <= self.threshold
            }
            Method::Coverage => u16::from(a) + u16::from(b) > MAX_TOUCHING_ALPHA,
        })
    }
}
