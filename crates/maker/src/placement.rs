//! The values of the options that name a place in the picture: crops, kept areas, and the positions
//! of figures and words.
//!
//! All are measured in the picture as it was given: upright, and before any crop or shrinking.

use std::fmt;
use std::str::FromStr;

use jigsvg_input::option::{ParseOptionError, ValueForm, invalid};
use jigsvg_input::option_value;
use jigsvg_render::kurbo::{Rect, Size};

/// A coordinate or a length in the picture as it was given.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Length {
    Pixels(f64),
    /// A percentage of the picture's side in the same direction.
    Percent(f64),
}

impl Length {
    fn parse(text: &str) -> Option<Self> {
        match text.trim().strip_suffix('%') {
            Some(percent) => number(percent).map(Self::Percent),
            None => number(text.trim().trim_end_matches("px")).map(Self::Pixels),
        }
    }

    /// Returns the length in pixels, along a side of the picture that is `side` pixels long.
    fn along(self, side: f64) -> f64 {
        match self {
            Self::Pixels(pixels) => pixels,
            Self::Percent(percent) => percent * side / 100.0,
        }
    }

    fn is_positive(self) -> bool {
        self.along(1.0) > 0.0
    }
}

impl fmt::Display for Length {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pixels(pixels) => write!(out, "{pixels}"),
            Self::Percent(percent) => write!(out, "{percent}%"),
        }
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e9)
}

fn has_pixels(lengths: impl IntoIterator<Item = Length>) -> bool {
    lengths.into_iter().any(|length| matches!(length, Length::Pixels(pixels) if pixels != 0.0))
}

/// A rectangle of the picture. It parses from `X,Y,W,H`, each in pixels or as a percentage of the
/// picture's side, as in `120,80,25%,25%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureArea([Length; 4]);

impl PictureArea {
    /// Returns the rectangle in pixels of a picture of this `size`.
    pub(crate) fn in_picture(&self, size: Size) -> Rect {
        let [x, y, width, height] = self.0;
        Rect::from_origin_size(
            (x.along(size.width), y.along(size.height)),
            (width.along(size.width), height.along(size.height)),
        )
    }

    pub(crate) fn has_pixels(&self) -> bool {
        has_pixels(self.0)
    }
}

impl FromStr for PictureArea {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split(',').map(Length::parse).collect::<Vec<_>>()[..] {
            [Some(x), Some(y), Some(width), Some(height)]
                if width.is_positive() && height.is_positive() =>
            {
                Ok(Self([x, y, width, height]))
            }
            _ => Err(invalid(
                text,
                "an area; write X,Y,W,H in pixels or percentages, with W and H above 0, as in 120,80,25%,25%",
            )),
        }
    }
}

impl fmt::Display for PictureArea {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, width, height] = self.0;
        write!(out, "{x},{y},{width},{height}")
    }
}

/// The part of the picture to cut. It parses from an area, or from proportions such as `4:3`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Crop {
    /// This rectangle is cut.
    Area(PictureArea),
    /// The largest centred rectangle with this ratio of width to height is cut.
    Proportions(f64, f64),
}

option_value!(Crop, ValueForm::Area);

impl FromStr for Crop {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let positive = |text| number(text).filter(|&side| side > 0.0);
        let crop = match text.split_once(':') {
            Some((width, height)) => positive(width)
                .zip(positive(height))
                .map(|(width, height)| Self::Proportions(width, height)),
            None => text.parse().ok().map(Self::Area),
        };
        crop.ok_or_else(|| invalid(text, "a crop; write X,Y,W,H in pixels or percentages, as in 10%,0,80%,100%, or proportions, as in 4:3"))
    }
}

impl fmt::Display for Crop {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Area(area) => area.fmt(out),
            Self::Proportions(width, height) => write!(out, "{width}:{height}"),
        }
    }
}

/// Where a figure or a word is cut. It parses from `X,Y[,WIDTH[,DEGREES]]`: the centre and the
/// width in pixels or as percentages of the picture's sides, and a clockwise turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    centre: [Length; 2],
    width: Option<Length>,
    pub(crate) degrees: f64,
}

