//! Choosing fonts as a browser does, from a set that is the same on every machine.
//!
//! A family's name is looked up among the aliases, then `@font-face` rules, then supplied files, and
//! last the built-in fonts. A character takes the first family in its list that has it, and failing
//! that any font that does.

mod built_in;
mod face;
mod font;
mod hinting;
mod shape;
mod substitutes;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use harfrust::Tag;
use harfrust::font::attribute::Style as Posture;

pub use self::face::FontFile;
use self::face::{Face, Location, Origin};
pub use self::font::{Extent, Font};
pub use self::hinting::{HintedGlyph, Hinter, LARGEST_HINTED};
pub use self::shape::{Cluster, Shaping};
use self::substitutes::Runs;
pub use self::substitutes::Substitutes;
use crate::budget::{Budget, steps};
use crate::css::Declaration;
use crate::property::{Property, Style};
use crate::undrawn::{Kind, Log};
use crate::value::Value;
use crate::{Error, Fonts, Settings};

/// The family's name by which plain SVG refers to a file in use.
pub fn family_of_face(file: usize) -> String {
    format!("f{file}")
}

/// The index in [`Plain::faces`](crate::Plain::faces) of a family in the plain SVG.
pub fn face_of_family(family: &str) -> Option<usize> {
    family.strip_prefix('f')?.parse().ok()
}

/// All the faces that one document can use.
pub struct Book<'a> {
    pub budget: &'a Budget,
    pub log: &'a Log<'a>,
    settings: &'a Settings<'a>,
    read: &'a dyn Fn(&str) -> Option<Vec<u8>>,
    /// The built-in faces, then the supplied ones, then those of rules.
    faces: Vec<Face>,
    by_family: HashMap<String, Vec<usize>>,
    files: RefCell<Vec<FontFile>>,
    choices: RefCell<HashMap<String, Rc<Choice>>>,
    runs: RefCell<Runs>,
}

/// What a style asks of a font.
struct Request {
    size: f64,
    weight: f64,
    width: f64,
    is_italic: bool,
    variations: Vec<(Tag, f32)>,
    may_thicken: bool,
    may_slant: bool,
}

/// The faces to try for one style, in order.
pub struct Choice {
    request: Request,
    /// Each face, and its font once that has been needed.
    candidates: Vec<(usize, OnceCell<Option<Rc<Font>>>)>,
    /// The fonts that the style would rather have, in words.
    replaced: Rc<[String]>,
}

impl<'a> Book<'a> {
    /// `read` gives the file at a URL.
    pub fn new(
        settings: &'a Settings<'a>,
        rules: &[Vec<Declaration>],
        read: &'a dyn Fn(&str) -> Option<Vec<u8>>,
        budget: &'a Budget,
        log: &'a Log<'a>,
    ) -> Result<Self, Error> {
        let mut faces = Vec::new();
        for (index, family) in built_in::FAMILIES.into_iter().enumerate() {
            for (weight, is_italic) in
                [(400.0, false), (700.0, false), (400.0, true), (700.0, true)]
            {
                faces.push(Face::new(family, weight, is_italic, Origin::BuiltIn(index)));
            }
        }
        for file in settings.font_files {
            let before = faces.len();
            let in_file = FontFile::unpack(file.clone()).into_iter().flat_map(FontFile::faces);
            faces.extend(in_file.map(|(file, font)| Face::supplied(file, &font)));
            if faces.len() == before {
                let message =
                    "a file given as a font holds none; use TrueType, OpenType, WOFF or WOFF2";
                return Err(Error::new(jigsvg_input::ErrorKind::UnsupportedFormat, message));
            }
        }
        for (_, family) in settings.font_aliases {
            let name = family.to_lowercase();
            let is_installed = faces.iter().any(|face| face.families.contains(&name));
            if !is_installed && built_in::stand_in(&name, settings.fonts).is_none() {
                return Err(Error::invalid(format!(
                    "no font has the family {family:?}, which an alias names; supply it, or name a built-in one"
                )));
            }
        }
        faces.extend(rules.iter().filter_map(|rule| Face::of_rule(rule)));

        let mut by_family = HashMap::<_, Vec<usize>>::new();
        for (index, face) in faces.iter().enumerate() {
            for family in &face.families {
                let members = by_family.entry(family.clone()).or_default();
                // A rule hides an installed family of its name, and a supplied file a built-in one.
                let kind = |face: &Face| std::mem::discriminant(&face.origin);
                if members.last().is_some_and(|&last| kind(&faces[last]) != kind(face)) {
                    members.clear();
                }
                members.push(index);
            }
        }
        let (files, choices, runs) = Default::default();
        Ok(Self { budget, log, settings, read, faces, by_family, files, choices, runs })
    }

