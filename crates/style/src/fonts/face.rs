//! Font files, and the font faces that text can select: built-in, supplied or from `@font-face`.

use std::cell::OnceCell;
use std::ops::RangeInclusive;
use std::sync::Arc;

use cssparser::{Parser, UnicodeRange};
use harfrust::font::attribute::Style as FontSlant;
use harfrust::font::name::NameId;
use jigsvg_input::{LimitError, link};

use super::woff;
use crate::budget::Budget;
use crate::css::{CssText, Declaration, Token, contains_word, split_on_commas};
use crate::property::Property;
use crate::undrawn::{SourceLocation, UndrawnKind, UndrawnLog};
use crate::value::{Context, Value};

/// One font face in a TrueType or OpenType file.
#[derive(Clone)]
pub struct FontFile {
    /// The bytes of the whole font file.
    pub bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// The index of the face in a font collection, or 0 if the file has only one face.
    pub index: u32,
}

impl FontFile {
    /// Returns the first face of a user's font file, after checking the size that the file inflates
    /// to against the `budget`. Returns `Ok(None)` as [`FontFile::unpack`] does.
    pub(super) fn unpack_within(
        file: impl AsRef<[u8]> + Send + Sync + 'static,
        budget: &Budget,
    ) -> Result<Option<Self>, LimitError> {
        let Some(bytes) = woff::inflated_bytes(file.as_ref()) else { return Ok(None) };
        budget.inflate(bytes).map(|()| Self::unpack(file))
    }

    /// Returns the first face of a font file, decompressing WOFF and WOFF2. Returns `None` if the
    /// file is too short or cannot be decompressed.
    pub(super) fn unpack(file: impl AsRef<[u8]> + Send + Sync + 'static) -> Option<Self> {
        let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = match file.as_ref().get(..4)? {
            b"wOFF" => Arc::new(wuff::decompress_woff1(file.as_ref()).ok()?),
            b"wOF2" => Arc::new(wuff::decompress_woff2(file.as_ref()).ok()?),
            _ => Arc::new(file),
        };
        Some(Self { bytes, index: 0 })
    }

    pub(super) fn parse(&self) -> Option<harfrust::Font> {
        harfrust::Font::new(self.bytes.clone(), self.index).filter(|font| font.num_glyphs() > 0)
    }

    /// Returns every face in this font file, each with its parsed tables.
    pub(super) fn faces(self) -> impl Iterator<Item = (Self, harfrust::Font)> {
        let is_collection = (*self.bytes).as_ref().starts_with(b"ttcf");
        let files = (0..if is_collection { 256 } else { 1 })
            .map(move |index| Self { index, ..self.clone() });
        files.map_while(|file| file.parse().map(|font| (file, font)))
    }
}

/// The source of a font face's data.
pub enum FaceOrigin {
    /// A built-in font, by the index of its family in the list of built-in families.
    BuiltIn(usize),
    Supplied(FontFile),
    /// A face declared by an `@font-face` rule, with the rule's descriptors.
    Rule(Vec<Declaration>),
}

/// A font face that text can select. Its font file is loaded only once the face is selected.
pub struct Face {
    /// The face's family names, in lower case.
    pub families: Vec<String>,
    /// The face's full and PostScript names, in lower case, which `local()` matches.
    pub names: Vec<String>,
    pub weights: RangeInclusive<f64>,
    pub widths: RangeInclusive<f64>,
    pub is_italic: bool,
    /// The code points that the face covers, from `unicode-range`. An empty list means all of them.
    pub ranges: Vec<RangeInclusive<u32>>,
    pub origin: FaceOrigin,
    /// The face's index among the loaded font files, and its parsed tables. Set on first use, to
    /// `None` if loading fails.
    pub loaded: OnceCell<Option<(usize, harfrust::Font)>>,
}

impl Face {
    pub fn new(family: &str, weight: f64, is_italic: bool, origin: FaceOrigin) -> Self {
        let (names, ranges, loaded) = Default::default();
        let (families, weights, widths) = (vec![family.to_owned()], weight..=weight, 100.0..=100.0);
        Self { families, names, weights, widths, is_italic, ranges, origin, loaded }
    }

    pub fn supplied(file: FontFile, font: &harfrust::Font) -> Self {
        let names = |ids: [NameId; 2]| {
            let versions =
                ids.into_iter().filter_map(|id| font.names().get(id)).flat_map(|name| name.iter());
            versions
                .map(|version| version.name().chars().collect::<String>().to_lowercase())
                .collect()
        };
        let range = |tag, fixed: f32| {
            let axis = font.axes().get_by_tag(harfrust::Tag::new(tag));
            axis.map_or(fixed, |axis| axis.min_value()).into()
                ..=axis.map_or(fixed, |axis| axis.max_value()).into()
        };
        let attributes = font.default_attributes();
        Self {
            families: names([NameId::TYPOGRAPHIC_FAMILY_NAME, NameId::FAMILY_NAME]),
            names: names([NameId::FULL_NAME, NameId::POSTSCRIPT_NAME]),
            weights: range(b"wght", attributes.weight.value()),
            widths: range(b"wdth", attributes.width.percentage()),
            ..Self::new("", 0.0, attributes.style != FontSlant::Normal, FaceOrigin::Supplied(file))
        }
    }

