//! [`Fault`], a rule violation whose elements have not yet been measured for its message.

use jigsvg_render::{Error, Selector};
use rayon::prelude::*;

use crate::check::Check;
use crate::drawn_element::{DrawnElement, ElementKey};
use crate::element::Element;

/// A callback that describes a fault, given the failed element and any second element. The result
/// is appended to the failed element's name to form the message.
type Describe = Box<dyn Fn(&Element, Option<&Element>) -> String + Send + Sync>;

/// A rule violation: the element that failed a check, and a callback that describes the problem.
pub struct Fault {
    pub check: Check,
    pub item: DrawnElement,
    /// The element that overlaps or covers `item`, if there is one.
    pub other: Option<DrawnElement>,
    /// The attribute that the fault is about, if an element can have several faults of one check.
    pub attribute: Option<String>,
    pub describe: Describe,
}

impl Fault {
    pub fn new(
        check: Check,
        item: &DrawnElement,
        other: Option<DrawnElement>,
        describe: impl Fn(&Element, Option<&Element>) -> String + Send + Sync + 'static,
    ) -> Self {
        Self { check, item: item.clone(), other, attribute: None, describe: Box::new(describe) }
    }

    /// Returns a value that is equal for two faults if they report the same problem, even if they
    /// come from different rules or list an overlapping pair in a different order.
    pub fn key(&self) -> (Check, [Option<ElementKey>; 2], Option<String>) {
        let other = self.other.as_ref().filter(|_| self.check == Check::Clear);
        let mut elements = [Some(self.item.key()), other.map(DrawnElement::key)];
        elements.sort_unstable();
        (self.check, elements, self.attribute.clone())
    }

    /// Returns the element that failed the check, followed by any element that overlaps or covers
    /// it.
    pub fn items(&self) -> impl Iterator<Item = &DrawnElement> {
        [&self.item].into_iter().chain(&self.other)
    }
}

/// Calls `judge` on all `items` in parallel, and returns the results that are `Some`, in the order
/// of `items`.
pub fn find_in<I: Sync, T: Send>(
    items: &[I],
    judge: impl Fn(&I) -> Result<Option<T>, Error> + Sync,
) -> Result<Vec<T>, Error> {
    items.par_iter().filter_map(|item| judge(item).transpose()).collect()
}

/// Returns the error for a check whose selector matches no drawn element. `None` stands for `*`.
pub fn nothing_drawn(selector: Option<&Selector>) -> Error {
    selector.unwrap_or(&"*".into()).undrawn()
}
