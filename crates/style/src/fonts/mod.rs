//! Selects fonts as a browser does, from a set of fonts that is the same on every machine.
//!
//! A family name is looked up among the aliases, then the `@font-face` rules, then the supplied
//! font files, and last the built-in fonts. Each character uses the first family in its
//! `font-family` list that has a glyph for it, and otherwise falls back to any font that has one.

mod built_in;
mod face;
mod font;
mod hinting;
mod shape;
mod substitutes;
mod woff;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use harfrust::Tag;
use harfrust::font::attribute::Style as FontSlant;

pub use self::face::FontFile;
use self::face::{Face, FaceOrigin, FontLocation};
pub use self::font::{Extent, Font};
pub use self::hinting::{HintedGlyph, Hinter, LARGEST_HINTED};
pub use self::shape::{Cluster, ShapingOptions};
pub use self::substitutes::Substitutes;
use self::substitutes::SubstitutionLog;
use crate::budget::{Budget, steps};
use crate::css::Declaration;
use crate::property::{Property, Style};
use crate::undrawn::{UndrawnKind, UndrawnLog};
use crate::value::Value;
use crate::{Error, Fonts, Settings};

/// Returns the `font-family` name that the plain SVG uses for the loaded font file at index `file`.
pub fn family_of_face(file: usize) -> String {
    format!("f{file}")
}

/// Returns the index in [`Plain::faces`](crate::Plain::faces) that a `font-family` name in the
/// plain SVG refers to, or `None` if `family` is not such a generated name.
pub fn face_of_family(family: &str) -> Option<usize> {
    family.strip_prefix('f')?.parse().ok()
}

/// The font database of one document: every face that its text can use, with caches of the fonts
/// that have been selected and loaded.
pub struct FontDatabase<'a> {
    pub budget: &'a Budget,
    pub log: &'a UndrawnLog<'a>,
    settings: &'a Settings<'a>,
    read: &'a dyn Fn(&str) -> Option<Vec<u8>>,
    /// Every available font face: the built-in faces, then those of supplied files, then those of
    /// `@font-face` rules.
    faces: Vec<Face>,
    /// The indices in `faces` of each family's faces, by lower-case family name.
    by_family: HashMap<String, Vec<usize>>,
    /// The font files loaded so far, in order of first use.
    files: RefCell<Vec<FontFile>>,
    /// A cache of font fallback chains, keyed by the font size and the font properties.
    chains: RefCell<HashMap<String, Rc<FallbackChain>>>,
    substitutions: RefCell<SubstitutionLog>,
}

/// The font size, weight, width, slant and variation settings that a CSS style requests.
struct FontRequest {
    size: f64,
    weight: f64,
    width: f64,
    is_italic: bool,
    variations: Vec<(Tag, f32)>,
    may_synthesize_bold: bool,
    may_synthesize_italic: bool,
    is_exact: bool,
}

/// The font faces to try for one style, in fallback order.
pub struct FallbackChain {
    request: FontRequest,
    /// Each candidate face's index in the font database, and its font, which is loaded on first
    /// use.
    candidates: Vec<(usize, OnceCell<Option<Rc<Font>>>)>,
    /// Descriptions of the fonts that the style prefers but that are unavailable, and so are
    /// replaced.
    replaced: Rc<[String]>,
}

