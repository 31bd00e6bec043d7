use std::path::PathBuf;

use jigsvg_render::{Area, CoverageOptions, Fonts, OpenOptions, Scheme, Svg, Tolerance};

/// SVG text, and how assertions are to treat it.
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
pub struct Subject {
    pub(crate) text: String,
    pub(crate) tolerance: Tolerance,
    pub(crate) coverage: CoverageOptions,
    pub(crate) scale: f64,
    open: OpenOptions,
    allowed: Vec<String>,
}

impl Subject {
    /// A subject with no tolerance, at scale 1, that fails on anything that would be drawn wrongly.
    pub fn new(svg: impl Into<String>) -> Self {
        let (tolerance, coverage, open) = Default::default();
        Self { text: svg.into(), tolerance, coverage, scale: 1.0, open, allowed: Vec::new() }
    }

    /// A snapshot may differ by `levels` in each channel, and `pixels` pixels by more.
    pub fn tolerance(self, levels: u8, pixels: u64) -> Self {
        Self { tolerance: Tolerance::new(levels, pixels), ..self }
    }

    /// A snapshot is drawn at this scale.
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Coverage is measured over these pixels.
    pub fn rect(mut self, x: i32, y: i32, width: u32, height: u32) -> Self {
        self.coverage.rect = Some(Area::new(x, y, width, height));
        self
    }

    /// Coverage counts only what later elements leave showing.
    pub fn visible(mut self) -> Self {
        self.coverage.visible = true;
        self
    }

    /// Coverage counts this CSS colour as empty.
    ///
    /// # Panics
    ///
    /// If `colour` is not a CSS colour.
    #[track_caller]
    pub fn background(mut self, colour: &str) -> Self {
        self.coverage.background = Some(or_fail(colour.parse()));
        self
    }

    /// Adds the bytes of a font file.
    pub fn font(mut self, file: &[u8]) -> Self {
        self.open.fonts.push(file.into());
        self
    }

    /// Sets the fonts for generic and unknown families, whatever `JIGSVG_FONTS` says.
    pub fn fonts(self, fonts: Fonts) -> Self {
        Self { open: self.open.generic_fonts(fonts), ..self }
    }

    /// Draws the family `name` with `family`.
    pub fn font_alias(self, name: &str, family: &str) -> Self {
        Self { open: self.open.font_alias(name, family), ..self }
    }

    /// Adds a style sheet of the page around the SVG.
    pub fn style(self, css: impl Into<String>) -> Self {
        Self { open: self.open.style(css), ..self }
    }

    /// Sets the colour scheme of that page.
    pub fn scheme(self, scheme: Scheme) -> Self {
        Self { open: self.open.scheme(scheme), ..self }
    }

    /// Lets the SVG take pictures and fonts from this folder.
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.open.folders.push(folder.into());
        self
    }

    /// Accepts something that is drawn wrongly and would otherwise fail every assertion: `"glyph"`,
    /// `"css"`, `"element"`, `"foreignObject"`, `"animation"`, `"font"`, `"colour"`,
    /// `"vector-effect"`, `"@media"` or `"use"`. The failure names the one that applies.
    pub fn allow(mut self, what: &str) -> Self {
        self.allowed.push(what.to_owned());
        self
    }

    /// The parsed SVG. An error, or a warning that was not allowed, fails the test.
    #[track_caller]
    pub(crate) fn parse(&self) -> Svg {
        let svg = self.parse_despite_warnings();
        let is_allowed = |name: &str| self.allowed.iter().any(|what| what == name);
        if let Some(warning) = svg.warnings().iter().find(|warning| !is_allowed(warning.name())) {
            panic!(
                "the SVG would be drawn wrongly: {}, or accept it with Subject::new(svg).allow({:?})",
                warning.on_line(svg.line_of(warning)),
                warning.name()
            );
        }
        svg
    }

    #[track_caller]
    pub(crate) fn parse_despite_warnings(&self) -> Svg {
        or_fail(Svg::parse(self.text.as_str(), &self.open))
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

/// An error fails the test, at the line of the assertion.
#[track_caller]
pub(crate) fn or_fail<T>(result: Result<T, impl std::fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
