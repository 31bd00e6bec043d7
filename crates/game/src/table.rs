use kurbo::Rect;
use serde::{Deserialize, Serialize};

/// The maximum distance beyond the picture to which drops can extend the table, as a multiple of
/// the picture's longer side.
pub(crate) const MAX_TABLE_MARGIN: f64 = 20.0;

/// The playing surface: the rectangle that regions must stay on, in pixels of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Table {
    /// The x coordinate of the table's left side, in pixels from the picture's left side.
    pub x: i32,
    /// The y coordinate of the table's top side, in pixels from the picture's top side.
    pub y: i32,
    /// The table's width, in pixels of the picture.
    pub width: u32,
    /// The table's height, in pixels of the picture.
    pub height: u32,
}

impl Table {
    /// Returns the smallest table with whole-pixel coordinates that contains `rect`.
    pub(crate) fn around(rect: Rect) -> Self {
        let whole = rect.expand();
        Self {
            x: whole.x0 as i32,
            y: whole.y0 as i32,
            width: whole.width() as u32,
            height: whole.height() as u32,
        }
    }

    /// Returns this table, enlarged to contain `rect`.
    pub(crate) fn union(self, rect: Rect) -> Self {
        Self::around(self.rect().union(rect))
    }

    /// Returns the table as a kurbo rectangle.
    pub fn rect(self) -> Rect {
        Rect::from_origin_size(
            (f64::from(self.x), f64::from(self.y)),
            (f64::from(self.width), f64::from(self.height)),
        )
    }
}