impl<'a> FontDatabase<'a> {
    /// Builds the font database from the built-in fonts, the supplied font files and the
    /// `@font-face` `rules`. The callback `read` returns the bytes of the file at a URL.
    pub fn new(
        settings: &'a Settings<'a>,
        rules: &[Vec<Declaration>],
        read: &'a dyn Fn(&str) -> Option<Vec<u8>>,
        budget: &'a Budget,
        log: &'a UndrawnLog<'a>,
    ) -> Result<Self, Error> {
        let mut faces = Vec::new();
        for (index, family) in built_in::FAMILIES.into_iter().enumerate() {
            for (weight, is_italic) in
                [(400.0, false), (700.0, false), (400.0, true), (700.0, true)]
            {
                faces.push(Face::new(family, weight, is_italic, FaceOrigin::BuiltIn(index)));
            }
        }
        for file in settings.font_files {
            let before = faces.len();
            let in_file = FontFile::unpack_within(file.clone(), budget)?
                .into_iter()
                .flat_map(FontFile::faces);
            faces.extend(in_file.map(|(file, font)| Face::supplied(file, &font)));
            if faces.len() == before {
                let message =
                    "a file given as a font holds no font; use TrueType, OpenType, WOFF or WOFF2";
                return Err(Error::new(jigsvg_input::ErrorKind::UnsupportedFormat, message));
            }
        }
        for (_, family) in settings.font_aliases {
            let name = family.to_lowercase();
            let is_installed = faces.iter().any(|face| face.families.contains(&name));
            if !is_installed && built_in::substitute_family(&name, settings.fonts).is_none() {
                return Err(Error::invalid(format!(
                    "no font has the family {family:?}, which an alias names; supply that font, or name a built-in family"
                )));
            }
        }
        faces.extend(rules.iter().filter_map(|rule| Face::of_rule(rule)));

        let mut by_family = HashMap::<_, Vec<usize>>::new();
        for (index, face) in faces.iter().enumerate() {
            for family in &face.families {
                let members = by_family.entry(family.clone()).or_default();
                // An `@font-face` rule overrides an installed family of the same name, and a
                // supplied font file overrides a built-in family.
                let kind = |face: &Face| std::mem::discriminant(&face.origin);
                if members.last().is_some_and(|&last| kind(&faces[last]) != kind(face)) {
                    members.clear();
                }
                members.push(index);
            }
        }
        let (files, chains, substitutions) = Default::default();
        Ok(Self { budget, log, settings, read, faces, by_family, files, chains, substitutions })
    }

    /// Returns the font files loaded so far, in the order of the indices by which fonts refer to
    /// them.
    pub fn files(&self) -> Vec<FontFile> {
        self.files.borrow().clone()
    }

    /// Returns the unavailable fonts that the text shaped so far asked for, or `None` if no visible
    /// text has been shaped.
    pub fn substitutes(&self) -> Option<Substitutes> {
        self.substitutions.borrow().substitutes()
    }

    /// Returns the length of the CSS unit `ch` for `style`: the advance of the digit 0, in pixels.
    pub fn zero_width(&self, style: &Style) -> f64 {
        self.primary(style).zero_width(self.settings.fits_pixels.then_some(1.0), self.budget)
    }

    /// Returns the first font in the style's fallback chain that can be loaded. Line metrics come
    /// from this font.
    pub fn primary(&self, style: &Style) -> Rc<Font> {
        self.primary_of(&self.fallback_chain(style, style.font_size()))
    }

    fn primary_of(&self, chain: &FallbackChain) -> Rc<Font> {
        let mut for_spaces = (0..chain.candidates.len())
            .filter(|&index| self.faces[chain.candidates[index].0].covers(' '));
        for_spaces
            .find_map(|index| self.font(chain, index))
            .expect("every choice ends in the built-in fonts")
    }

