use kurbo::Rect;
use serde::{Deserialize, Serialize};

/// The rectangle that regions stay on, in the picture's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Table {
    /// The left side.
    pub x: i32,
    /// The top side.
    pub y: i32,
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

impl Table {
    /// The smallest table in whole pixels that holds `rect`.
    pub(crate) fn around(rect: Rect) -> Self {
        let whole = rect.expand();
        Self {
            x: whole.x0 as i32,
            y: whole.y0 as i32,
            width: whole.width() as u32,
            height: whole.height() as u32,
        }
    }

    /// The table as a kurbo rectangle.
    pub fn rect(self) -> Rect {
        Rect::from_origin_size(
            (f64::from(self.x), f64::from(self.y)),
            (f64::from(self.width), f64::from(self.height)),
        )
    }
}
