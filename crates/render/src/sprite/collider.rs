//! Pixel-perfect collision detection, in a broad phase and a narrow phase.
//!
//! The broad phase compares bounding boxes: only pixels in both can collide. The narrow phase
//! halves that intersection again and again, drops each half in which either sprite is surely
//! empty, and samples the few pixels that remain. Two unmasked sprites that are only moved by whole
//! pixels take a short cut under the default test: their bit masks are ANDed, a word at a time.

use std::ops::ControlFlow;

use jigsvg_geometry::BitMask;
use jigsvg_input::word_option;

use super::Sprite;
use crate::picture::colour::multiply;
use crate::{Area, Error, Limit, Limits};

/// Two alphas that sum to more than this overlap. Along a shared anti-aliased edge they sum to at
/// most 304, and pushed half a pixel together to at least 318.
const MOST_TOUCHING_ALPHA: u16 = 312;

/// An area this small is sampled rather than halved again.
const LEAF_PIXELS: u64 = 8;

const NOT_FINITE: &str =
    "a sprite's position, size, angle, scale or transform is not finite; use ordinary numbers";

word_option! {
    /// What it takes for a pixel to collide.
    Method {
        /// Both alphas exceed the threshold. The default.
        Alpha = "alpha",
        /// Both alphas exceed the threshold, and composited with XOR they fade to it or below.
        Xor = "xor",
        /// The alphas, before opacity, sum to clearly more than one. Shapes that only touch along an
        /// anti-aliased edge are clear.
        Coverage = "coverage",
    }
}

/// A way of testing sprites against each other, on the world's whole-pixel grid.
///
/// Only the intersection of two sprites' boxes is looked at, and nothing is allocated for it. A
/// test fails if a sprite is placed by numbers that are not finite, or if it must sample an
/// intersection that is past the limit on output pixels.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Collider {
    /// What it takes for a pixel to collide.
    pub method: Method,
    /// An alpha of this much or less is empty.
    pub threshold: u8,
    /// How large an intersection may be.
    pub limits: Limits,
}

impl Collider {
    /// A collider with this method and threshold.
    pub fn new(method: Method, threshold: u8) -> Self {
        Self { method, threshold, limits: Limits::default() }
    }

    /// Sets [`limits`](#structfield.limits).
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether the sprites collide. It stops at the first pixel that does.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](crate::ErrorKind::InvalidValue) if a sprite is placed by a number that is not finite, and
    /// [`Limit`](crate::ErrorKind::Limit) if the boxes share more pixels to sample than the limit on output pixels.
    #[inline]
    pub fn hit(&self, a: &Sprite, b: &Sprite) -> Result<bool, Error> {
        if let Some((ours, theirs, offset)) = self.bit_masks(a, b) {
            return Ok(ours.overlaps(theirs, offset));
        }
        Ok(self.scan(a, b, self.intersection(a, b)?, &mut |_, _| ControlFlow::Break(())).is_break())
    }

    /// Whether the sprite's alpha exceeds the threshold at a point of the world.
    pub fn contains(&self, sprite: &Sprite, x: f64, y: f64) -> bool {
        x.is_finite()
            && y.is_finite()
            && sprite.pixel(x.floor() as i32, y.floor() as i32)[3] > self.threshold
    }

    /// The indices of every colliding pair, in order. Only pairs whose boxes meet are tested.
    ///
    /// # Errors
    ///
    /// As [`Collider::hit`], for any of the sprites.
    pub fn pairs(&self, sprites: &[Sprite]) -> Result<Vec<(usize, usize)>, Error> {
        if sprites.iter().any(|sprite| !sprite.finite) {
            return Err(Error::invalid(NOT_FINITE));
        }
        // Sweep and prune: with the boxes sorted by where they start along the world's longer axis,
        // each can meet only those that follow it and start before it ends.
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

    /// Both sprites' bit masks, and the second's offset from the first, if those alone decide the
    /// test. A bit says only that an alpha is above 0, and must lie on exactly one world pixel.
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

    /// The broad phase: the pixels that lie in both sprites' boxes.
    pub(super) fn intersection(&self, a: &Sprite, b: &Sprite) -> Result<Area, Error> {
        if !a.finite || !b.finite {
            return Err(Error::invalid(NOT_FINITE));
        }
        let area = a.bounds.intersection(b.bounds);
        self.limits.check(Limit::OutputPixels, area.pixels())?;
        Ok(area)
    }

    /// The narrow phase: calls `found` with each colliding pixel of `area`, until it breaks. The
    /// pixels do not come in reading order.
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

    /// Whether the sprites collide at one world pixel. `b` is sampled only if `a` shows there.
    #[inline]
    fn collides_at(&self, a: &Sprite, b: &Sprite, x: i32, y: i32) -> bool {
        let alpha = |sprite: &Sprite| {
            let solid = sprite.solid_alpha(x, y);
            Some(if self.method == Method::Coverage { solid } else { sprite.fade(solid) })
                .filter(|&alpha| alpha > self.threshold)
        };
        alpha(a).and_then(|ours| Some((ours, alpha(b)?))).is_some_and(|(a, b)| match self.method {
            Method::Alpha => true,
            // Porter and Duff's XOR keeps what each leaves uncovered of the other.
            Method::Xor => {
                multiply(a, 255 - b).saturating_add(multiply(b, 255 - a)) <= self.threshold
            }
            Method::Coverage => u16::from(a) + u16::from(b) > MOST_TOUCHING_ALPHA,
        })
    }
}