    /// Returns the font fallback chain for `style` at `size` pixels. The result is cached.
    fn fallback_chain(&self, style: &Style, size: f64) -> Rc<FallbackChain> {
        use Property::*;
        let key = format!(
            "{size}{:?}",
            [
                FontFamily,
                FontWeight,
                FontStyle,
                FontStretch,
                FontVariationSettings,
                FontSynthesis,
                TextRendering
            ]
            .map(|one| style.get(one))
        );
        self.budget.spend(key.len() as u64 * steps::BYTE).ok();
        if let Some(chain) = self.chains.borrow().get(&key) {
            return chain.clone();
        }
        let synthesizes = |what| style.get(FontSynthesis).items().contains(&Value::Word(what));
        let request = FontRequest {
            size,
            weight: style.number(FontWeight),
            width: style.number(FontStretch),
            is_italic: style.word(FontStyle) != "normal",
            variations: shape::settings(style.get(FontVariationSettings))
                .map(|(tag, value)| (tag, value as f32))
                .collect(),
            may_synthesize_bold: synthesizes("weight"),
            may_synthesize_italic: synthesizes("style"),
            is_exact: style.has_exact_glyphs(),
        };
        let named = style
            .get(FontFamily)
            .items()
            .iter()
            .filter_map(|item| if let Value::Text(name) = item { Some(&**name) } else { None });
        let supplied =
            self.faces.iter().filter(|face| matches!(face.origin, FaceOrigin::Supplied(_)));
        let is_standby =
            |family: &&str| self.settings.fonts == Fonts::Web || family.starts_with("dejavu");
        let replaced = self.replaced(named.clone(), &request);
        let families = named
            .chain(["serif"])
            .chain(supplied.filter_map(|face| face.families.first().map(String::as_str)));
        let mut faces: Vec<_> =
            families.flat_map(|family| self.best_matches(self.family(family), &request)).collect();
        let (first, last): (Vec<_>, Vec<_>) = (0..built_in::FAMILIES.len())
            .partition(|&index| is_standby(&built_in::FAMILIES[index]));
        for index in first.into_iter().chain(last) {
            let members: Vec<_> = (4 * index..4 * index + 4).collect();
            // Add the family's regular face as a fallback, since it has characters that the bold
            // and italic faces lack.
            faces.extend(self.best_matches(&members, &request).into_iter().chain([members[0]]));
        }
        let chain = Rc::new(FallbackChain {
            request,
            candidates: faces.into_iter().map(|face| (face, OnceCell::new())).collect(),
            replaced,
        });
        self.chains.borrow_mut().insert(key, chain.clone());
        chain
    }

    /// Returns the family that a font alias maps `name` to, or `name` if it has no alias. The
    /// result is in lower case.
    fn unaliased(&self, name: &str) -> String {
        let alias =
            self.settings.font_aliases.iter().rfind(|(from, _)| from.to_lowercase() == name);
        alias.map_or(name, |(_, to)| to).to_lowercase()
    }

    /// Returns the indices of the faces of the font family `name`, after applying aliases and
    /// built-in equivalents. The slice is empty if the family is unknown.
    fn family(&self, name: &str) -> &[usize] {
        let name = self.unaliased(name);
        let substitute_family =
            || self.by_family.get(built_in::substitute_family(&name, self.settings.fonts)?);
        self.by_family.get(&name).or_else(substitute_family).map_or(&[], Vec::as_slice)
    }

    /// Returns the face indices in `members` that best match `request`, the last declared first.
    /// Several faces can tie, as when each covers a different `unicode-range`.
    fn best_matches(&self, members: &[usize], request: &FontRequest) -> Vec<usize> {
        // Once the work limit is exceeded, any face will do, because a later check returns the
        // error.
        let is_in_budget = self.budget.spend(members.len() as u64 * steps::TOKEN).is_ok();
        let members = if is_in_budget { members } else { &members[..members.len().min(1)] };
        let distance = |&face: &usize| {
            self.faces[face].distance(request.width, request.is_italic, request.weight)
        };
        let best = members.iter().map(distance).min();
        members.iter().rev().filter(|face| Some(distance(face)) == best).copied().collect()
    }

    fn font(&self, chain: &FallbackChain, index: usize) -> Option<Rc<Font>> {
        let (face, font) = &chain.candidates[index];
        font.get_or_init(|| self.instance(&self.faces[*face], &chain.request).map(Rc::new)).clone()
    }

