use jigsvg_input::word_option;
use kurbo::{Rect, Size};

use super::resize::resample;
use crate::{Area, Error, Limits, Picture};

word_option! {
    /// How a picture is scaled and positioned to fit a frame of another size.
    Fit {
        /// Stretches the picture to fill the frame exactly, changing its aspect ratio. The default.
        Stretch = "stretch",
        /// Scales the picture uniformly to fill the frame, centres it, and crops the overflow.
        Cover = "cover",
        /// Scales the picture uniformly to fit wholly inside the frame, and centres it.
        Contain = "contain",
        /// Leaves the picture unscaled, with its top left corner at the frame's top left corner.
        None = "none",
    }
}

impl Fit {
    /// Returns the rectangle that a picture of size `inner` occupies when fitted to a frame of size
    /// `outer`, in the frame's coordinates.
    pub(crate) fn place(self, inner: Size, outer: Size) -> Rect {
        let (across, down) = (outer.width / inner.width, outer.height / inner.height);
        match self {
            Self::Stretch => outer.to_rect(),
            Self::Cover => {
                Rect::from_center_size(outer.to_rect().center(), inner * across.max(down))
            }
            Self::Contain => {
                Rect::from_center_size(outer.to_rect().center(), inner * across.min(down)).round()
            }
            Self::None => inner.to_rect(),
        }
    }
}

impl Picture {
    /// Returns the picture fitted to a transparent frame of `width` × `height` pixels.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if the new size differs from the old and exceeds the
    /// limit on output pixels.
    pub fn fit(self, width: u32, height: u32, fit: Fit, limits: &Limits) -> Result<Self, Error> {
        if (self.width, self.height) == (width, height) {
            return Ok(self);
        }
        let mut frame = Self::blank(width, height, limits)?;
        let (whole, place) =
            (self.area().rect(), fit.place(self.area().rect().size(), frame.area().rect().size()));
        if self.rgba.is_empty() || place.size() == whole.size() {
            frame.paste(&self, place.x0 as i32, place.y0 as i32);
            return Ok(frame);
        }
        // Only the part inside the frame is resampled, since `Cover` can extend far beyond it.
        let shown = Area::around(place).intersection(frame.area());
        let to_source = kurbo::Affine::scale_non_uniform(
            whole.width() / place.width(),
            whole.height() / place.height(),
        );
        let from = to_source.transform_rect_bbox(shown.rect() - place.origin().to_vec2());
        let mut part = Self::transparent(shown.width, shown.height);
        resample::<4>(&self.rgba, self.width, from, &mut part.rgba, shown.width);
        if shown == frame.area() {
            return Ok(part);
        }
        frame.paste(&part, shown.x, shown.y);
        Ok(frame)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fit_places_a_wide_picture_in_a_square() {
        let place = |fit: Fit| fit.place(Size::new(40.0, 20.0), Size::new(100.0, 100.0));
        assert_eq!(place(Fit::Stretch), Rect::new(0.0, 0.0, 100.0, 100.0));
        assert_eq!(place(Fit::Cover), Rect::new(-50.0, 0.0, 150.0, 100.0));
        assert_eq!(place(Fit::Contain), Rect::new(0.0, 25.0, 100.0, 75.0));
        assert_eq!(place(Fit::None), Rect::new(0.0, 0.0, 40.0, 20.0));
    }
}
