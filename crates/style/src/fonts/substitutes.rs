//! Records the fonts that text requests but that are unavailable, and so are replaced by other
//! fonts.
//!
//! A reader's browser may have Georgia, or may download a web font. Two SVGs that request different
//! fonts therefore count as different, even when both are drawn in the same built-in font.

use std::collections::BTreeSet;
use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_64;

use super::face::{self, Face, FaceOrigin, FontLocation};
use super::{FontDatabase, FontRequest};
use crate::css::contains_word;

const GENERIC_FAMILIES: &str = "cursive fantasy monospace sans-serif serif system-ui";

/// The fonts that a document's text requests but that are unavailable, and that built-in fonts
/// replace.
#[derive(Clone, Debug)]
pub struct Substitutes {
    /// A short description of each replaced font, such as `the font family "georgia"`.
    pub names: BTreeSet<String>,
    /// A hash of the unavailable fonts that each run of text requests, in drawing order. The hash
    /// does not depend on the text's characters.
    pub digest: u64,
}

/// A record of the unavailable fonts that each run of text requested, in drawing order.
#[derive(Default)]
pub struct SubstitutionLog(Vec<(u64, Rc<[String]>)>);

impl SubstitutionLog {
    /// Records that a run of text requested the unavailable fonts `replaced`. `element` is the
    /// position of the run's element in drawing order.
    pub fn add(&mut self, element: u64, replaced: &Rc<[String]>) {
        let run = (element, replaced.clone());
        if self.0.last() != Some(&run) {
            self.0.push(run);
        }
    }

    /// Returns the names and the hash of all the replaced fonts, or `None` if no text was recorded.
    pub fn substitutes(&self) -> Option<Substitutes> {
        let first = &self.0.first()?.1;
        let mut lists: Vec<_> = self.0.iter().map(|(_, replaced)| replaced).collect();
        // If all text requests the same fonts, hash the list once, so that adding more text does
        // not count as a change of font.
        if lists.iter().all(|list| *list == first) {
            lists.truncate(1);
        }
        let lines: Vec<_> = lists.iter().map(|list| list.join("\0")).collect();
        Some(Substitutes {
            names: lists.iter().flat_map(|list| list.iter().cloned()).collect(),
            digest: xxh3_64(lines.join("\n").as_bytes()),
        })
    }
}

impl FontDatabase<'_> {
    /// Returns descriptions of the unavailable fonts that precede the first available font in the
    /// `font-family` list `families`.
    pub(super) fn replaced<'a>(
        &self,
        families: impl Iterator<Item = &'a str>,
        request: &FontRequest,
    ) -> Rc<[String]> {
        let mut replaced = Vec::new();
        for name in families.map(|name| self.unaliased(name)) {
            let Some(members) = self.by_family.get(&name) else {
                // `serif` is the implicit last entry of every `font-family` list, so it is not
                // recorded.
                replaced.extend((name != "serif").then(|| format!("the font family {name:?}")));
                if contains_word(GENERIC_FAMILIES, &name) {
                    break;
                }
                continue;
            };
            let faces = self.best_matches(members, request);
            let remote: Vec<_> = faces.iter().map(|&face| self.remote(&self.faces[face])).collect();
            let has_file = remote.iter().any(Option::is_none);
            replaced.extend(remote.into_iter().flatten().flatten());
            if has_file {
                break;
            }
        }
        // The built-in fonts have only weights 400 and 700 and normal width. Any other weight or
        // width would not show in the pixels, so add it to the description.
        let FontRequest { weight, width, .. } = *request;
        for name in &mut replaced {
            name.extend(
                (weight != 400.0 && weight != 700.0).then(|| format!(" at weight {weight}")),
            );
            name.extend((width != 100.0).then(|| format!(" at width {width}%")));
        }
        replaced.into()
    }

    /// Returns descriptions of the sources of an `@font-face` face if all of them are unavailable:
    /// network URLs or fonts that are not installed. Returns `None` if any source is a non-network
    /// URL or an installed font, or if `face` does not come from an `@font-face` rule.
    fn remote(&self, face: &Face) -> Option<Vec<String>> {
        let FaceOrigin::Rule(descriptors) = &face.origin else { return None };
        let describe = |(location, _)| match location {
            FontLocation::Url(url) => {
                face::is_on_network(url).then(|| format!("the font at {url}"))
            }
            FontLocation::Installed(name) => {
                self.installed(&name).is_none().then(|| format!("the installed font {name:?}"))
            }
        };
        face::locations(descriptors).into_iter().map(describe).collect()
    }
}
