//! What a rule reports, before its elements are measured for the message.

use jigsvg_render::{Error, Selector};
use rayon::prelude::*;

use crate::element::Element;
use crate::item::Item;
use crate::verdict::Check;

/// Words a fault, given the element at fault and any other. The result follows the first one's name.
type Describe = Box<dyn Fn(&Element, Option<&Element>) -> String + Send + Sync>;

/// An element that breaks a rule.
pub struct Fault {
    pub check: Check,
    pub item: Item,
    /// The element that overlaps or covers `item`, if there is one.
    pub other: Option<Item>,
    pub describe: Describe,
}

impl Fault {
    pub fn new(
        check: Check,
        item: &Item,
        other: Option<Item>,
        describe: impl Fn(&Element, Option<&Element>) -> String + Send + Sync + 'static,
    ) -> Self {
        Self { check, item: item.clone(), other, describe: Box::new(describe) }
    }

    /// The element at fault, and then any other.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        [&self.item].into_iter().chain(&self.other)
    }
}

/// Applies `judge` to all `items` in parallel, and returns what it finds in their order.
pub fn find_in<T: Send>(
    items: &[Item],
    judge: impl Fn(&Item) -> Result<Option<T>, Error> + Sync,
) -> Result<Vec<T>, Error> {
    items.par_iter().filter_map(|item| judge(item).transpose()).collect()
}

/// The error for a check that would have nothing to judge.
pub fn nothing_drawn(selector: Option<&Selector>) -> Error {
    selector.unwrap_or(&"*".into()).undrawn()
}
