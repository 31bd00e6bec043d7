//! Assertions on the elements and the coverage of an SVG under test, and their failure messages.

use jigsvg_check::{Checks, CoverageRange, Inspector};
use jigsvg_render::{Error, Selector, Source, Svg};
use schemars::JsonSchema;
use serde::Serialize;

use crate::failure::FailurePlace;
use crate::subject::Subject;

/// The maximum number of findings that a failure message lists.
const MOST_LISTED: usize = 5;

/// The result of an assertion that ran without an error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Outcome {
    /// Whether the asserted condition is true.
    pub holds: bool,
    /// A description of what was found. It is the failure message if the assertion, or its
    /// negation, fails.
    pub message: String,
}

impl Subject {
    /// Runs `checks` on the SVG under test. If there are findings and `place` is given, writes a
    /// failure there for review.
    ///
    /// # Errors
    ///
    /// Fails if the subject is not an SVG or causes a warning that is not allowed, and with the
    /// same errors as [`Inspector::check`].
    pub fn check(&self, checks: &Checks, place: Option<&FailurePlace>) -> Result<Outcome, Error> {
        let svg = self.svg()?;
        let inspector = Inspector::new(&svg)?;
        let mut checks = checks.clone();
        for rule in &self.skipped {
            checks.skip.push(rule.parse()?);
        }
        let verdict = inspector.check(&checks)?;
        if verdict.checked == 0 && verdict.ok {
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
            lines.push(format!(
                "look at {}",
                place.write_findings(&svg, &inspector, &verdict)?.display()
            ));
        }
        Ok(Outcome { holds: false, message: lines.join("\n") })
    }

    /// Tests whether any element that matches the CSS selector `a` overlaps any element that
    /// matches `b`.
    ///
    /// # Errors
    ///
    /// The same errors as [`Subject::check`].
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

    /// Tests whether the coverage (mean alpha) lies in `range`. Measures the elements that
    /// `selector` matches, or the whole picture if `selector` is `None`.
    ///
    /// # Errors
    ///
    /// Fails if a selector is given for a raster picture, and with the same errors as
    /// [`Svg::coverage`].
    pub fn covers(&self, selector: Option<&str>, range: CoverageRange) -> Result<Outcome, Error> {
        let (mut options, mut name) = (self.coverage.clone(), "the picture".to_owned());
        let found = match (selector, self.open()?) {
            (_, Source::Svg(svg)) => {
                options.select = selector.map(Selector::from);
                name = options
                    .select
                    .as_ref()
                    .map_or(Ok(name), |selector| Inspector::new(&svg)?.name_of(selector))?;
                svg.coverage(&options)?
            }
            (None, picture) => picture.into_picture()?.coverage(&options),
            (Some(_), _) => return Err(has_no_elements()),
        };
        let holds = range.contains(found.coverage);
        let message = match holds {
            true => format!("{name} has {found}"),
            false => format!("expected {name} to cover {range}, but found {found}"),
        };
        Ok(Outcome { holds, message })
    }

    fn svg(&self) -> Result<Box<Svg>, Error> {
        let subject = Self { open: self.open.clone().skip_missing_pictures(true), ..self.clone() };
        if let Source::Svg(svg) = subject.open()? { Ok(svg) } else { Err(has_no_elements()) }
    }
}

fn has_no_elements() -> Error {
    Error::invalid("a raster picture has no elements; give the SVG, or measure a rectangle")
}
