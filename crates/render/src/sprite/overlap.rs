//! The details of a collision: which pixels collide, and how to move the sprites apart.

use std::ops::ControlFlow;

use jigsvg_geometry::Matrix;
use serde::Serialize;

use super::{Collider, Sprite};
use crate::{Area, Error, Picture};

/// The RGBA colour, a red, that marks a colliding pixel in a picture of an overlap.
const MARK: [u8; 4] = [255, 0, 64, 255];

/// The directions to try, each also reversed, when searching for a move that separates two sprites.
/// The axes come first, so that they win ties.
const DIRECTIONS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (1, 2), (2, -1), (1, -2)];

/// The distance, in multiples of a direction vector, at which the search for a translation that
/// separates two sprites gives up. The search doubles the distance, which could overflow beyond
/// this value.
const MAX_STEPS: i32 = 1 << 29;

/// A summary of the pixels at which two sprites collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Overlap {
    /// The number of colliding pixels.
    pub pixels: u64,
    /// The bounding box of the colliding pixels, in world coordinates.
    pub area: Area,
    /// The world coordinates of the first colliding pixel: the leftmost in the topmost row.
    pub first: (i32, i32),
}

impl Collider {
    /// Returns the number and location of the pixels at which `a` and `b` collide, or `None` if the
    /// sprites do not collide.
    ///
    /// # Errors
    ///
    /// - [`InvalidValue`](crate::ErrorKind::InvalidValue) if a sprite's placement has a number that
    ///   is not finite.
    /// - [`Limit`](crate::ErrorKind::Limit) if the intersection of the bounding boxes exceeds the
    ///   limit on output pixels.
    pub fn overlap(&self, a: &Sprite, b: &Sprite) -> Result<Option<Overlap>, Error> {
        let within = self.intersection(a, b)?;
        if let Some((ours, theirs, offset)) = self.bit_masks(a, b).filter(|_| within.pixels() > 0) {
            let world = |(x, y): (u32, u32)| (a.bounds.x + x as i32, a.bounds.y + y as i32);
            return Ok(ours.overlap(theirs, offset).map(|bits| {
                let (x, y) = world(bits.min);
                let area =
                    Area::new(x, y, bits.max.0 - bits.min.0 + 1, bits.max.1 - bits.min.1 + 1);
                Overlap { pixels: bits.count, area, first: world(bits.first) }
            }));
        }
        let mut overlap = None;
        self.for_each_collision(a, b, within, |x, y| {
            let all =
                overlap.get_or_insert(Overlap { pixels: 0, area: Area::default(), first: (x, y) });
            all.pixels += 1;
            all.area = all.area.union(Area::new(x, y, 1, 1));
            if (y, x) < (all.first.1, all.first.0) {
                all.first = (x, y);
            }
        });
        Ok(overlap)
    }

    /// Returns a picture of the world rectangle `area` that is red where the sprites collide and
    /// transparent elsewhere.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if `area` exceeds the limit on output pixels. Otherwise
    /// the same errors as [`Collider::overlap`].
    pub fn overlap_picture(&self, a: &Sprite, b: &Sprite, area: Area) -> Result<Picture, Error> {
        let mut picture = Picture::blank(area.width, area.height, &self.limits)?;
        self.for_each_collision(a, b, self.intersection(a, b)?.intersection(area), |x, y| {
            if let Some(index) = picture.index(x - area.x, y - area.y) {
                picture.pixels_mut()[index] = MARK;
            }
        });
        Ok(picture)
    }

    /// Returns a short translation of `a`, in whole pixels, after which `a` does not collide with
    /// `b`. Returns `None` if the sprites do not collide.
    ///
    /// The translation is the shortest found in sixteen directions, and is always tested to be free
    /// of collisions.
    ///
    /// # Errors
    ///
    /// The same errors as [`Collider::hit`].
    pub fn separation(&self, a: &Sprite, b: &Sprite) -> Result<Option<(i32, i32)>, Error> {
        if !self.hit(a, b)? {
            return Ok(None);
        }
        let length_squared = |(x, y): (i32, i32)| i64::from(x).pow(2) + i64::from(y).pow(2);
        let mut best: Option<(i32, i32)> = None;
        for (dx, dy) in DIRECTIONS.into_iter().flat_map(|(x, y)| [(x, y), (-x, -y)]) {
            let along = |steps: i32| (dx.saturating_mul(steps), dy.saturating_mul(steps));
            let hits = |steps| {
                let (x, y) = along(steps);
                self.hit(&a.transformed(Matrix::translate(x.into(), y.into())), b)
            };
            let hopeless = |steps: i32| {
                steps >= MAX_STEPS
                    || best.is_some_and(|best| length_squared(along(steps)) >= length_squared(best))
            };
            // Exponential search: double the steps until `a` no longer collides, and then bisect.
            // This can skip a nearer gap in a concave sprite.
            let (mut stuck, mut clear) = (0, 1);
            while !hopeless(stuck) && hits(clear)? {
                (stuck, clear) = (clear, clear * 2);
            }
            while !hopeless(stuck) && clear - stuck > 1 {
                let middle = stuck.midpoint(clear);
                if hits(middle)? {
                    stuck = middle;
                } else {
                    clear = middle;
                }
            }
            if !hopeless(clear) {
                best = Some(along(clear));
            }
        }
        Ok(best)
    }

    fn for_each_collision(
        &self,
        a: &Sprite,
        b: &Sprite,
        area: Area,
        mut visit: impl FnMut(i32, i32),
    ) {
        let _ = self.scan(a, b, area, &mut |x, y| {
            visit(x, y);
            ControlFlow::Continue(())
        });
    }
}
