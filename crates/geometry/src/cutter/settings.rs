use crate::{Cells, Count, Figure, Tabs};

/// The settings that determine how a picture is cut into pieces, apart from the picture's size and
/// shape.
///
/// The fields are plain values. Their option names, defaults and ranges are defined in
/// `jigsvg-maker`.
#[derive(Clone, Debug, PartialEq)]
pub struct Cutter {
    /// The requested number of pieces, or of columns and rows.
    pub count: Count,
    /// The shape of the pieces before they get tabs.
    pub cells: Cells,
    /// The style of the tabs.
    pub tabs: Tabs,
    /// The height of a tab, as a fraction of a piece's side length. A tab that does not fit is made
    /// smaller.
    pub tab_size: f64,
    /// The amount of random variation between edges, from 0 to 1.
    pub jitter: f64,
    /// The random seed, which selects one of the many cuts that the other settings allow.
    pub seed: u64,
    /// The shapes to cut as one piece each. They get the highest piece numbers, in this order.
    pub figures: Vec<Figure>,
}
