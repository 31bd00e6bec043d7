//! From characters to clusters of glyphs, each with its font and its advance.
//!
//! usvg shapes the text again when it draws it. So a cluster must come out the same when it is shaped
//! by itself: letters whose forms depend on each other, as in Arabic, stay together as one.

use std::ops::Range;
use std::rc::Rc;

use harfrust::{Buffer, Feature, Tag};
use jigsvg_input::LimitError;
use unicode_segmentation::UnicodeSegmentation;

use super::face::Origin;
use super::{Book, Choice, Font};
use crate::budget::steps;
use crate::property::{Property, Scope, Style};
use crate::undrawn::{Kind, Source};
use crate::value::Value;

/// The size of capitals that stand in for small ones.
const SMALL_CAPITALS: f64 = 0.7;

/// Features that can be turned off by placing each letter by itself.
const JOINING_FEATURES: [&[u8; 4]; 4] = [b"kern", b"liga", b"clig", b"calt"];

#[derive(Clone)]
pub struct Cluster {
    pub text: String,
    /// Where it starts in the text that was shaped.
    pub start: usize,
    pub font: Rc<Font>,
    /// With any spacing of letters and words.
    pub advance: f64,
    /// The advance that usvg gives it beside its neighbours, unless it must be placed by itself.
    pub natural_advance: Option<f64>,
    pub is_right_to_left: bool,
}

/// How a piece of text is to be shaped.
#[derive(Clone, Copy)]
pub struct Shaping<'a> {
    pub style: &'a Style,
    pub is_right_to_left: bool,
    /// The pixels on the screen for each unit, if advances are to be whole pixels.
    pub grid: Option<f64>,
    pub source: Source,
}

/// The tags and values of `font-feature-settings` and the like.
pub fn settings(value: &Value) -> impl Iterator<Item = (Tag, f64)> {
    value.items().iter().filter_map(|pair| match pair.items() {
        [Value::Text(tag), Value::Number(value)] => {
            Some((Tag::new(tag.as_bytes().try_into().ok()?), *value))
        }
        _ => None,
    })
}

