//! [`Subject`], the SVG or picture that an assertion tests, and the code that opens it.

use jigsvg_check::{DiffInput, DiffOptions};
use jigsvg_render::{
    CoverageOptions, Diff, Error, OpenOptions, Picture, Source, Svg, Undrawn, WarningKind,
};

/// The SVG or picture that a test produced, as text or as the bytes of a file.
#[derive(Clone, Debug)]
pub enum Content {
    /// SVG text, or HTML that holds an `<svg>`.
    Text(String),
    /// The bytes of a picture or an SVG file.
    File(Vec<u8>),
}

/// The SVG or picture that an assertion tests, with the options for rendering, comparing and
/// measuring it.
#[derive(Clone, Debug)]
pub struct Subject {
    /// The SVG or picture under test.
    pub content: Content,
    /// The options for opening the content, such as fonts, style sheets and limits.
    pub open: OpenOptions,
    /// The names of the kinds of warning to allow. Any other warning is an error, so that no test
    /// passes on a wrongly drawn picture.
    pub allowed: Vec<String>,
    /// The rules that checks leave out, each written as `RULE` or `RULE=SELECTOR`.
    pub skipped: Vec<String>,
    /// The options for comparing the content with its snapshot.
    pub diff: DiffOptions,
    /// The options for measuring the content's coverage (mean alpha).
    pub coverage: CoverageOptions,
}

impl Subject {
    /// Creates a subject with the default options: exact comparison, scale 1, and no warnings
    /// allowed.
    pub fn new(content: Content) -> Self {
        let (open, allowed, skipped, diff, coverage) = Default::default();
        Self { content, open, allowed, skipped, diff, coverage }
    }

    /// Parses or decodes the content under test. Fails if the content is an SVG with a rendering
    /// warning that is not allowed, or if a selector of elements to hide matches nothing in the
    /// SVG.
    pub(crate) fn open(&self) -> Result<Source, Error> {
        let (source, _) = self.open_despite_warnings()?;
        if let Source::Svg(svg) = &source {
            self.ensure_drawn_right(svg)?;
        }
        Ok(source)
    }

    pub(crate) fn draw(&self) -> Result<DiffInput, Error> {
        let (source, undrawn) = self.open_despite_warnings()?;
        DiffInput::new(source, undrawn, &self.diff)
    }

    pub(crate) fn compare(&self, expected: &Picture, actual: &Picture) -> Diff {
        let [a, b] = [expected, actual].map(|picture| self.diff.blanked(picture));
        Diff::new(&a, &b, self.diff.tolerance)
    }

    /// Fails if a selector of elements to hide matches nothing in `svg`, or if `svg` has a warning
    /// that is not allowed.
    pub(crate) fn ensure_drawn_right(&self, svg: &Svg) -> Result<(), Error> {
        if let Some(selector) = svg.unmatched_hidden().first() {
            return Err(selector.unmatched());
        }
        let allowed = self.allowed_kinds()?;
        match svg.warnings().iter().find(|warning| !allowed.contains(&warning.kind)) {
            Some(warning) => {
                Err(Error::strict(format!("{warning}, or allow the warning \"{}\"", warning.kind)))
            }
            None => Ok(()),
        }
    }

    fn allowed_kinds(&self) -> Result<Vec<WarningKind>, Error> {
        let parse = |name: &String| {
            let known = Vec::from_iter(WarningKind::ALL.iter().map(ToString::to_string)).join(", ");
            name.parse().map_err(|_| {
                Error::invalid(format!(
                    "{name:?} is no kind of warning to allow; use one of: {known}"
                ))
            })
        };
        self.allowed.iter().map(parse).collect()
    }

    pub(crate) fn open_despite_warnings(&self) -> Result<(Source, Undrawn), Error> {
        self.allowed_kinds()?;
        match &self.content {
            Content::Text(text) => {
                let svg = Svg::parse(text.as_str(), &self.open)?;
                let undrawn = svg.undrawn().clone();
                Ok((svg.into(), undrawn))
            }
            Content::File(file) => Source::with_undrawn(file.clone(), &self.open),
        }
    }
}
