//! Other ways to paint than the picture's own, for measuring elements.

/// What shapes are painted with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    /// Whether a shape is opaque black wherever its own paint is not wholly transparent.
    pub is_solid: bool,
    /// What is drawn of a text.
    pub text: TextPart,
    /// The canvas's pixels along one of the picture's. Text is fitted to the picture's.
    pub zoom: f32,
}

/// A text is its letters, and the halo of a stroke in another paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextPart {
    /// Both.
    Whole,
    /// The letters.
    Letters,
    /// The halo, if it lies behind the letters.
    Halo,
}

impl Ink {
    /// That of the picture itself.
    pub const REAL: Self = Self { is_solid: false, text: TextPart::Whole, zoom: 1.0 };
}
