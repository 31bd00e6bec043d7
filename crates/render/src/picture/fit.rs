use jigsvg_input::word_option;
use kurbo::{Rect, Size};

use super::resize::resample;
use crate::{Area, Error, Limits, Picture};

word_option! {
    /// How one rectangle is fitted to another.
    Fit {
        /// Exactly, changing its proportions. The default.
        Stretch = "stretch",
        /// Filling the other, centred and cropped.
        Cover = "cover",
        /// Wholly inside the other, centred.
        Contain = "contain",
        /// Unscaled, with their top left corners together.
        None = "none",
    }
}

impl Fit {
    /// Where something of size `inner` lies in a frame of size `outer`.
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
    /// The picture fitted to a transparent frame of this size.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if the size changes to one past the limit on output pixels.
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
        // Only the part that shows is resampled, since `Cover` can reach far beyond the frame.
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