impl Book<'_> {
    /// The clusters of `text`, which runs in one direction, in the order of its characters.
    pub fn shape(&self, text: &str, shaping: Shaping<'_>) -> Result<Vec<Cluster>, LimitError> {
        let style = shaping.style;
        let choice = self.choose(style, style.font_size());
        if style.is_visible() && !style.is_hidden && !text.trim().is_empty() {
            style.report(&[Scope::Text], self.log);
            self.runs.borrow_mut().add(self.log.drawn(), &choice.replaced);
        }
        let small = (style.word(Property::FontVariantCaps) == "small-caps")
            .then(|| self.choose(style, (style.font_size() * SMALL_CAPITALS).round()));

        let mut runs = Vec::<(Range<usize>, Rc<Font>, bool)>::new();
        for (start, grapheme) in text.grapheme_indices(true) {
            let small = small.as_ref().filter(|_| grapheme.starts_with(char::is_lowercase));
            let font = self.font_for(grapheme, small.unwrap_or(&choice))?;
            match runs.last_mut() {
                Some((range, last, _)) if Rc::ptr_eq(last, &font) => {
                    range.end = start + grapheme.len()
                }
                _ => runs.push((start..start + grapheme.len(), font, small.is_some())),
            }
        }
        let mut clusters = Vec::new();
        for (range, font, is_small) in runs {
            let capitals = is_small.then(|| text[range.clone()].to_uppercase());
            let run =
                self.shape_run(capitals.as_deref().unwrap_or(&text[range.clone()]), &font, shaping);
            // A capital may have more bytes than its small letter.
            let start = |cluster: &Cluster| {
                text.floor_char_boundary((range.start + cluster.start).min(range.end - 1))
            };
            clusters.extend(
                run.into_iter().map(|cluster| Cluster { start: start(&cluster), ..cluster }),
            );
        }
        Ok(clusters)
    }

    /// The first font that has all of a grapheme, or else its first character.
    fn font_for(&self, grapheme: &str, choice: &Choice) -> Result<Rc<Font>, LimitError> {
        let find = |characters: &str, may_be_built_in: bool| {
            (0..choice.candidates.len()).find_map(|index| {
                self.budget.spend(characters.len() as u64 * steps::GLYPH_LOOKUP).ok()?;
                let face = &self.faces[choice.candidates[index].0];
                let mut needed = characters.chars().filter(|&character| !is_invisible(character));
                if !needed.clone().all(|one| face.is_for(one))
                    || (!may_be_built_in && matches!(face.origin, Origin::BuiltIn(_)))
                {
                    return None;
                }
                // The shaper makes any kind of space from a plain one.
                let font = self.font(choice, index)?;
                needed
                    .all(|one| font.glyph(if one.is_whitespace() { ' ' } else { one }).is_some())
                    .then_some(font)
            })
        };
        // DejaVu has black outlines of some emoji, which must not come before a font of real ones.
        let emoji = is_emoji(grapheme).then(|| find(grapheme, false)).flatten();
        let base = &grapheme[..grapheme.ceil_char_boundary(1)];
        let font = emoji.or_else(|| find(grapheme, true)).or_else(|| find(base, true));
        self.budget.spend(0)?;
        Ok(font.unwrap_or_else(|| self.primary_of(choice)))
    }

    fn shape_run(&self, text: &str, font: &Rc<Font>, shaping: Shaping<'_>) -> Vec<Cluster> {
        let Shaping { style, is_right_to_left, grid, source } = shaping;
        let (letter_spacing, word_spacing) =
            (style.length(Property::LetterSpacing).px, style.length(Property::WordSpacing).px);
        let (turned_off, others) = features(style);
        let shaped = font.shape(text, is_right_to_left, &turned_off);
        let glyphs = |buffer: &Buffer| {
            buffer.glyph_infos().iter().map(|info| info.glyph_id).collect::<Vec<_>>()
        };
        if !others.is_empty()
            && glyphs(&font.shape(text, is_right_to_left, &[&turned_off[..], &others].concat()))
                != glyphs(&shaped)
        {
            let tags: Vec<_> = others.iter().map(|feature| feature.tag.to_string()).collect();
            self.log.add(Kind::Font, &format!("the font feature {}", tags.join(", ")), source);
        }

        let (infos, positions) = (shaped.glyph_infos(), shaped.glyph_positions());
        let (mut clusters, mut missing) = (Vec::<Cluster>::new(), String::new());
        let (mut index, mut follows_variant) = (0, false);
        for group in infos.chunk_by(|a, b| a.cluster == b.cluster) {
            let start = group[0].cluster as usize;
            let end =
                infos.get(index + group.len()).map_or(text.len(), |next| next.cluster as usize);
            let characters = text.get(start..end).unwrap_or_default();
            let (mut natural, mut advance) = (0.0, 0.0);
            for (info, position) in group.iter().zip(&positions[index..]) {
                let shaped = f64::from(position.x_advance);
                natural += shaped * font.scale();
                advance += font.advance(info.glyph_id, shaped, grid, self.budget);
            }
            index += group.len();
            if group.iter().any(|info| info.glyph_id == 0) {
                missing.extend(
                    characters
                        .chars()
                        .filter(|&one| !is_invisible(one) && font.glyph(one).is_none()),
                );
            }

            let nominal = characters.chars().next().and_then(|first| font.glyph(first));
            let is_variant = group.iter().all(|info| Some(info.glyph_id.into()) != nominal)
                && !characters.starts_with(char::is_whitespace);
            let is_joined = (is_variant || follows_variant) && group[0].unsafe_to_break();
            follows_variant = is_variant;
            match clusters.last_mut() {
                Some(last) if is_joined && !characters.starts_with(char::is_whitespace) => {
                    last.text += characters;
                    last.advance += advance;
                    last.natural_advance = last.natural_advance.map(|so_far| so_far + natural);
                }
                _ => clusters.push(Cluster {
                    text: characters.to_owned(),
                    start,
                    font: font.clone(),
                    advance: advance
                        + letter_spacing
                        + if matches!(characters, " " | "\u{a0}") { word_spacing } else { 0.0 },
                    natural_advance: (turned_off.is_empty() && !is_right_to_left)
                        .then_some(natural),
                    is_right_to_left,
                }),
            }
        }
        if !missing.is_empty() && style.is_visible() && !style.is_hidden {
            self.log.add_detailed(Kind::Glyph, &missing, text, source);
        }
        clusters
    }
}

/// The features that a style turns off and that placing letters can imitate, and all its others.
fn features(style: &Style) -> (Vec<Feature>, Vec<Feature>) {
    use Property::*;
    let mut all = Vec::new();
    if style.length(LetterSpacing).px != 0.0 {
        all.extend(JOINING_FEATURES[1..].iter().map(|tag| (Tag::new(tag), 0.0)));
    }
    if style.word(FontKerning) == "none" {
        all.push((Tag::new(b"kern"), 0.0));
    }
    for property in
        [FontVariantEastAsian, FontVariantLigatures, FontVariantNumeric, FontFeatureSettings]
    {
        all.extend(settings(style.get(property)));
    }
    let features = all.into_iter().map(|(tag, value)| Feature::new(tag, value as u32, ..));
    features.partition(|feature| {
        feature.value == 0 && JOINING_FEATURES.contains(&&feature.tag.to_be_bytes())
    })
}

/// Joiners, marks of direction, selectors of variation and the like, which need no glyph.
fn is_invisible(character: char) -> bool {
    matches!(character,
        '\n' | '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}

/// Whether a grapheme is shown as a picture rather than as a letter.
fn is_emoji(grapheme: &str) -> bool {
    let is_pictorial = |character| {
        matches!(character,
            '\u{fe0f}' | '\u{1f000}'..='\u{1faff}' | '☔' | '☕' | '♈'..='♓' | '♿' | '⚓' | '⚡' | '⚪' | '⚫')
    };
    grapheme.contains(is_pictorial) && !grapheme.contains('\u{fe0e}')
}