impl Position {
    /// Splits `NAME@POSITION` into its two parts. If no number follows the last `@`, as in
    /// `icon@2x.png`, all of `text` is the name.
    ///
    /// # Errors
    ///
    /// Fails if a number follows the last `@`, but not a valid position.
    pub fn split_off(text: &str) -> Result<(&str, Option<Self>), ParseOptionError> {
        let starts_with_number =
            |rest: &str| rest.split(',').next().and_then(Length::parse).is_some();
        match text.rsplit_once('@').filter(|(_, rest)| starts_with_number(rest)) {
            Some((name, position)) => Ok((name, Some(position.parse()?))),
            None => Ok((text, None)),
        }
    }

    /// Returns the centre and any width, in pixels of a picture of this `size`.
    pub(crate) fn in_picture(&self, size: Size) -> ((f64, f64), Option<f64>) {
        let [x, y] = self.centre;
        (
            (x.along(size.width), y.along(size.height)),
            self.width.map(|width| width.along(size.width)),
        )
    }

    pub(crate) fn has_pixels(&self) -> bool {
        has_pixels(self.centre.into_iter().chain(self.width))
    }
}

impl FromStr for Position {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let mut parts = text.split(',');
            let centre = [Length::parse(parts.next()?)?, Length::parse(parts.next()?)?];
            let width = match parts.next().filter(|width| !width.trim().is_empty()) {
                Some(width) => Some(Length::parse(width).filter(|width| width.is_positive())?),
                None => None,
            };
            let degrees = parts.next().map_or(Some(0.0), number)?;
            parts.next().is_none().then_some(Self { centre, width, degrees })
        };
        parse().ok_or_else(|| invalid(text, "a position; write X,Y[,WIDTH[,DEGREES]] in pixels or percentages, with WIDTH above 0, as in 50%,80%,300"))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.centre[0], self.centre[1])?;
        let width = self.width.map(|width| width.to_string()).unwrap_or_default();
        match self.degrees {
            0.0 if width.is_empty() => Ok(()),
            0.0 => write!(out, ",{width}"),
            degrees => write!(out, ",{width},{degrees}"),
        }
    }
}

/// A word whose letters are each cut as one piece. It parses from `TEXT` or `TEXT@POSITION`, as in
/// `Mia@50%,80%`. Without a [`Position`], the word lies as near the middle as there is room. A
/// character that cannot be cut is refused when the puzzle is cut.
#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub(crate) text: String,
    pub(crate) position: Option<Position>,
}

impl FromStr for Word {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (text, position) = Position::split_off(text)?;
        Ok(Self { text: text.trim().to_owned(), position })
    }
}

impl fmt::Display for Word {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)?;
        self.position.map_or(Ok(()), |position| write!(out, "@{position}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_pixels_or_percentages_of_their_own_side() {
        let (area, size) =
            (" 10 ,25%,50%, 30px".parse::<PictureArea>().unwrap(), Size::new(400.0, 200.0));
        assert_eq!(area.in_picture(size), Rect::new(10.0, 50.0, 210.0, 80.0));
        let position: Position = "50%,50%,10%,-30".parse().unwrap();
        assert_eq!(
            (position.in_picture(size), position.degrees),
            (((200.0, 100.0), Some(40.0)), -30.0)
        );
    }

    #[test]
    fn values_are_written_as_they_parse() {
        for text in ["Mia", "Mia@1,2", "Zoë 7@1.5%,2,30%", "Al@1,2,,45"] {
            assert_eq!(text.parse::<Word>().unwrap().to_string(), text);
        }
        for text in ["16:9", "0,0,50%,10"] {
            assert_eq!(text.parse::<Crop>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn malformed_values_are_refused() {
        for text in [
            "",
            "1,2,3",
            "1,2,3,4,5",
            "1,2,0,4",
            "1,2,-3,4",
            "a,b,c,d",
            "NaN,0,1,1",
            "0:1",
            "4:",
            "inf:1",
        ] {
            assert!(text.parse::<Crop>().is_err(), "{text}");
        }
        for text in ["A@1", "A@1,", "A@1,2,0", "A@1,2,3,x", "A@1,2,3,4,5"] {
            assert!(text.parse::<Word>().is_err(), "{text}");
        }
    }

    #[test]
    fn an_at_sign_in_a_file_name_is_no_position() {
        assert_eq!(
            Position::split_off("icons/@mdi/cat@2x.png"),
            Ok(("icons/@mdi/cat@2x.png", None))
        );
        assert_eq!(Position::split_off("cat@2x.png@5,6").unwrap().0, "cat@2x.png");
    }
}
