//! The subject of an assertion, and opening it.

use jigsvg_check::{DiffInput, DiffOptions};
use jigsvg_render::{
    CoverageOptions, Diff, Error, OpenOptions, Picture, Source, Svg, Undrawn, WarningKind,
};

/// What a test has made.
#[derive(Clone, Debug)]
pub enum Content {
    /// SVG text, or HTML that holds an `<svg>`.
    Text(String),
    /// The bytes of a picture or an SVG file.
    File(Vec<u8>),
}

/// What a test has made, and how assertions are to treat it.
#[derive(Clone, Debug)]
pub struct Subject {
    /// The SVG or the picture.
    pub content: Content,
    /// What drawing it may use.
    pub open: OpenOptions,
    /// The names of the warnings to accept. Any other is an error, so that no test passes on a wrong picture.
    pub allowed: Vec<String>,
    /// How it is compared with its snapshot.
    pub diff: DiffOptions,
    /// How its coverage is measured.
    pub coverage: CoverageOptions,
}

impl Subject {
    /// A subject with no tolerance, at scale 1, that accepts no warning.
    pub fn new(content: Content) -> Self {
        let (open, allowed, diff, coverage) = Default::default();
        Self { content, open, allowed, diff, coverage }
    }

    /// Opens the subject. Fails if it would be drawn wrongly.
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

    /// Fails if a selector hides nothing in `svg`, or if it gives a warning that is not allowed.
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
