//! Cut lines for a laser. Each edge is drawn once, since outlining every piece would burn it twice.

use std::str::FromStr;

use jigsvg_geometry::{Cut, Outline, number};
use jigsvg_input::option::invalid;
use kurbo::{Affine, PathEl, Point, Shape};
use svg::node::element::{Group, Path};

use crate::{Error, Options, ParseOptionError, Puzzle};

/// Cutters take a line this thin, in millimetres, as one to cut and not to engrave.
const HAIRLINE: f64 = 0.025;

/// A cut with no picture is made for one of this many pixels.
const NOMINAL_PIXELS: f64 = 24e6;

/// The real size of a cut puzzle.
///
/// It parses from `300x200mm`, `30x20cm` or `12x8in`, or from a width alone, as in `300mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SheetSize {
    width: f64,
    height: Option<f64>,
    /// The unit's name, and its length in millimetres.
    unit: (&'static str, f64),
}

impl FromStr for SheetSize {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower = text.trim().to_lowercase();
        let size = [("mm", 1.0), ("cm", 10.0), ("in", 25.4)].into_iter().find_map(|unit| {
            let length = |part: &str| {
                part.trim()
                    .trim_end_matches(unit.0)
                    .parse()
                    .ok()
                    .filter(|length| (1e-3..1e6).contains(length))
            };
            let lengths = lower
                .strip_suffix(unit.0)?
                .split(['x', '×'])
                .map(length)
                .collect::<Option<Vec<f64>>>()?;
            (lengths.len() <= 2).then(|| Self {
                width: lengths[0],
                height: lengths.get(1).copied(),
                unit,
            })
        });
        size.ok_or_else(|| invalid(text, "a size like 300x200mm or 12x8in"))
    }
}

impl SheetSize {
    /// Cut lines of this size for a puzzle that has no picture. Only the options of the cut count.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidValue`](crate::ErrorKind::InvalidValue) if the size has no height, and
    /// otherwise as [`Puzzle::cut`].
    pub fn cut_lines(&self, options: &Options) -> Result<String, Error> {
        let height = self.height.ok_or_else(|| {
            Error::Puzzle(
                "without a puzzle the size needs a height too, as in 300x200mm".to_owned(),
            )
        })?;
        let scale = (NOMINAL_PIXELS / (self.width * height)).sqrt();
        let size = ((self.width * scale).ceil() as u32, (height * scale).ceil() as u32);
        Ok(self.draw(&jigsvg_maker::cut_size(size, None, options).map_err(Error::of_maker)?))
    }

    fn draw(&self, cut: &Cut) -> String {
        let picture = cut.picture();
        let (width, height) =
            (self.width, self.height.unwrap_or(self.width * picture.height() / picture.width()));
        let to_sheet =
            Affine::scale_non_uniform(width / picture.width(), height / picture.height());
        let group = |id: &str, colour: &str, strokes: Vec<Outline<'_>>| {
            let group = Group::new().set("id", id).set("fill", "none").set("stroke", colour);
            let paths =
                strokes.iter().map(|stroke| Path::new().set("d", path_data(to_sheet, stroke)));
            paths.fold(group.set("stroke-width", number(HAIRLINE / self.unit.1, 5)), Group::add)
        };
        // The outside comes last: once it is cut, the sheet no longer holds the puzzle still.
        let mut border: Vec<_> = cut.shape().split().collect();
        border.sort_by_key(|outline| outline.path().area() > 0.0);
        let [width, height] = [width, height].map(|length| number(length, 4));
        let sheet = svg::Document::new()
            .set("width", format!("{width}{}", self.unit.0))
            .set("height", format!("{height}{}", self.unit.0))
            .set("viewBox", format!("0 0 {width} {height}"))
            .add(group("edges", "#0000ff", cut.inner_lines().split().collect()))
            .add(group("border", "#ff0000", border));
        format!("{sheet}\n")
    }
}

impl Puzzle {
    /// An SVG for a laser cutter: each edge once, in long unfilled hairlines, and the border last.
    ///
    /// The cut is stretched if `size` has other proportions than the picture.
    pub fn cut_lines(&self, size: &SheetSize) -> String {
        size.draw(self.document.game.cut())
    }
}

fn path_data(to_sheet: Affine, stroke: &Outline<'_>) -> String {
    let pair = |point: Point| format!("{} {}", number(point.x, 4), number(point.y, 4));
    let command = |element| match element {
        PathEl::MoveTo(to) => format!("M{}", pair(to)),
        PathEl::LineTo(to) => format!("L{}", pair(to)),
        PathEl::QuadTo(via, to) => format!("Q{} {}", pair(via), pair(to)),
        PathEl::CurveTo(first, second, to) => {
            format!("C{} {} {}", pair(first), pair(second), pair(to))
        }
        PathEl::ClosePath => "Z".to_owned(),
    };
    (to_sheet * stroke.path()).into_iter().map(command).collect()
}
