//! Setting a word in the built-in face, with each letter as one outline.
//!
//! The face is made for cutting. A letter is its skeleton in [`glyphs`], drawn with a wide round
//! pen, so no part of it is thin. A bridge holds each accent, and a slit opens each counter, which
//! so stays part of a neighbouring piece. The result is rasterised by distance, and traced as a
//! mask is.

mod glyphs;

use jigsvg_input::option::{ParseOptionError, invalid};
use kurbo::{
    Affine, BezPath, CubicBez, Line, ParamCurve, ParamCurveNearest, Point, Rect, Shape as _, Vec2,
};

use self::glyphs::{ALIASES, Anchor, LETTERS, MARKS, Mark, TALL_CARON};
use crate::crossing::bounds;
use crate::{Motif, Shape, shape};

/// The radii of the pens, in the units of the skeletons. A dot is drawn with a letter's pen.
const LETTER_PEN: f64 = 11.0;
const ACCENT_PEN: f64 = 8.0;
const BRIDGE_PEN: f64 = 5.5;
const SLIT_PEN: f64 = 6.0;

/// The distance from the top of a letter's skeleton up to an accent's skeleton.
const ACCENT_RISE: f64 = 30.0;

/// The gap between two letters, and the further gap that a space adds.
const LETTER_GAP: f64 = 22.0;
const SPACE: f64 = 44.0;

/// The gap between two lines, which has room for pieces.
const LINE_GAP: f64 = 44.0;

/// The side length of an ordinary piece when a word has its usual size. A capital is then nearly
/// two pieces high, and about as large as a piece.
const PIECE_SIDE: f64 = 64.0;

/// The number of samples along one unit when a letter is rasterised.
const ZOOM: f64 = 1.5;

/// The number of straight lines that replace one curve of a skeleton.
const CURVE_STEPS: u32 = 12;

/// The maximum number of letters in a line, and of accents on a letter.
const MAX_LETTERS: usize = 60;
const MAX_ACCENTS: usize = 2;

/// A straight part of a skeleton, and the radius of the pen that draws it.
type Stroke = (Line, f64);

impl Motif {
    /// Sets `text`, with its lines centred. Fails if a line has no letters or very many, or has a
    /// character that the built-in face lacks.
    pub fn word(text: &str) -> Result<Self, ParseOptionError> {
        let (mut outlines, mut bottom) = (Vec::new(), 0.0);
        for line in text.split('\n') {
            let letters = set_line(line)?;
            let bounds = shape::path(&letters).bounding_box();
            let place = Affine::translate((-bounds.center().x, bottom - bounds.y0));
            outlines.extend(shape::transform(&letters, place.then_scale(1.0 / PIECE_SIDE)));
            bottom += bounds.height() + LINE_GAP;
        }
        Ok(Self::new(&outlines))
    }
}

/// Returns the number of pieces that the line `text` is cut into, or 0 if it cannot be cut.
pub fn letter_count(text: &str) -> usize {
    letters(text).map_or(0, |letters| letters.iter().flatten().count())
}

/// Returns the outlines of the letters of `text`, side by side.
fn set_line(text: &str) -> Result<Vec<Vec<CubicBez>>, ParseOptionError> {
    let (mut outlines, mut left) = (Vec::new(), 0.0);
    for letter in letters(text)? {
        let Some(letter) = letter else {
            left += SPACE;
            continue;
        };
        let outline = letter.outline().ok_or_else(|| invalid(text, "a word that can be cut"))?;
        let Rect { x0, x1, .. } = bounds(&shape::edge(&outline).flatten());
        outlines.extend(shape::transform(&[outline], Affine::translate((left - x0, 0.0))));
        left += x1 - x0 + LETTER_GAP;
    }
    Ok(outlines)
}

/// A basic character and its accents, innermost first.
struct Letter {
    base: char,
    marks: Vec<&'static Mark>,
}

/// Splits `text` into letters, with `None` for each space.
fn letters(text: &str) -> Result<Vec<Option<Letter>>, ParseOptionError> {
    let mut letters: Vec<Option<Letter>> = Vec::new();
    for character in text.trim().chars() {
        let mark = MARKS.iter().find(|mark| mark.combining == character);
        match (mark, letters.last_mut(), Letter::of(character)) {
            (Some(mark), Some(Some(letter)), _) if letter.marks.len() < MAX_ACCENTS => {
                letter.marks.push(mark)
            }
            _ if character.is_whitespace() => letters.push(None),
            (_, _, Some(letter)) => letters.push(Some(letter)),
            _ => {
                let code = u32::from(character);
                let cause = format!(
                    "a word that can be cut, since it has {character:?} (U+{code:04X}); use Latin letters, digits, spaces, hyphens and apostrophes"
                );
                return Err(invalid(text, &cause));
            }
        }
    }
    if (1..=MAX_LETTERS).contains(&letters.len()) {
        Ok(letters)
    } else {
        Err(invalid(text, &format!("a word of 1 to {MAX_LETTERS} letters")))
    }
}

