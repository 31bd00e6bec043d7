//! What every test runner's assertions share: the subject, the judging and the words.

use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};

use jigsvg_render::{
    CoverageOptions, Error, OpenOptions, Selector, Source, Svg, Undrawn, WarningKind,
};
use serde::Serialize;

use crate::{Checks, DiffOptions, FailurePlace, Inspector};

/// A failure's message lists this many findings.
const MOST_LISTED: usize = 5;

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

/// What came of an assertion that could be judged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// Whether it holds.
    pub holds: bool,
    /// What was found, which explains a failure of the assertion or of its opposite.
    pub message: String,
}

impl Subject {
    /// A subject with no tolerance, at scale 1, that accepts no warning.
    pub fn new(content: Content) -> Self {
        let (open, allowed, diff, coverage) = Default::default();
        Self { content, open, allowed, diff, coverage }
    }

    /// Judges `checks`. If something is found, it is left at `place` for review.
    ///
    /// # Errors
    ///
    /// If the subject is no SVG or gives a warning that is not allowed, and as [`Inspector::check`].
    pub fn check(&self, checks: &Checks, place: Option<&FailurePlace>) -> Result<Outcome, Error> {
        let svg = self.svg()?;
        let inspector = Inspector::new(&svg)?;
        let verdict = inspector.check(checks)?;
        if verdict.checked == 0 {
            return Err(Error::no_element("\"text\" and is drawn, so no label can be judged"));
        }
        if verdict.ok {
            return Ok(Outcome { holds: true, message: verdict.summary() });
        }
        let mut lines: Vec<_> =
            verdict.findings.iter().take(MOST_LISTED).map(ToString::to_string).collect();
        let unlisted = verdict.findings.len() - lines.len();
        lines.extend((unlisted > 0).then(|| format!("and {unlisted} more")));
        if let Some(place) = place {
            lines
                .push(format!("look at {}", place.leave_findings(&inspector, &verdict)?.display()));
        }
        Ok(Outcome { holds: false, message: lines.join("\n") })
    }

    /// Judges whether any element that `a` chooses overlaps any that `b` does.
    ///
    /// # Errors
    ///
    /// As [`Subject::check`].
    pub fn collides(&self, a: &str, b: &str) -> Result<Outcome, Error> {
        let svg = self.svg()?;
        let inspector = Inspector::new(&svg)?;
        if let Some(finding) =
            inspector.check(&Checks::default().select(a).clear_of(b))?.findings.pop()
        {
            return Ok(Outcome { holds: true, message: finding.message });
        }
        let first = |css: &str| {
            let elements = inspector.inspect(Some(&css.into()))?;
            let painted =
                elements.iter().find_map(|element| Some((element.name(), element.bounds?)));
            Ok::<_, Error>(
                painted.map(|(name, bounds)| format!("{name} is {bounds}")).unwrap_or_default(),
            )
        };
        let message = format!(
            "expected {a} to collide with {b}, but they are clear: {}, and {}",
            first(a)?,
            first(b)?
        );
        Ok(Outcome { holds: false, message })
    }

    /// Judges whether the coverage of the picture, or of the chosen elements, lies in `range`.
    ///
    /// # Errors
    ///
    /// If `range` is no range of fractions, if a raster picture is asked for elements, and as
    /// [`Svg::coverage`].
    pub fn covers(
        &self,
        selector: Option<&str>,
        range: impl RangeBounds<f64> + Debug,
    ) -> Result<Outcome, Error> {
        // A bound a little above 1 lets a half-open range hold 1. From 2 up, it must be a percentage.
        let is_beyond = |bound: Bound<&f64>| matches!(bound, Bound::Included(value) | Bound::Excluded(value) if !(0.0..2.0).contains(value));
        if is_beyond(range.start_bound()) || is_beyond(range.end_bound()) {
            return Err(Error::invalid(format!(
                "coverage is a fraction from 0 to 1, which {range:?} is not"
            )));
        }
        let (mut options, mut name) = (self.coverage.clone(), "the picture".to_owned());
        let found = match (selector, self.open()?.0) {
            (_, Source::Svg(svg)) => {
                options.select = selector.map(Selector::from);
                name =
                    options.select.as_ref().map_or(Ok(name), |selector| name_of(&svg, selector))?;
                svg.coverage(&options)?
            }
            (None, picture) => picture.into_picture()?.coverage(&options),
            (Some(_), _) => return Err(has_no_elements()),
        };
        let holds = range.contains(&found.coverage);
        let message = match holds {
            true => format!("{name} has {found}"),
            false => format!("expected {name} to cover {range:?}, but found {found}"),
        };
        Ok(Outcome { holds, message })
    }

    fn svg(&self) -> Result<Box<Svg>, Error> {
        if let (Source::Svg(svg), _) = self.open()? { Ok(svg) } else { Err(has_no_elements()) }
    }

    fn open(&self) -> Result<(Source, Undrawn), Error> {
        let opened = self.open_despite_warnings()?;
        if let Source::Svg(svg) = &opened.0 {
            self.ensure_drawn_right(svg)?;
        }
        Ok(opened)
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
        let unknown =
            |error| Error::invalid(format!("the kind of warning to allow is unknown: {error}"));
        self.allowed.iter().map(|name| name.parse().map_err(unknown)).collect()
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

/// The name of the element that `selector` chooses, or words for them all.
fn name_of(svg: &Svg, selector: &Selector) -> Result<String, Error> {
    let inspector = Inspector::new(svg)?;
    Ok(match &inspector.scene.select(selector)?[..] {
        [only] => inspector.identify(&inspector.item(only.clone())).name(),
        several => format!("the {} elements of {selector}", several.len()),
    })
}

fn has_no_elements() -> Error {
    Error::invalid("a raster picture has no elements; give the SVG, or measure a rectangle")
}