    /// Loads `face` and returns it as a font with the requested size and variation settings, or
    /// `None` if the face cannot be loaded.
    fn instance(&self, face: &Face, request: &FontRequest) -> Option<Font> {
        let (file, tables) = face.loaded.get_or_init(|| self.load(face)).as_ref()?;
        let weight = request.weight.max(*face.weights.start()).min(*face.weights.end());
        // If an `@font-face` rule has no `font-weight`, a variable font may use its whole weight
        // range.
        let weight = if face.weights == (400.0..=400.0) { request.weight } else { weight };
        let automatic = [
            (b"wght", weight),
            (b"wdth", request.width),
            (b"opsz", request.size),
            (b"ital", f64::from(request.is_italic)),
        ];
        let mut variations: Vec<_> =
            automatic.map(|(tag, value)| (Tag::new(tag), value as f32)).into();
        variations.retain(|(tag, _)| request.variations.iter().all(|(set, _)| set != tag));
        variations.extend(&request.variations);
        variations.retain(|(tag, _)| tables.axes().get_by_tag(*tag).is_some());

        let varies = |tag| variations.iter().any(|(set, _)| *set == Tag::new(tag));
        let own = tables.default_attributes();
        let is_bold =
            *face.weights.end() >= 600.0 || own.weight.value() >= 600.0 || varies(b"wght");
        let is_italic = face.is_italic || own.style != FontSlant::Normal || varies(b"ital");
        Some(Font {
            file: *file,
            size: request.size,
            is_exact: request.is_exact,
            is_synthetic_bold: request.may_synthesize_bold && request.weight >= 600.0 && !is_bold,
            is_synthetic_italic: request.may_synthesize_italic && request.is_italic && !is_italic,
            tables: if variations.is_empty() {
                tables.clone()
            } else {
                tables.instance_builder().variations(&variations).build()
            },
            variations,
            plans: RefCell::default(),
            hinters: RefCell::default(),
        })
    }

    fn load(&self, face: &Face) -> Option<(usize, harfrust::Font)> {
        let file = self.file(face)?;
        let tables = file.parse()?;
        let mut files = self.files.borrow_mut();
        files.push(file);
        Some((files.len() - 1, tables))
    }

    fn file(&self, face: &Face) -> Option<FontFile> {
        match &face.origin {
            FaceOrigin::BuiltIn(family) => {
                built_in::file(*family, *face.weights.start() > 400.0, face.is_italic)
            }
            FaceOrigin::Supplied(file) => Some(file.clone()),
            FaceOrigin::Rule(descriptors) => self.file_of_rule(descriptors),
        }
    }

    /// Returns the first font file in an `@font-face` rule's `src` that loads, or `None` if none
    /// does. Network URLs are skipped, as they would be by a browser that is offline.
    fn file_of_rule(&self, descriptors: &[Declaration]) -> Option<FontFile> {
        let mut failed = None;
        for (location, source) in face::locations(descriptors) {
            let file = match location {
                FontLocation::Installed(name) => {
                    self.installed(&name).and_then(|face| self.file(face))
                }
                FontLocation::Url(url) if face::is_on_network(url) => None,
                FontLocation::Url(url) => {
                    failed.get_or_insert((url, source));
                    (self.read)(url)
                        .and_then(|file| FontFile::unpack_within(file, self.budget).ok()?)
                        .filter(|file| file.parse().is_some())
                }
            };
            if let Some(file) = file {
                self.budget.spend((*file.bytes).as_ref().len() as u64 * steps::BYTE).ok()?;
                face::log_undrawn(descriptors, self.log);
                return Some(file);
            }
        }
        let (url, source) = failed?;
        self.log.add(UndrawnKind::Font, &format!("the font at {url}"), source);
        None
    }

    /// Returns the supplied or built-in face that `local(name)` in an `@font-face` rule refers to.
    fn installed(&self, name: &str) -> Option<&Face> {
        let family = built_in::substitute_family(name, self.settings.fonts).unwrap_or(name);
        let is_regular = |face: &&Face| {
            matches!(face.origin, FaceOrigin::BuiltIn(_)) && face.families[0] == family
        };
        self.faces
            .iter()
            .find(|face| face.names.iter().any(|own| own == name))
            .or_else(|| self.faces.iter().find(is_regular))
    }
}
