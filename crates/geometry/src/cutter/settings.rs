use crate::{Cells, Count, Figure, Tabs};

/// Everything that decides a cut, apart from the picture's size and shape.
///
/// These are plain values. Their names, defaults and ranges belong to `jigsvg-maker`'s options.
#[derive(Clone, Debug, PartialEq)]
pub struct Cutter {
    /// How many pieces.
    pub count: Count,
    /// The shape of the pieces before they get tabs.
    pub cells: Cells,
    /// The style of the tabs.
    pub tabs: Tabs,
    /// A tab's height, as a fraction of a piece's side. A tab that cannot fit shrinks.
    pub tab_size: f64,
    /// How much edges differ, from 0 to 1.
    pub jitter: f64,
    /// Chooses one of the many cuts that fit the other values.
    pub seed: u64,
    /// Shapes to cut as one piece each. They are the last pieces, in this order.
    pub figures: Vec<Figure>,
}
