//! Paint modes for measuring elements, such as drawing silhouettes or only a text's letters.

/// The paint mode for a drawing: normal paints or solid silhouettes, which part of text to draw,
/// and the zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    /// Whether to draw silhouettes: opaque black wherever a shape's own paint is not fully
    /// transparent.
    pub is_solid: bool,
    /// If set, a silhouette includes the interior of a closed path even if that is not painted, and
    /// omits an area's stroke that is narrower than this many pixels of the canvas.
    pub least_outline: Option<f32>,
    /// Which part of each text to draw: the letters, their halo (outline stroke), or both.
    pub text: TextPart,
    /// The number of canvas pixels per pixel of the SVG at scale 1, along each axis. At any zoom,
    /// text is snapped to the pixel grid of scale 1.
    pub zoom: f32,
}

/// Which part of a text to draw. A text consists of its letters and perhaps a halo, which is a
/// stroke with a different paint from the fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextPart {
    /// Draws both the text's letters and their halo (outline stroke).
    Whole,
    /// Draws the text's letters, without any halo (a stroke with a different paint from the fill).
    Letters,
    /// Draws only the text's halo (a stroke with a different paint from the fill), and only if it
    /// is painted behind the letters.
    Halo,
}

impl Ink {
    /// The paint mode of normal rendering: each shape's own paints, whole text, and no zoom.
    pub const REAL: Self =
        Self { is_solid: false, least_outline: None, text: TextPart::Whole, zoom: 1.0 };
}
