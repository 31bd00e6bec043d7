use std::collections::{BTreeMap, BTreeSet};

use jigsvg_style::Substitutes;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::Limits;
use crate::file::frames;
use crate::file::tiff::pages;

/// A map from a short description of each undrawn item to a hash of the item's details.
type Digests = BTreeMap<String, u64>;

/// A record of the content that a file has but its rendering does not show: characters with no
/// glyph, anything that causes a [`Warning`](crate::Warning), later frames and pages, scripts, and
/// fonts that built-in fonts replace.
///
/// Two files with matching pixels are the same only if these records match too.
///
/// ```
/// use jigsvg_render::{OpenOptions, Svg};
///
/// let svg = |text| format!(r#"<svg xmlns="http://www.w3.org/2000/svg"><text y="20">{text}</text></svg>"#);
/// let spring = Svg::parse(svg("春"), &OpenOptions::default())?;
/// let summer = Svg::parse(svg("夏"), &OpenOptions::default())?;
/// assert_eq!(spring.render(1.0)?, summer.render(1.0)?);
/// assert_eq!(spring.undrawn().differences(summer.undrawn()), ["the text \"夏\"", "the text \"春\""]);
/// # Ok::<(), jigsvg_render::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Undrawn {
    parts: Digests,
    /// The hashes of an SVG's scripts. `None` for a raster picture, so that comparing a raster
    /// picture with an SVG ignores scripts.
    scripts: Option<Digests>,
    /// The fonts that the SVG asks for but that were replaced by built-in fonts. `None` for a file
    /// with no text, so that any comparison with such a file ignores fonts.
    fonts: Option<ReplacedFonts>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct ReplacedFonts {
    names: BTreeSet<String>,
    digest: u64,
}

impl Undrawn {
    /// Returns the undrawn content of a raster `file`: its later frames or pages. The result is
    /// empty for any other file.
    pub(super) fn of_picture(file: &[u8], limits: &Limits) -> Self {
        let later = [
            ("a later frame", frames::digest(file, limits)),
            ("a later page", pages::digest(file, limits)),
        ];
        let found = later.into_iter().filter_map(|(what, digest)| Some((what.to_owned(), digest?)));
        Self { parts: found.collect(), ..Self::default() }
    }

    /// Returns a short description of each undrawn item that only one of `self` and `other` has, or
    /// that differs between them.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let mut found = differing(&self.parts, &other.parts);
        if let (Some(ours), Some(theirs)) = (&self.scripts, &other.scripts) {
            found.extend(differing(ours, theirs));
        }
        if let (Some(ours), Some(theirs)) = (&self.fonts, &other.fonts)
            && ours != theirs
        {
            match ours.names == theirs.names {
                true => found.push("the font of a text".to_owned()),
                false => found.extend(ours.names.symmetric_difference(&theirs.names).cloned()),
            }
        }
        found
    }

    /// Returns a message that says that two files differ in undrawn content, and lists the first
    /// few [`differences`](Self::differences).
    pub fn describe(differences: &[String]) -> String {
        let named = differences
            .iter()
            .take(4)
            .map(String::as_str)
            .chain((differences.len() > 4).then_some("and more"));
        let list = named.collect::<Vec<_>>().join(", ");
        format!("they differ in what is not drawn{}{list}", if list.is_empty() { "" } else { ": " })
    }

    /// Returns a hash of all the undrawn content, to store with a picture, or `None` if everything
    /// is drawn.
    pub fn digest(&self) -> Option<u64> {
        let fonts = self.fonts.iter().filter(|fonts| !fonts.names.is_empty());
        let digests: Vec<_> = self.digests().chain(fonts.map(|fonts| fonts.digest)).collect();
        let mut hash = Xxh3::new();
        digests.iter().for_each(|digest| hash.update(&digest.to_le_bytes()));
        (!digests.is_empty()).then(|| hash.digest())
    }

    /// Returns the hash of each script and of each other item that the file contains but its
    /// rendering omits. The record of font substitutions is not included.
    pub(super) fn digests(&self) -> impl Iterator<Item = u64> {
        self.parts.values().chain(self.scripts.iter().flat_map(Digests::values)).copied()
    }

    pub(super) fn add(&mut self, what: String, digest: u64) {
        mix(self.parts.entry(what).or_default(), digest);
    }

    pub(super) fn add_picture(&mut self, file: &[u8], limits: &Limits) {
        Self::of_picture(file, limits)
            .parts
            .into_iter()
            .for_each(|(what, digest)| self.add(what, digest));
    }

    /// Records an SVG's scripts. Call this even if the SVG has none, since two files' scripts are
    /// compared only if this method was called for both files.
    pub(super) fn add_scripts(&mut self, scripts: Vec<jigsvg_style::Undrawn>) {
        let all = self.scripts.get_or_insert_default();
        for script in scripts {
            mix(all.entry(script.what).or_default(), script.digest);
        }
    }

    pub(super) fn add_fonts(&mut self, Substitutes { names, digest }: Substitutes) {
        let fonts = self.fonts.get_or_insert_default();
        fonts.names.extend(names);
        mix(&mut fonts.digest, digest);
    }
}

fn mix(so_far: &mut u64, digest: u64) {
    *so_far = xxh3_64_with_seed(&digest.to_le_bytes(), *so_far);
}

/// Returns the keys, sorted, that are in only one of `a` and `b` or have different hashes in them.
fn differing(a: &Digests, b: &Digests) -> Vec<String> {
    let names: BTreeSet<_> = a.keys().chain(b.keys()).collect();
    names.into_iter().filter(|name| a.get(*name) != b.get(*name)).cloned().collect()
}
