//! Reading back the options that a puzzle was cut with, from the record in its metadata.

use jigsvg_document::{Document, Text};
use jigsvg_geometry::{Cells, Cut, Joinery, Shape, Tabs, letter_count};
use jigsvg_input::option::{Declared, SheetSize};
use serde_json::Value;

use crate::cutting::attempt;
use crate::material::{Remedies, check_proportions};
use crate::{Crop, Error, Framing, Options};

/// The name of each option in the record, and as a flag.
const NAMES: [(&str, &str); 17] = [
    ("pieces", "pieces"),
    ("cells", "cells"),
    ("tabs", "tabs"),
    ("tabSize", "tab-size"),
    ("jitter", "jitter"),
    ("figures", "figures"),
    ("words", "word"),
    ("keep", "keep"),
    ("shapes", "shapes"),
    ("seed", "seed"),
    ("rotation", "rotation"),
    ("snap", "snap"),
    ("layout", "layout"),
    ("board", "board"),
    ("size", "size"),
    ("kerf", "kerf"),
    ("leastNeck", "least-neck"),
];

/// The options that describe the material.
const MATERIAL: [&str; 3] = ["size", "kerf", "least-neck"];

/// What a puzzle's metadata says about how the puzzle was cut. The record has no files, so it lacks
/// the picture, the mask and the author's own figures.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// The options that the record has.
    pub options: Options,
    /// The name and text of each of those options that is not at its default, except those of the
    /// material. A file is named by a placeholder in capitals.
    pub settings: Vec<(&'static str, String)>,
    /// The first option of the material whose recorded value is invalid.
    pub damage: Option<Error>,
    placed_figures: usize,
    is_shaped: bool,
    /// The size of the picture as it was given, if it was cropped.
    uncropped: Option<(u32, u32)>,
}

impl Recipe {
    /// Reads the recipe of `document`. An option whose value is invalid keeps its default.
    pub fn of(document: &Document) -> Self {
        let record = document.record();
        let texts = |name: &str| -> Vec<String> {
            let text =
                |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            match &record[name] {
                Value::Null => Vec::new(),
                Value::Array(values) => values.iter().map(text).collect(),
                value => vec![text(value)],
            }
        };
        let (mut options, mut settings, mut damage) = (Options::default(), Vec::new(), None);
        for (name, text) in NAMES
            .into_iter()
            .flat_map(|(key, name)| texts(key).into_iter().map(move |text| (name, text)))
        {
            let mut alone = Options::default();
            match alone
                .set(name, &text)
                .and_then(|()| alone.check_ranges())
                .and_then(|()| options.set(name, &text))
            {
                Err(error) if MATERIAL.contains(&name) => damage = damage.or(Some(error.into())),
                Ok(()) if !MATERIAL.contains(&name) && alone != Options::default() => {
                    settings.push((
                        if name == "pieces" && text.contains('x') { "grid" } else { name },
                        text,
                    ));
                }
                _ => {}
            }
        }
        if options.shapes.is_some() {
            settings.retain(|(name, _)| *name != "pieces");
        }
        let Text { title, description, message, credit, lang, .. } = document.text.clone();
        let words = ["title", "description", "message", "credit", "lang"].into_iter();
        let words = words.zip([title, description, message, credit, lang]);
        settings.extend(words.filter_map(|(name, text)| Some((name, text?))));
        if let Some([x, y, width, height, ..]) = document.crop() {
            let area = format!("{x},{y},{width},{height}");
            options.crop = area.parse::<Crop>().ok();
            settings.push(("crop", area));
        }
        let (width, height) = document.game().cut().size();
        if width.max(height) > options.max_size {
            options.max_size = width.max(height);
            settings.push(("max-size", options.max_size.to_string()));
        }
        let (positions, is_shaped) = (texts("placedFigures"), record["mask"] == true);
        settings.extend(positions.iter().map(|position| ("figure", format!("FIGURE@{position}"))));
        settings.extend(is_shaped.then(|| ("mask", "MASK".to_owned())));
        let uncropped = document.crop().map(|[.., width, height]| (width, height));
        Self { options, settings, damage, placed_figures: positions.len(), is_shaped, uncropped }
    }

    /// Returns the recipe of a cut that is made without a picture.
    pub fn of_blank(options: &Options) -> Self {
        let placed_figures = options.placed_figures.len() + options.own_figures.len();
        Self {
            options: options.clone(),
            settings: Vec::new(),
            damage: None,
            placed_figures,
            is_shaped: false,
            uncropped: None,
        }
    }

    /// Replaces the size, the kerf and the least neck by any that `given` has. Fails if one is out
    /// of range, or if the size does not suit a picture of `pixels`.
    pub fn override_material(&mut self, given: &Options, pixels: (u32, u32)) -> Result<(), Error> {
        let own = &mut self.options;
        (own.size, own.kerf) = (given.size.or(own.size), given.kerf.or(own.kerf));
        own.least_neck = given.least_neck.or(own.least_neck);
        own.check()?;
        own.size.map_or(Ok(()), |size| check_proportions(&size, pixels))
    }

    /// Returns how the pieces are meant to hold together.
    pub fn joinery(&self) -> Joinery {
        let Options { tabs, cells, figures, words, shapes, .. } = &self.options;
        let letters: usize = words.iter().map(|word| letter_count(&word.text)).sum();
        Joinery {
            tabs: if shapes.is_some() { Tabs::None } else { *tabs },
            figures: figures + (self.placed_figures + letters) as u32,
            has_colour_lines: *cells == Cells::Picture,
        }
    }

    /// Returns whether the record alone determines the cut, so that [`Self::holding_options`] is
    /// sure.
    pub fn is_complete(&self) -> bool {
        let Options { cells, kept_areas, .. } = &self.options;
        !self.is_shaped
            && *cells != Cells::Picture
            && kept_areas.is_empty()
            && self.joinery().figures == 0
    }

    /// Returns the options with which the picture of `cut` could be cut again so that it holds: at
    /// `size`, or else at the smallest larger size. Returns `None` if no size works.
    pub fn holding_options(&self, cut: &Cut, size: &SheetSize) -> Option<Options> {
        let (pixels, mut options) = (cut.size(), self.options.clone().size(*size));
        let shape = (self.is_shaped && options.shapes.is_none()).then(|| Shape::of_cut(cut));
        let framing =
            self.uncropped.and_then(|(width, height)| Framing::new(width, height, &options).ok());
        let mut framing = framing.unwrap_or(Framing::whole(pixels));
        framing.size = pixels;
        let holds = |options: &Options| match (&options.shapes, &options.size) {
            // Shapes give the same cut at any size.
            (Some(_), Some(size)) => {
                cut.prove(&options.material(size, pixels), self.joinery()).flaws.is_empty()
            }
            // Any other error comes from what the record lacks, and says nothing about the size.
            _ => !framing.steering(options).is_ok_and(|steering| {
                attempt(pixels, shape.as_ref(), options, steering)
                    .is_err_and(|refusal| refusal.is_too_weak())
            }),
        };
        if !holds(&options) {
            let remedies = Remedies { options: &options, pixels, holds: &holds };
            // A map's thinnest part would need a size of metres, so a thinner neck is of more use.
            match options.shapes.as_ref().and_then(|_| remedies.widest_neck(size)) {
                Some(neck) => options.least_neck = Some(neck),
                None => options.size = Some(remedies.smallest_size(size)?),
            }
        }
        Some(options)
    }
}