    /// The files in use, by their numbers.
    pub fn files(&self) -> Vec<FontFile> {
        self.files.borrow().clone()
    }

    /// The replaced fonts of the text that has been shaped, if any has.
    pub fn substitutes(&self) -> Option<Substitutes> {
        self.runs.borrow().substitutes()
    }

    /// The pixels in the unit `ch`.
    pub fn zero_width(&self, style: &Style) -> f64 {
        self.primary(style).zero_width(self.settings.fits_pixels.then_some(1.0), self.budget)
    }

    /// The first font of a style that can be loaded, which gives its lines their metrics.
    pub fn primary(&self, style: &Style) -> Rc<Font> {
        self.primary_of(&self.choose(style, style.font_size()))
    }

    fn primary_of(&self, choice: &Choice) -> Rc<Font> {
        let mut for_spaces = (0..choice.candidates.len())
            .filter(|&index| self.faces[choice.candidates[index].0].is_for(' '));
        for_spaces
            .find_map(|index| self.font(choice, index))
            .expect("every choice ends in the built-in fonts")
    }

    fn choose(&self, style: &Style, size: f64) -> Rc<Choice> {
        use Property::*;
        let key = format!(
            "{size}{:?}",
            [FontFamily, FontWeight, FontStyle, FontStretch, FontVariationSettings, FontSynthesis]
                .map(|one| style.get(one))
        );
        self.budget.spend(key.len() as u64 * steps::BYTE).ok();
        if let Some(choice) = self.choices.borrow().get(&key) {
            return choice.clone();
        }
        let synthesizes = |what| style.get(FontSynthesis).items().contains(&Value::Word(what));
        let request = Request {
            size,
            weight: style.number(FontWeight),
            width: style.number(FontStretch),
            is_italic: style.word(FontStyle) != "normal",
            variations: shape::settings(style.get(FontVariationSettings))
                .map(|(tag, value)| (tag, value as f32))
                .collect(),
            may_thicken: synthesizes("weight"),
            may_slant: synthesizes("style"),
        };
        let named = style
            .get(FontFamily)
            .items()
            .iter()
            .filter_map(|item| if let Value::Text(name) = item { Some(&**name) } else { None });
        let supplied = self.faces.iter().filter(|face| matches!(face.origin, Origin::Supplied(_)));
        let is_standby =
            |family: &&str| self.settings.fonts == Fonts::Web || family.starts_with("dejavu");
        let replaced = self.replaced(named.clone(), &request);
        let families = named
            .chain(["serif"])
            .chain(supplied.filter_map(|face| face.families.first().map(String::as_str)));
        let mut faces: Vec<_> =
            families.flat_map(|family| self.best_of(self.family(family), &request)).collect();
        let (first, last): (Vec<_>, Vec<_>) = (0..built_in::FAMILIES.len())
            .partition(|&index| is_standby(&built_in::FAMILIES[index]));
        for index in first.into_iter().chain(last) {
            let members: Vec<_> = (4 * index..4 * index + 4).collect();
            // The regular face has characters that the others lack.
            faces.extend(self.best_of(&members, &request).into_iter().chain([members[0]]));
        }
        let choice = Rc::new(Choice {
            request,
            candidates: faces.into_iter().map(|face| (face, OnceCell::new())).collect(),
            replaced,
        });
        self.choices.borrow_mut().insert(key, choice.clone());
        choice
    }

