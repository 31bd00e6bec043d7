//! The fonts that text asks for and is not drawn in.
//!
//! A reader's browser may have Georgia, or may download a web font. Two SVGs that ask for different
//! fonts therefore differ, even when both are drawn in the same built-in one.

use std::collections::BTreeSet;
use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_64;

use super::face::{self, Face, Location, Origin};
use super::{Book, Request};
use crate::css::lists;

const GENERIC_FAMILIES: &str = "cursive fantasy monospace sans-serif serif system-ui";

/// The fonts that a document's text asks for and that built-in fonts replace.
#[derive(Clone, Debug)]
pub struct Substitutes {
    /// A few words for each, such as `the font family "georgia"`.
    pub names: BTreeSet<String>,
    /// A hash of which text asks for which. It does not depend on the words of the text.
    pub digest: u64,
}

/// The replaced fonts of each run of text, in the order of drawing.
#[derive(Default)]
pub struct Runs(Vec<(u64, Rc<[String]>)>);

impl Runs {
    /// Adds a run of the `element`-th element that is drawn.
    pub fn add(&mut self, element: u64, replaced: &Rc<[String]>) {
        let run = (element, replaced.clone());
        if self.0.last() != Some(&run) {
            self.0.push(run);
        }
    }

    /// Returns `None` if there is no text.
    pub fn substitutes(&self) -> Option<Substitutes> {
        let first = &self.0.first()?.1;
        let mut lists: Vec<_> = self.0.iter().map(|(_, replaced)| replaced).collect();
        // Where all the text asks for the same fonts, adding a label changes no font.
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

impl Book<'_> {
    /// Names the fonts in a `font-family` list that come before the first one that jigsvg has.
    pub(super) fn replaced<'a>(
        &self,
        families: impl Iterator<Item = &'a str>,
        request: &Request,
    ) -> Rc<[String]> {
        let mut replaced = Vec::new();
        for name in families.map(|name| self.unaliased(name)) {
            let Some(members) = self.by_family.get(&name) else {
                // Every list ends in `serif`, whether or not it says so.
                replaced.extend((name != "serif").then(|| format!("the font family {name:?}")));
                if lists(GENERIC_FAMILIES, &name) {
                    break;
                }
                continue;
            };
            let faces = self.best_of(members, request);
            let remote: Vec<_> = faces.iter().map(|&face| self.remote(&self.faces[face])).collect();
            let has_file = remote.iter().any(Option::is_none);
            replaced.extend(remote.into_iter().flatten().flatten());
            if has_file {
                break;
            }
        }
        // The built-in fonts have only these weights and this width, so no pixel shows another.
        let Request { weight, width, .. } = *request;
        for name in &mut replaced {
            name.extend(
                (weight != 400.0 && weight != 700.0).then(|| format!(" at weight {weight}")),
            );
            name.extend((width != 100.0).then(|| format!(" at width {width}%")));
        }
        replaced.into()
    }

    /// The locations of an `@font-face` rule's font, unless one of them is a file that jigsvg reads.
    fn remote(&self, face: &Face) -> Option<Vec<String>> {
        let Origin::Rule(descriptors) = &face.origin else { return None };
        let describe = |(location, _)| match location {
            Location::Url(url) => face::is_on_network(url).then(|| format!("the font at {url}")),
            Location::Installed(name) => {
                self.installed(&name).is_none().then(|| format!("the installed font {name:?}"))
            }
        };
        face::locations(descriptors).into_iter().map(describe).collect()
    }
}
