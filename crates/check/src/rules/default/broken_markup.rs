//! The default rule `broken`: geometry must consist of numbers, and references must have targets.
//!
//! For example, a missing value puts `NaN` into a line's path. A browser stops drawing the line at
//! that point, and gives the reader no sign that data is missing.

use std::collections::{HashMap, HashSet};

use jigsvg_render::Selector;
use jigsvg_render::scene::{Defect, DefectKind, Instance};

use crate::rules::prelude::*;

pub fn find(measurer: &Measurer<'_>, selector: Option<&Selector>) -> Result<Vec<Fault>, Error> {
    let (index, scene) = (measurer.index, &measurer.index.scene);
    if scene.defects().is_empty() {
        return Ok(Vec::new());
    }
    let chosen = selector
        .map(|selector| scene.matching(selector).map(HashSet::<_>::from_iter))
        .transpose()?;
    let instances: HashMap<_, _> =
        scene.instances().iter().rev().map(|one| (one.element, one)).collect();
    let mut seen = HashSet::new();
    let defects: Vec<_> = scene.defects().iter().filter(|defect| seen.insert(*defect)).collect();
    find_in(&defects, |&Defect { element, attribute, kind }| {
        let source = scene.source(*element);
        let undrawn = Instance { element: *element, copied_by: None, parts: Vec::new() };
        let item = index.item(instances.get(element).map_or(undrawn, |&one| one.clone()));
        let is_chosen = chosen
            .as_ref()
            .is_none_or(|chosen| source.ancestors().any(|one| chosen.contains(&one.id())));
        // A broken shape may draw nothing because it is broken, but an empty container loses
        // nothing.
        let is_container =
            matches!(source.tag_name().name(), "a" | "foreignObject" | "g" | "switch" | "text");
        let has_words = || crate::labels::text_of(scene, source).is_some();
        if !is_chosen || is_container && item.leaves.is_empty() && !has_words() {
            return Ok(None);
        }
        let problem = match kind {
            DefectKind::NotANumber(word) => {
                format!("has {word} in its {attribute}, so it is misplaced or not fully drawn")
            }
            DefectKind::Negative => format!("has a negative {attribute}, so it is not drawn"),
            DefectKind::MissingTarget(link) => {
                format!("refers to {link} in its {attribute}, but no element has that id")
            }
        };
        let fault = Fault::new(Check::Broken, &item, None, move |_, _| problem.clone());
        Ok(Some(Fault { attribute: Some(attribute.clone()), ..fault }))
    })
}