    /// The family that an alias replaces `name` with, or else `name`.
    fn unaliased(&self, name: &str) -> String {
        let alias =
            self.settings.font_aliases.iter().rfind(|(from, _)| from.to_lowercase() == name);
        alias.map_or(name, |(_, to)| to).to_lowercase()
    }

    /// The faces that a family's name stands for.
    fn family(&self, name: &str) -> &[usize] {
        let name = self.unaliased(name);
        let stand_in = || self.by_family.get(built_in::stand_in(&name, self.settings.fonts)?);
        self.by_family.get(&name).or_else(stand_in).map_or(&[], Vec::as_slice)
    }

    /// The faces that match best, the last declared first. Several do if each is for some characters.
    fn best_of(&self, members: &[usize], request: &Request) -> Vec<usize> {
        // Past the limit, one face is as good as any: the error is on its way.
        let is_in_budget = self.budget.spend(members.len() as u64 * steps::TOKEN).is_ok();
        let members = if is_in_budget { members } else { &members[..members.len().min(1)] };
        let distance = |&face: &usize| {
            self.faces[face].distance(request.width, request.is_italic, request.weight)
        };
        let best = members.iter().map(distance).min();
        members.iter().rev().filter(|face| Some(distance(face)) == best).copied().collect()
    }

    fn font(&self, choice: &Choice, index: usize) -> Option<Rc<Font>> {
        let (face, font) = &choice.candidates[index];
        font.get_or_init(|| self.instance(&self.faces[*face], &choice.request).map(Rc::new)).clone()
    }

    fn instance(&self, face: &Face, request: &Request) -> Option<Font> {
        let (file, tables) = face.loaded.get_or_init(|| self.load(face)).as_ref()?;
        let weight = request.weight.max(*face.weights.start()).min(*face.weights.end());
        // A rule that states no weight leaves a variable font its whole range.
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
        let is_italic = face.is_italic || own.style != Posture::Normal || varies(b"ital");
        Some(Font {
            file: *file,
            size: request.size,
            is_thickened: request.may_thicken && request.weight >= 600.0 && !is_bold,
            is_slanted: request.may_slant && request.is_italic && !is_italic,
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
            Origin::BuiltIn(family) => {
                built_in::file(*family, *face.weights.start() > 400.0, face.is_italic)
            }
            Origin::Supplied(file) => Some(file.clone()),
            Origin::Rule(descriptors) => self.file_of_rule(descriptors),
        }
    }

    /// The first of a rule's files that loads. One on the network is passed over, as it is offline.
    fn file_of_rule(&self, descriptors: &[Declaration]) -> Option<FontFile> {
        let mut failed = None;
        for (location, source) in face::locations(descriptors) {
            let file = match location {
                Location::Installed(name) => self.installed(&name).and_then(|face| self.file(face)),
                Location::Url(url) if face::is_on_network(url) => None,
                Location::Url(url) => {
                    failed.get_or_insert((url, source));
                    (self.read)(url)
                        .and_then(FontFile::unpack)
                        .filter(|file| file.parse().is_some())
                }
            };
            if let Some(file) = file {
                self.budget.spend((*file.bytes).as_ref().len() as u64 * steps::BYTE).ok()?;
                face::report(descriptors, self.log);
                return Some(file);
            }
        }
        let (url, source) = failed?;
        self.log.add(Kind::Font, &format!("the font at {url}"), source);
        None
    }

    /// The face that `local(name)` means.
    fn installed(&self, name: &str) -> Option<&Face> {
        let family = built_in::stand_in(name, self.settings.fonts).unwrap_or(name);
        let is_regular =
            |face: &&Face| matches!(face.origin, Origin::BuiltIn(_)) && face.families[0] == family;
        self.faces
            .iter()
            .find(|face| face.names.iter().any(|own| own == name))
            .or_else(|| self.faces.iter().find(is_regular))
    }
}
