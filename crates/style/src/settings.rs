use std::sync::Arc;

use jigsvg_input::{Limits, word_option};
use kurbo::Size;
use roxmltree::NodeId;

use crate::ImageBox;

word_option! {
    /// The set of fonts used for generic families, such as `sans-serif`, and for unknown families.
    Fonts {
        /// Fonts with the same glyph widths as Arial and Times New Roman, as in browsers. This is
        /// the default.
        Web = "web",
        /// The DejaVu fonts, which are wider than the fonts that browsers use.
        DejaVu = "dejavu",
    }
}

word_option! {
    /// The colour scheme of the page that contains an SVG.
    Scheme {
        /// Dark text on a light background.
        Light = "light",
        /// Light text on a dark background.
        Dark = "dark",
    }
}

/// The environment in which an SVG is interpreted: the surrounding page, the fonts and the limits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings<'a> {
    /// The limits on the SVG's size and on the work of processing it.
    pub limits: Limits,
    /// The CSS text of the surrounding page's style sheets, which precede the SVG's own sheets.
    pub styles: &'a [String],
    /// The colour scheme, light or dark, of the page that contains the SVG.
    pub scheme: Scheme,
    /// The set of fonts used for generic and unknown font families.
    pub fonts: Fonts,
    /// Whether the SVG will be drawn only at its natural size. If so, its width and height are
    /// rounded to whole pixels as in a browser, and text uses hinted glyph advances.
    pub fits_pixels: bool,
    /// Whether `<use>` copies and the elements inside a `<text>`, such as `<tspan>`, also get
    /// generated ids that identify their source elements. Each copy is then written inline instead
    /// of shared, so the simplified SVG is longer.
    pub ids_on_everything: bool,
    /// The elements that the user wants left out of the drawing, sorted in document order.
    pub hidden: &'a [NodeId],
    /// The size in pixels that supplies the width or height of an SVG which has no view box and
    /// leaves that dimension to the page.
    pub fallback_size: Option<Size>,
    /// The box of the `<image>` that refers to the SVG, if the SVG is used as a picture.
    pub image_box: Option<ImageBox>,
    /// The contents of extra font files, which are treated as installed fonts.
    pub font_files: &'a [Arc<[u8]>],
    /// Font substitutions, as pairs of a requested family name and the family to use instead.
    pub font_aliases: &'a [(String, String)],
}
