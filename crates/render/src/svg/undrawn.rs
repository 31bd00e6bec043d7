use std::collections::BTreeMap;

use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::file::frames;

/// What a file holds that its picture does not show: characters with no glyph, whatever gives a
/// [`Warning`](crate::Warning), and the other frames of an animation.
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Undrawn(BTreeMap<String, u64>);

impl Undrawn {
    /// That of a raster picture's file: its later frames. Any other file has nothing.
    pub(super) fn of_picture(file: &[u8]) -> Self {
        let mut undrawn = Self::default();
        frames::digest(file)
            .into_iter()
            .for_each(|digest| undrawn.add("a later frame".to_owned(), digest));
        undrawn
    }

    /// A few words for each thing that only one of the two has, or that they have otherwise.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let mut all = self.0.clone();
        all.extend(other.0.clone());
        all.into_keys().filter(|what| self.0.get(what) != other.0.get(what)).collect()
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
        let mut hash = Xxh3::new();
        self.0.values().for_each(|digest| hash.update(&digest.to_le_bytes()));
        (!self.0.is_empty()).then(|| hash.digest())
    }

    pub(super) fn add(&mut self, what: String, digest: u64) {
        let so_far = self.0.entry(what).or_default();
        *so_far = xxh3_64_with_seed(&digest.to_le_bytes(), *so_far);
    }

    pub(super) fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|(what, digest)| self.add(what.clone(), *digest));
    }
}
