use std::sync::Arc;

use jigsvg_input::{Limits, word_option};
use kurbo::Size;
use roxmltree::NodeId;

word_option! {
    /// The fonts for generic families, such as `sans-serif`, and for unknown ones.
    Fonts {
        /// Fonts with the widths of Arial and Times New Roman, as in browsers. The default.
        Web = "web",
        /// DejaVu, which is wider than what browsers use.
        DejaVu = "dejavu",
    }
}

word_option! {
    /// The colour scheme of the page around an SVG.
    Scheme {
        /// Dark on light.
        Light = "light",
        /// Light on dark.
        Dark = "dark",
    }
}

/// What surrounds an SVG.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings<'a> {
    /// How large it may be.
    pub limits: Limits,
    /// The page's style sheets, which come before the SVG's own.
    pub styles: &'a [String],
    /// The page's colour scheme.
    pub scheme: Scheme,
    /// The fonts for generic and unknown families.
    pub fonts: Fonts,
    /// Whether it is for drawing at its own size only: with its sides rounded and not stretched to
    /// whole pixels, and with the advances of hinted glyphs.
    pub fits_pixels: bool,
    /// Whether to label what a `<use>` copies and the parts of a text too. Each copy is then written
    /// out where it is used, so the plain SVG is longer.
    pub labels_everything: bool,
    /// The elements to leave out, in the document's order.
    pub hidden: &'a [NodeId],
    /// The size for the sides that an SVG with no view box leaves to the page.
    pub open_size: Option<Size>,
    /// Font files, which count as installed.
    pub font_files: &'a [Arc<[u8]>],
    /// Pairs of a family's name and the family to draw it with.
    pub font_aliases: &'a [(String, String)],
}
