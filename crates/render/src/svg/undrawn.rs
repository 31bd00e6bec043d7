use std::collections::{BTreeMap, BTreeSet};

use jigsvg_style::Substitutes;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::file::{frames, pages};

/// A hash of the details of each thing, by a few words that name the thing.
type Digests = BTreeMap<String, u64>;

/// What a file holds that its picture does not show: characters with no glyph, whatever gives a
/// [`Warning`](crate::Warning), other frames and pages, scripts, and fonts that built-in ones replace.
///
/// Two files whose pixels match are the same only if this matches too.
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
    /// `None` for a raster picture, which is compared with an SVG whatever its scripts.
    scripts: Option<Digests>,
    /// `None` for a file with no text, which is compared with another whatever its fonts.
    fonts: Option<ReplacedFonts>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct ReplacedFonts {
    names: BTreeSet<String>,
    digest: u64,
}

impl Undrawn {
    /// That of a raster picture's file: its later frames or pages. Any other file has nothing.
    pub(super) fn of_picture(file: &[u8]) -> Self {
        let later =
            [("a later frame", frames::digest(file)), ("a later page", pages::digest(file))];
        let found = later.into_iter().filter_map(|(what, digest)| Some((what.to_owned(), digest?)));
        Self { parts: found.collect(), ..Self::default() }
    }

    /// A few words for each thing that only one of the two has, or that they have otherwise.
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

    /// Says that two files have these [`differences`](Self::differences), naming the first few.
    pub fn describe(differences: &[String]) -> String {
        let named = differences
            .iter()
            .take(4)
            .map(String::as_str)
            .chain((differences.len() > 4).then_some("and more"));
        let list = named.collect::<Vec<_>>().join(", ");
        format!("they differ in what is not drawn{}{list}", if list.is_empty() { "" } else { ": " })
    }

    /// A hash of it all, to store beside a picture. There is none if everything is drawn.
    pub fn digest(&self) -> Option<u64> {
        let fonts = self.fonts.iter().filter(|fonts| !fonts.names.is_empty());
        let digests: Vec<_> = self.digests().chain(fonts.map(|fonts| fonts.digest)).collect();
        let mut hash = Xxh3::new();
        digests.iter().for_each(|digest| hash.update(&digest.to_le_bytes()));
        (!digests.is_empty()).then(|| hash.digest())
    }

    /// The digests of all but the fonts.
    pub(super) fn digests(&self) -> impl Iterator<Item = u64> {
        self.parts.values().chain(self.scripts.iter().flat_map(Digests::values)).copied()
    }

    pub(super) fn add(&mut self, what: String, digest: u64) {
        mix(self.parts.entry(what).or_default(), digest);
    }

    pub(super) fn add_picture(&mut self, file: &[u8]) {
        Self::of_picture(file).parts.into_iter().for_each(|(what, digest)| self.add(what, digest));
    }

    /// Adds the scripts of an SVG, which may have none.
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

/// The names whose digests differ, in order.
fn differing(a: &Digests, b: &Digests) -> Vec<String> {
    let names: BTreeSet<_> = a.keys().chain(b.keys()).collect();
    names.into_iter().filter(|name| a.get(*name) != b.get(*name)).cloned().collect()
}
