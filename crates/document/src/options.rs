use std::{fmt, str::FromStr};

use jigsvg_geometry::{Cells, Count, Cutter, ParseOptionError, Tabs, word_option};
use jigsvg_input::Limits;

use crate::{Error, Text};

/// How to make a puzzle. Start from the default and set what differs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How many pieces: about 100.
    pub count: Count,
    /// The shape of pieces before they get tabs: a grid.
    pub cells: Cells,
    /// The style of tabs: organic.
    pub tabs: Tabs,
    /// A tab's height as a fraction of a piece's side, from 0.05 to 0.4: 0.27.
    pub tab_size: f64,
    /// How much edges differ, from 0 to 1: 0.5 for organic tabs and 0 for the others.
    pub jitter: Option<f64>,
    /// Chooses the cut and the scatter: 0.
    pub seed: u64,
    /// The step by which pieces turn: none.
    pub rotation: Rotation,
    /// How near a piece must be dropped to join, as a fraction of its side, from 0.01 to 1: 0.22.
    pub snap: f64,
    /// Where the pieces start: scattered.
    pub layout: Layout,
    /// How the picture is embedded: lossless for flat artwork, else JPEG.
    pub tiles: Tiles,
    /// The picture is shrunk until its longest side is at most this many pixels: 3,072.
    pub max_size: u32,
    /// A URL of the picture, to refer to instead of embedding it.
    pub link: Option<String>,
    /// The author's words.
    pub text: Text,
    /// The start of every id in the file. By default it is drawn from the content.
    pub id_prefix: Option<String>,
    /// Whether the file carries the player: it does.
    pub player: bool,
    /// How many pieces are too many.
    pub limits: Limits,
}

impl Default for Options {
    fn default() -> Self {
        let Cutter { count, cells, tabs, tab_size, jitter, seed, .. } = Cutter::default();
        Self {
            count,
            cells,
            tabs,
            tab_size,
            jitter,
            seed,
            rotation: Rotation::NONE,
            snap: 0.22,
            layout: Layout::Scattered,
            tiles: Tiles::Auto,
            max_size: 3072,
            link: None,
            text: Text::default(),
            id_prefix: None,
            player: true,
            limits: Limits::default(),
        }
    }
}

impl Options {
    /// Sets the option that the flag `--name` sets, from its text.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), ParseOptionError> {
        fn number<T: FromStr>(name: &str, value: &str) -> Result<T, ParseOptionError> {
            value
                .trim()
                .parse()
                .map_err(|_| ParseOptionError::new(value, &format!("a number that {name} can be")))
        }
        let text = Some(value.to_owned());
        match name {
            "pieces" | "grid" => self.count = value.parse()?,
            "cells" => self.cells = value.parse()?,
            "tabs" => self.tabs = value.parse()?,
            "tab-size" => self.tab_size = number(name, value)?,
            "jitter" => self.jitter = Some(number(name, value)?),
            "seed" => self.seed = number(name, value)?,
            "rotation" => self.rotation = value.parse()?,
            "snap" => self.snap = number(name, value)?,
            "layout" => self.layout = value.parse()?,
            "tiles" => self.tiles = value.parse()?,
            "max-size" => self.max_size = number(name, value)?,
            "link" => self.link = text,
            "id-prefix" => self.id_prefix = text,
            "title" => self.text.title = text,
            "description" => self.text.description = text,
            "message" => self.text.message = text,
            "credit" => self.text.credit = text,
            "lang" => self.text.lang = text,
            "strings" => self.text.set_strings(value)?,
            _ => return Err(ParseOptionError::new(name, "an option of `jigsvg cut`")),
        }
        Ok(())
    }

    /// The size at which a `width` × `height` picture is cut. It is never enlarged.
    pub fn picture_size(&self, width: u32, height: u32) -> (u32, u32) {
        let scale = (f64::from(self.max_size) / f64::from(width.max(height))).min(1.0);
        let scaled = |length: u32| ((f64::from(length) * scale).round() as u32).max(1);
        (scaled(width), scaled(height))
    }

    pub(crate) fn cutter(&self) -> Cutter {
        let mut cutter = Cutter::default();
        (cutter.count, cutter.cells, cutter.tabs) = (self.count, self.cells, self.tabs);
        (cutter.tab_size, cutter.jitter, cutter.seed) = (self.tab_size, self.jitter, self.seed);
        cutter
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let refuse = |value: &str, expected| Err(ParseOptionError::new(value, expected).into());
        if !(0.01..=1.0).contains(&self.snap) {
            return refuse(
                &self.snap.to_string(),
                "a snap distance, which is from 0.01 to 1 of a piece's side",
            );
        }
        if !(1..=65_500).contains(&self.max_size) {
            return refuse(
                &self.max_size.to_string(),
                "a largest size, which is from 1 to 65500 pixels",
            );
        }
        if let Some(prefix) = self.id_prefix.as_deref().filter(|prefix| !is_id_prefix(prefix)) {
            return refuse(
                prefix,
                "an id prefix; start with a letter, and use only letters, digits, - and _",
            );
        }
        let is_tag = |lang: &&str| {
            lang.split(['-', '_'])
                .all(|part| !part.is_empty() && part.bytes().all(|b| b.is_ascii_alphanumeric()))
        };
        match self.text.lang.as_deref().filter(|lang| !is_tag(lang)) {
            Some(lang) => refuse(lang, "a language tag like de or ar-EG"),
            None => Ok(()),
        }
    }
}

pub(crate) fn is_id_prefix(prefix: &str) -> bool {
    prefix.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && prefix.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}

/// The step by which pieces turn. It parses from `none`, or from degrees that divide 360.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rotation {
    pub(crate) turns: u16,
}

impl Rotation {
    /// Pieces stay upright.
    pub const NONE: Self = Self { turns: 1 };

    /// Steps of `degrees`, if that divides 360.
    pub fn degrees(degrees: u16) -> Option<Self> {
        (degrees > 0 && 360u16.is_multiple_of(degrees)).then(|| Self { turns: 360 / degrees })
    }
}

impl FromStr for Rotation {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rotation = match text.trim().to_ascii_lowercase().as_str() {
            "none" => Some(Self::NONE),
            degrees => degrees.parse().ok().and_then(Self::degrees),
        };
        rotation.ok_or_else(|| {
            ParseOptionError::new(text, "a rotation; use none, or a divisor of 360 such as 90")
        })
    }
}

impl fmt::Display for Rotation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            out.write_str("none")
        } else {
            write!(out, "{}", 360 / self.turns)
        }
    }
}

word_option! {
    /// Where the pieces start.
    Layout {
        /// Shuffled, around a free space for the picture. The default.
        Scattered = "scattered",
        /// In place, but not joined.
        Solved = "solved",
    }
}

word_option! {
    /// How the picture is embedded.
    Tiles {
        /// PNG for flat artwork, and JPEG for the rest. The default.
        Auto = "auto",
        /// Small, and close to the original.
        Jpeg = "jpeg",
        /// Exact.
        Png = "png",
    }
}

impl Tiles {
    /// Whether tiles are PNG, for a picture that is or is not flat artwork.
    #[doc(hidden)]
    pub fn is_lossless(self, flat: bool) -> bool {
        self == Self::Png || (self == Self::Auto && flat)
    }
}