impl Letter {
    /// Splits `character` into a basic character and accents. Returns `None` if the face lacks it.
    fn of(character: char) -> Option<Self> {
        if LETTERS.iter().any(|glyph| glyph.0 == character)
            || ALIASES.iter().any(|alias| alias.0 == character)
        {
            return Some(Self { base: character, marks: Vec::new() });
        }
        MARKS.iter().find_map(|mark| {
            let index =
                mark.letters.chars().step_by(2).position(|accented| accented == character)?;
            let mut letter = Self::of(mark.letters.chars().nth(2 * index + 1)?)?;
            letter.marks.push(mark);
            Some(letter)
        })
    }

    /// Returns the letter's outline, in the units of the skeletons.
    fn outline(&self) -> Option<Vec<CubicBez>> {
        let drawn =
            ALIASES.iter().find(|alias| alias.0 == self.base).map_or(self.base, |alias| alias.1);
        let (_, skeleton, slits) = LETTERS.iter().find(|glyph| glyph.0 == drawn)?;
        let mut strokes = parse(skeleton, Vec2::ZERO, LETTER_PEN).concat();
        let has_dot = matches!(self.base, 'i' | 'j')
            && self.marks.iter().all(|mark| mark.anchor != Anchor::Above);
        let dot = MARKS.iter().find(|mark| has_dot && mark.combining == '\u{307}');
        // A horn is added last, so that the other accents are centred on the letter itself.
        let (horns, others): (Vec<_>, Vec<_>) =
            self.marks.iter().partition(|mark| mark.anchor == Anchor::TopRight);
        let own = strokes.len();
        for mark in dot.into_iter().chain(others).chain(horns) {
            let is_tall_caron = mark.combining == TALL_CARON.combining
                && matches!(self.base, 'd' | 'l' | 't' | 'L');
            add_mark(&mut strokes, own, if is_tall_caron { &TALL_CARON } else { mark });
        }
        trace(&strokes, &parse(slits, Vec2::ZERO, SLIT_PEN).concat())
    }
}

/// Adds `mark` to a letter's `strokes`, with a bridge from each of its parts to the nearest stroke.
/// The first `own` strokes are the letter without accents. Only accents above it are stacked.
fn add_mark(strokes: &mut Vec<Stroke>, own: usize, mark: &Mark) {
    let base = if mark.anchor == Anchor::Above { strokes.len() } else { own };
    let points: Vec<_> = strokes[..base].iter().flat_map(|(line, _)| [line.p0, line.p1]).collect();
    let whole = bounds(&points);
    let edge =
        if matches!(mark.anchor, Anchor::Above | Anchor::TopRight) { whole.y0 } else { whole.y1 };
    let at_edge: Vec<_> =
        points.into_iter().filter(|point| (point.y - edge).abs() <= LETTER_PEN).collect();
    let origin = match mark.anchor {
        Anchor::Above => (bounds(&at_edge).center().x, edge - ACCENT_RISE),
        Anchor::Below => (bounds(&at_edge).center().x, edge),
        Anchor::TopRight | Anchor::BottomRight => (bounds(&at_edge).x1, edge),
    };
    let mut added = Vec::new();
    for part in parse(mark.skeleton, origin.into(), ACCENT_PEN) {
        let ends = part.iter().flat_map(|(line, _)| [line.p0, line.midpoint(), line.p1]);
        let bridges = ends.flat_map(|end| {
            strokes.iter().map(move |(line, _)| Line::new(end, nearest(*line, end)))
        });
        added.extend(
            bridges
                .min_by(|a, b| a.length().total_cmp(&b.length()))
                .map(|bridge| (bridge, BRIDGE_PEN)),
        );
        added.extend(part);
    }
    strokes.extend(added);
}

