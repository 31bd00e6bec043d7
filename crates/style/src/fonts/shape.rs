//! Text shaping: converts characters to glyph clusters, each with a font and an advance.
//!
//! usvg shapes the text again when drawing, so each cluster must produce the same glyphs when
//! shaped alone. Letters whose forms depend on their neighbours, as in Arabic, therefore stay in
//! one cluster.

use std::ops::Range;
use std::rc::Rc;

use harfrust::{Buffer, Feature, Tag};
use jigsvg_input::LimitError;
use unicode_segmentation::UnicodeSegmentation;

use super::face::FaceOrigin;
use super::{FallbackChain, Font, FontDatabase};
use crate::budget::steps;
use crate::property::{AppliesTo, Property, Style};
use crate::undrawn::{SourceLocation, UndrawnKind};
use crate::value::Value;

/// The size of simulated small capitals, as a fraction of the font size.
const SMALL_CAPITALS: f64 = 0.7;

/// The OpenType kerning and ligature features, which can be disabled by positioning each letter
/// separately.
const JOINING_FEATURES: [&[u8; 4]; 4] = [b"kern", b"liga", b"clig", b"calt"];

/// A group of characters that is shaped and positioned as one unit, such as a letter or a ligature.
#[derive(Clone)]
pub struct Cluster {
    pub text: String,
    /// The byte offset at which the cluster starts in the text that was shaped.
    pub start: usize,
    pub font: Rc<Font>,
    /// The cluster's advance in user units, including `letter-spacing` and `word-spacing`.
    pub advance: f64,
    /// The advance that usvg computes for the cluster when shaping it with its neighbours, or
    /// `None` if the cluster must be positioned separately.
    pub natural_advance: Option<f64>,
    pub is_right_to_left: bool,
}

/// The options for shaping one run of text.
#[derive(Clone, Copy)]
pub struct ShapingOptions<'a> {
    pub style: &'a Style,
    pub is_right_to_left: bool,
    /// Screen pixels per user unit, if glyph advances are to be rounded to whole screen pixels.
    pub pixel_scale: Option<f64>,
    pub source: SourceLocation,
}

/// Returns the OpenType tags and their values in a property such as `font-feature-settings`.
pub fn settings(value: &Value) -> impl Iterator<Item = (Tag, f64)> {
    value.items().iter().filter_map(|pair| match pair.items() {
        [Value::Text(tag), Value::Number(value)] => {
            Some((Tag::new(tag.as_bytes().try_into().ok()?), *value))
        }
        _ => None,
    })
}

impl FontDatabase<'_> {
    /// Shapes `text`, which must all run in one direction, and returns its glyph clusters in
    /// logical (character) order.
    pub fn shape(
        &self,
        text: &str,
        shaping: ShapingOptions<'_>,
    ) -> Result<Vec<Cluster>, LimitError> {
        let style = shaping.style;
        let chain = self.fallback_chain(style, style.font_size());
        if style.is_visible() && !style.is_hidden && !text.trim().is_empty() {
            style.log_undrawn(&[AppliesTo::Text], self.log);
            self.substitutions.borrow_mut().add(self.log.drawn(), &chain.replaced);
        }
        let small = (style.word(Property::FontVariantCaps) == "small-caps")
            .then(|| self.fallback_chain(style, (style.font_size() * SMALL_CAPITALS).round()));

        let mut runs = Vec::<(Range<usize>, Rc<Font>, bool)>::new();
        for (start, grapheme) in text.grapheme_indices(true) {
            let small = small.as_ref().filter(|_| grapheme.starts_with(char::is_lowercase));
            let font = self.font_for(grapheme, small.unwrap_or(&chain))?;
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
            // An upper-case letter may have more bytes than its lower-case form, so clamp each
            // cluster's offset to a character boundary in the original run.
            let start = |cluster: &Cluster| {
                text.floor_char_boundary((range.start + cluster.start).min(range.end - 1))
            };
            clusters.extend(
                run.into_iter().map(|cluster| Cluster { start: start(&cluster), ..cluster }),
            );
        }
        Ok(clusters)
    }

    /// Returns the first font in the fallback chain that has glyphs for all of `grapheme`. Falls
    /// back to a font that has the grapheme's first character, and then to the primary font.
    fn font_for(&self, grapheme: &str, chain: &FallbackChain) -> Result<Rc<Font>, LimitError> {
        let find = |characters: &str, may_be_built_in: bool| {
            (0..chain.candidates.len()).find_map(|index| {
                self.budget.spend(characters.len() as u64 * steps::GLYPH_LOOKUP).ok()?;
                let face = &self.faces[chain.candidates[index].0];
                let mut needed = characters.chars().filter(|&character| !is_invisible(character));
                if !needed.clone().all(|one| face.covers(one))
                    || (!may_be_built_in && matches!(face.origin, FaceOrigin::BuiltIn(_)))
                {
                    return None;
                }
                // The shaper derives every kind of space from U+0020, so a font needs only that
                // space.
                let font = self.font(chain, index)?;
                needed
                    .all(|one| font.glyph(if one.is_whitespace() { ' ' } else { one }).is_some())
                    .then_some(font)
            })
        };
        // For emoji, try fonts that are not built in first: DejaVu has monochrome outlines of some
        // emoji, which must not take priority over a real emoji font.
        let emoji = is_emoji(grapheme).then(|| find(grapheme, false)).flatten();
        let base = &grapheme[..grapheme.ceil_char_boundary(1)];
        let font = emoji.or_else(|| find(grapheme, true)).or_else(|| find(base, true));
        self.budget.spend(0)?;
        Ok(font.unwrap_or_else(|| self.primary_of(chain)))
    }

    fn shape_run(&self, text: &str, font: &Rc<Font>, shaping: ShapingOptions<'_>) -> Vec<Cluster> {
        let ShapingOptions { style, is_right_to_left, pixel_scale, source } = shaping;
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
            self.log.add(
                UndrawnKind::Font,
                &format!("the font feature {}", tags.join(", ")),
                source,
            );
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
                advance += font.advance(info.glyph_id, shaped, pixel_scale, self.budget);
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
            self.log.add_detailed(UndrawnKind::Glyph, &missing, text, source);
        }
        clusters
    }
}

/// Returns the OpenType features that `style` sets, in two lists. The first holds the kerning and
/// ligature features that are turned off, which can be emulated by positioning each letter
/// separately. The second holds all the other features.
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

/// Returns whether `character` needs no glyph, like a joiner, a direction mark or a variation
/// selector.
fn is_invisible(character: char) -> bool {
    matches!(character,
        '\n' | '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}

/// Returns whether `grapheme` is displayed as an emoji rather than as text.
fn is_emoji(grapheme: &str) -> bool {
    let is_pictorial = |character| {
        matches!(character,
            '\u{fe0f}' | '\u{1f000}'..='\u{1faff}' | '☔' | '☕' | '♈'..='♓' | '♿' | '⚓' | '⚡' | '⚪' | '⚫')
    };
    grapheme.contains(is_pictorial) && !grapheme.contains('\u{fe0e}')
}