    pub fn of_rule(descriptors: &[Declaration]) -> Option<Self> {
        let tokens = |name: &str| {
            descriptors.iter().rfind(|one| one.name == name).map_or(&[][..], |one| &one.value)
        };
        let range = |property: Property| {
            let ends = tokens(property.name())
                .chunks(1)
                .filter_map(|end| property.parse(end, &Context::NONE).ok()?.number());
            Some(ends.clone().reduce(f64::min)?..=ends.reduce(f64::max)?)
        };
        let family = Property::FontFamily.parse(tokens("font-family"), &Context::NONE).ok()?;
        let [Value::Text(family)] = family.items() else { return None };
        let is_italic = tokens("font-style")
            .first()
            .is_some_and(|word| word.keyword_in("italic oblique").is_some());
        let characters = if let [Token::Other(text)] = tokens("unicode-range") { text } else { "" };
        let parsed = Parser::new(characters)
            .parse_comma_separated::<_, _, ()>(|input| Ok(UnicodeRange::parse(input)?));
        Some(Self {
            weights: range(Property::FontWeight).unwrap_or(400.0..=400.0),
            widths: range(Property::FontStretch).unwrap_or(100.0..=100.0),
            ranges: parsed
                .unwrap_or_default()
                .iter()
                .map(|range| range.start..=range.end)
                .collect(),
            ..Self::new(family, 400.0, is_italic, FaceOrigin::Rule(descriptors.to_vec()))
        })
    }

    pub fn covers(&self, character: char) -> bool {
        self.ranges.is_empty() || self.ranges.iter().any(|range| range.contains(&character.into()))
    }

    /// Returns how badly this face matches the requested width, slant and weight, by the CSS font
    /// matching rules. Results compare lexicographically, and the smallest is the best match.
    pub fn distance(&self, width: f64, is_italic: bool, weight: f64) -> [u32; 3] {
        const WRONG_WAY: f64 = 1e4;
        let nearest =
            |range: &RangeInclusive<f64>, wanted: f64| wanted.max(*range.start()).min(*range.end());
        let (own_width, own_weight) =
            (nearest(&self.widths, width), nearest(&self.weights, weight));
        let is_wrong_width = own_width != width && (own_width > width) == (width <= 100.0);
        let weight_detour = match (own_weight > weight, weight) {
            _ if own_weight == weight => 0.0,
            (true, 400.0..=500.0) if own_weight <= 500.0 => 0.0,
            (true, ..=500.0) => 2.0 * WRONG_WAY,
            (false, 400.0..) => WRONG_WAY,
            _ => 0.0,
        };
        [
            ((own_width - width).abs() + if is_wrong_width { WRONG_WAY } else { 0.0 }) as u32,
            (self.is_italic != is_italic).into(),
            ((own_weight - weight).abs() + weight_detour) as u32,
        ]
    }
}

/// One entry in the `src` of an `@font-face` rule: a URL, or the name of an installed font.
pub enum FontLocation<'a> {
    Url(&'a str),
    Installed(String),
}

pub fn is_on_network(url: &str) -> bool {
    !url.starts_with("data:") && link::local_path(url).is_none()
}

/// Returns the entries in the `src` of an `@font-face` rule, in order, each with its position in
/// the source. Font formats that browsers do not read are skipped.
pub fn locations(descriptors: &[Declaration]) -> Vec<(FontLocation<'_>, SourceLocation)> {
    let Some(src) = descriptors.iter().rfind(|one| one.name == "src") else { return Vec::new() };
    let name = |tokens: &[Token]| match tokens {
        [Token::Text(name)] => name.to_lowercase(),
        words => CssText(words).to_string().to_lowercase(),
    };
    let mut locations = Vec::new();
    for item in split_on_commas(&src.value) {
        let location = match item {
            [_, Token::Function(_, format), ..]
                if contains_word("svg embedded-opentype", &name(format)) =>
            {
                continue;
            }
            [Token::Url(url), ..] => FontLocation::Url(url),
            [Token::Function(function, inside)] if function == "local" => {
                FontLocation::Installed(name(inside))
            }
            _ => continue,
        };
        locations.push((location, src.source));
    }
    locations
}

/// Logs each unsupported descriptor of an `@font-face` rule as undrawn.
pub fn log_undrawn(descriptors: &[Declaration], log: &UndrawnLog<'_>) {
    // Browsers ignore any descriptor that is in neither this list nor the supported ones.
    const UNSUPPORTED: &str = "ascent-override descent-override font-feature-settings font-variant \
        font-variation-settings line-gap-override size-adjust";
    for Declaration { name, value, source, .. } in
        descriptors.iter().filter(|one| contains_word(UNSUPPORTED, &one.name))
    {
        if !matches!(&value[..], [word] if word.is("normal")) {
            log.add(
                UndrawnKind::Font,
                &format!("{name}: {} in @font-face", CssText(value)),
                *source,
            );
        }
    }
}
