//! [`Subject`], the SVG or picture under test with its settings, and the conversion of macro
//! arguments to it.

use std::path::PathBuf;

use jigsvg_render::{Area, Fonts, OpenOptions, Scheme};
use jigsvg_review::Content;

/// The SVG text or picture that an assertion tests, with settings for rendering, comparing and
/// measuring it.
///
/// ```
/// use jigsvg_snapshot::{Subject, assert_coverage};
///
/// let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10">
///   <rect width="10" height="10" fill="white"/><rect width="2" height="10"/>
/// </svg>"#;
/// assert_coverage!(Subject::new(svg).background("white"), 0.2..=0.2);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Subject(pub(crate) jigsvg_review::Subject);

impl Subject {
    /// Creates a subject from SVG text. By default the SVG is rendered at scale 1 and compared
    /// exactly, and any rendering warning, such as a missing glyph, fails the assertion.
    pub fn new(svg: impl Into<String>) -> Self {
        Self(jigsvg_review::Subject::new(Content::Text(svg.into())))
    }

    /// Creates a subject with the default settings from the bytes of a file: a PNG, another picture
    /// format or an SVG.
    pub fn from_bytes(file: impl Into<Vec<u8>>) -> Self {
        Self(jigsvg_review::Subject::new(Content::File(file.into())))
    }

    /// Lets each channel of each pixel differ from the snapshot by up to `levels` out of 255, and
    /// lets up to `pixels` pixels differ by more.
    pub fn tolerance(mut self, levels: u8, pixels: u64) -> Self {
        (self.0.diff.tolerance.levels, self.0.diff.tolerance.pixels) = (levels, pixels);
        self
    }

    /// Lets `share` of the pixels, from 0 to 1, differ from the snapshot by more than the
    /// tolerance.
    pub fn max_share(mut self, share: f64) -> Self {
        self.0.diff.tolerance = self.0.diff.tolerance.share(share);
        self
    }

    /// Ignores differences from the snapshot in the anti-aliased edges of shapes.
    pub fn ignore_antialiasing(mut self) -> Self {
        self.0.diff.tolerance.ignores_antialiasing = true;
        self
    }

    /// Excludes a rectangle, in pixels of the rendered picture, from the snapshot comparison.
    pub fn ignore(mut self, x: i32, y: i32, width: u32, height: u32) -> Self {
        self.0.diff.ignored.push(Area::new(x, y, width, height));
        self
    }

    /// Hides the elements that match the CSS `selector`. They are not drawn, and their content is
    /// removed from snapshots, failures and reports.
    pub fn hide(self, selector: &str) -> Self {
        self.map_open_options(|open| open.hide(selector))
    }

    /// Turns off a rule of `assert_legible!`, such as `"crossed"`. With a CSS selector, as in
    /// `"contrast=.watermark"`, the rule is off only for the elements that match.
    pub fn skip(mut self, rule: &str) -> Self {
        self.0.skipped.push(rule.to_owned());
        self
    }

    /// Sets the scale at which the SVG is rendered for its snapshot.
    pub fn scale(mut self, scale: f64) -> Self {
        self.0.diff.scale = scale;
        self
    }

    /// Limits the measurement of coverage to a rectangle, in pixels.
    pub fn rect(mut self, x: i32, y: i32, width: u32, height: u32) -> Self {
        self.0.coverage.rect = Some(Area::new(x, y, width, height));
        self
    }

    /// Makes coverage count only the parts of the selected elements that later elements do not
    /// hide.
    pub fn visible(mut self) -> Self {
        self.0.coverage.visible = true;
        self
    }

    /// Makes coverage treat pixels of the CSS colour `colour` as empty.
    ///
    /// # Panics
    ///
    /// Panics if `colour` is not a CSS colour.
    #[track_caller]
    pub fn background(mut self, colour: &str) -> Self {
        match colour.parse() {
            Ok(colour) => self.0.coverage.background = Some(colour),
            Err(error) => panic!("{error}"),
        }
        self
    }

    /// Adds a font for the SVG's text to use, from the bytes of a font file.
    pub fn font(mut self, file: &[u8]) -> Self {
        self.0.open.fonts.push(file.into());
        self
    }

    /// Sets the fonts to use for generic and unknown font families. This overrides the environment
    /// variable `JIGSVG_FONTS`.
    pub fn fonts(self, fonts: Fonts) -> Self {
        self.map_open_options(|open| open.generic_fonts(fonts))
    }

    /// Draws text that requests the font family `name` in the font family `family` instead.
    pub fn font_alias(self, name: &str, family: &str) -> Self {
        self.map_open_options(|open| open.font_alias(name, family))
    }

    /// Adds a CSS style sheet that applies as if it belonged to a web page that contains the SVG.
    pub fn style(self, css: impl Into<String>) -> Self {
        self.map_open_options(|open| open.style(css))
    }

    /// Sets the colour scheme, light or dark, of the web page that the SVG is assumed to be on.
    pub fn scheme(self, scheme: Scheme) -> Self {
        self.map_open_options(|open| open.scheme(scheme))
    }

    /// Allows the SVG to load linked pictures and fonts from `folder`.
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.0.open.folders.push(folder.into());
        self
    }

    /// Allows one kind of rendering warning, which would otherwise fail every assertion. `what` is
    /// `"glyph"`, `"css"`, `"element"`, `"foreignObject"`, `"animation"`, `"font"`, `"colour"`,
    /// `"vector-effect"`, `"@media"` or `"use"`. The failure message names the kind that applies.
    /// Any other name fails the assertion.
    pub fn allow(mut self, what: &str) -> Self {
        self.0.allowed.push(what.to_owned());
        self
    }

    fn map_open_options(mut self, change: impl FnOnce(OpenOptions) -> OpenOptions) -> Self {
        self.0.open = change(self.0.open);
        self
    }
}

impl<T: AsRef<str> + ?Sized> From<&T> for Subject {
    fn from(svg: &T) -> Self {
        Self::new(svg.as_ref())
    }
}

impl From<&Self> for Subject {
    fn from(subject: &Self) -> Self {
        subject.clone()
    }
}

/// Wraps an assertion macro's first argument, for conversion to a [`Subject`]. Strings also
/// implement `AsRef<[u8]>`, so one trait cannot handle both text and bytes. Method lookup tries
/// [`AsText`] first, and falls back to [`AsBytes`] by adding a reference.
#[derive(Debug)]
pub struct MacroArgument<'a, T: ?Sized>(pub &'a T);

/// Converts a macro argument that is SVG text or a [`Subject`] into a subject.
pub trait AsText {
    /// Converts the macro's argument into the subject that the assertion tests.
    fn subject(&self) -> Subject;
}

/// Converts a macro argument that is the bytes of a file into a [`Subject`].
pub trait AsBytes {
    /// Converts the macro's argument into the subject that the assertion tests.
    fn subject(&self) -> Subject;
}

impl<'a, T: ?Sized> AsText for MacroArgument<'a, T>
where
    Subject: From<&'a T>,
{
    fn subject(&self) -> Subject {
        Subject::from(self.0)
    }
}

impl<T: AsRef<[u8]> + ?Sized> AsBytes for &MacroArgument<'_, T> {
    fn subject(&self) -> Subject {
        Subject::from_bytes(self.0.as_ref())
    }
}