/// Returns the strokes of each subpath of the path data `skeleton`, moved by `offset`.
fn parse(skeleton: &str, offset: Vec2, pen: f64) -> Vec<Vec<Stroke>> {
    let strokes = |subpath: &str| {
        let path = Affine::translate(offset)
            * BezPath::from_svg(&format!("M{subpath}")).unwrap_or_default();
        let mut strokes = Vec::new();
        for segment in path.segments() {
            let steps = if matches!(segment, kurbo::PathSeg::Line(_)) { 1 } else { CURVE_STEPS };
            let at = |step: u32| segment.eval(f64::from(step) / f64::from(steps));
            let pen = if segment.start() == segment.end() { LETTER_PEN } else { pen };
            strokes.extend((0..steps).map(|step| (Line::new(at(step), at(step + 1)), pen)));
        }
        strokes
    };
    skeleton.split('M').skip(1).map(strokes).collect()
}

fn nearest(line: Line, to: Point) -> Point {
    if line.p0 == line.p1 { line.p0 } else { line.eval(line.nearest(to, 0.0).t) }
}

/// Returns the outline of what `strokes` cover and `slits` do not.
fn trace(strokes: &[Stroke], slits: &[Stroke]) -> Option<Vec<CubicBez>> {
    let reach = |(line, pen): &Stroke| {
        Rect::from_points(line.p0, line.p1)
            .inflate(pen + 2.0, pen + 2.0)
            .scale_from_origin(ZOOM)
            .expand()
    };
    let frame = strokes.iter().map(reach).reduce(|a, b| a.union(b))?;
    let (width, height) = (frame.width() as usize, frame.height() as usize);
    let mut alphas = vec![0u8; width * height];
    for (index, stroke @ (line, pen)) in strokes.iter().chain(slits).enumerate() {
        let area = reach(stroke).intersect(frame) - frame.origin().to_vec2();
        for y in area.y0 as usize..area.y1 as usize {
            for x in area.x0 as usize..area.x1 as usize {
                let at = Point::new(
                    (frame.x0 + x as f64 + 0.5) / ZOOM,
                    (frame.y0 + y as f64 + 0.5) / ZOOM,
                );
                let coverage =
                    (255.0 * (0.5 + ZOOM * (pen - nearest(*line, at).distance(at)))) as u8;
                let alpha = &mut alphas[y * width + x];
                *alpha = if index < strokes.len() {
                    coverage.max(*alpha)
                } else {
                    (255 - coverage).min(*alpha)
                };
            }
        }
    }
    let loops = Shape::trace(&alphas, width as u32).ok()?.loops_on(frame.with_origin(Point::ZERO));
    shape::transform(
        &loops[..1],
        Affine::translate(frame.origin().to_vec2()).then_scale(1.0 / ZOOM),
    )
    .pop()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::neck::neck_under;

    #[test]
    fn every_letter_is_one_sturdy_outline() {
        let accented = MARKS.iter().flat_map(|mark| mark.letters.chars().step_by(2));
        let mut faults = Vec::new();
        for character in
            LETTERS.iter().map(|glyph| glyph.0).chain(ALIASES.map(|alias| alias.0)).chain(accented)
        {
            let Some(outline) = Letter::of(character).unwrap().outline() else {
                faults.push(format!("{character} falls apart"));
                continue;
            };
            let mut polygon = shape::edge(&outline).flatten();
            faults.extend(
                neck_under(8.0, &[polygon.clone()])
                    .map(|neck| format!("{character} has a neck of {:.1}", neck.length())),
            );
            polygon.reverse();
            faults.extend(
                neck_under(7.0, &[polygon])
                    .map(|gap| format!("{character} has a gap of {:.1}", gap.length())),
            );
        }
        assert_eq!(faults, [""; 0]);
    }

    #[test]
    fn a_counter_is_outside_its_letter() {
        for (character, x, y) in [
            ('O', 44.0, 50.0),
            ('B', 36.0, 24.0),
            ('B', 36.0, 74.0),
            ('A', 42.0, 50.0),
            ('e', 36.0, 45.0),
            ('8', 33.0, 24.0),
            ('Ö', 44.0, 50.0),
        ] {
            let polygon = shape::edge(&Letter::of(character).unwrap().outline().unwrap()).flatten();
            assert_eq!(crate::polygon::winding(&polygon, Point::new(x, y)), 0, "{character}");
        }
    }

    #[test]
    fn combining_accents_give_the_same_word() {
        assert_eq!(Motif::word("Zoe\u{308} Nguye\u{302}\u{303}n"), Motif::word("Zoë Nguyễn"));
        assert_ne!(Motif::word("Zoe"), Motif::word("Zoë"));
    }

    #[test]
    fn a_character_that_the_face_lacks_is_named() {
        assert!(Motif::word("Mia♥").unwrap_err().to_string().contains("'♥' (U+2665)"));
        assert!(Motif::word("  ").is_err());
    }
}
