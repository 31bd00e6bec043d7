use std::path::PathBuf;

use jigsvg_render::{Area, Fonts, OpenOptions, Scheme};
use jigsvg_review::Content;

/// SVG text or a picture, and how assertions are to treat it.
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
    /// A subject with no tolerance, at scale 1, that fails on anything that would be drawn wrongly.
    pub fn new(svg: impl Into<String>) -> Self {
        Self(jigsvg_review::Subject::new(Content::Text(svg.into())))
    }

    /// The same for the bytes of a file: a PNG, another picture or an SVG.
    pub fn from_bytes(file: impl Into<Vec<u8>>) -> Self {
        Self(jigsvg_review::Subject::new(Content::File(file.into())))
    }

    /// A snapshot may differ by `levels` in each channel, and `pixels` pixels by more.
    pub fn tolerance(mut self, levels: u8, pixels: u64) -> Self {
        (self.0.diff.tolerance.levels, self.0.diff.tolerance.pixels) = (levels, pixels);
        self
    }

    /// A snapshot may differ in the smoothed edges of its shapes.
    pub fn ignore_antialiasing(mut self) -> Self {
        self.0.diff.tolerance.ignores_antialiasing = true;
        self
    }

    /// A snapshot may differ in these pixels of the drawn picture.
    pub fn ignore(mut self, x: i32, y: i32, width: u32, height: u32) -> Self {
        self.0.diff.ignored.push(Area::new(x, y, width, height));
        self
    }

    /// The SVG is drawn without the elements that this CSS selector matches, and what they hold is
    /// kept out of snapshots, failures and reports.
    pub fn hide(self, selector: &str) -> Self {
        self.opened(|open| open.hide(selector))
    }

    /// A snapshot is drawn at this scale.
    pub fn scale(mut self, scale: f64) -> Self {
        self.0.diff.scale = scale;
        self
    }

    /// Coverage is measured over these pixels.
    pub fn rect(mut self, x: i32, y: i32, width: u32, height: u32) -> Self {
        self.0.coverage.rect = Some(Area::new(x, y, width, height));
        self
    }

    /// Coverage counts only what later elements leave showing.
    pub fn visible(mut self) -> Self {
        self.0.coverage.visible = true;
        self
    }

    /// Coverage counts this CSS colour as empty.
    ///
    /// # Panics
    ///
    /// If `colour` is not a CSS colour.
    #[track_caller]
    pub fn background(mut self, colour: &str) -> Self {
        match colour.parse() {
            Ok(colour) => self.0.coverage.background = Some(colour),
            Err(error) => panic!("{error}"),
        }
        self
    }

    /// Adds the bytes of a font file.
    pub fn font(mut self, file: &[u8]) -> Self {
        self.0.open.fonts.push(file.into());
        self
    }

    /// Sets the fonts for generic and unknown families, whatever `JIGSVG_FONTS` says.
    pub fn fonts(self, fonts: Fonts) -> Self {
        self.opened(|open| open.generic_fonts(fonts))
    }

    /// Draws the family `name` with `family`.
    pub fn font_alias(self, name: &str, family: &str) -> Self {
        self.opened(|open| open.font_alias(name, family))
    }

    /// Adds a style sheet of the page around the SVG.
    pub fn style(self, css: impl Into<String>) -> Self {
        self.opened(|open| open.style(css))
    }

    /// Sets the colour scheme of that page.
    pub fn scheme(self, scheme: Scheme) -> Self {
        self.opened(|open| open.scheme(scheme))
    }

    /// Lets the SVG take pictures and fonts from this folder.
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.0.open.folders.push(folder.into());
        self
    }

    /// Accepts something that is drawn wrongly and would otherwise fail every assertion: `"glyph"`,
    /// `"css"`, `"element"`, `"foreignObject"`, `"animation"`, `"font"`, `"colour"`,
    /// `"vector-effect"`, `"@media"` or `"use"`. The failure names the one that applies. Any other
    /// name fails the assertion.
    pub fn allow(mut self, what: &str) -> Self {
        self.0.allowed.push(what.to_owned());
        self
    }

    fn opened(mut self, change: impl FnOnce(OpenOptions) -> OpenOptions) -> Self {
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

/// A macro's first argument. Text is bytes too, so one trait cannot take both. Method lookup tries
/// [`AsText`] first, and reaches [`AsBytes`] only with one more reference.
#[derive(Debug)]
pub struct MacroArgument<'a, T: ?Sized>(pub &'a T);

/// Takes text or a [`Subject`].
pub trait AsText {
    /// The subject.
    fn subject(&self) -> Subject;
}

/// Takes a file's bytes.
pub trait AsBytes {
    /// The subject.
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
