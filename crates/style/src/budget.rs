//! Counts work against the resource limits as the work is done. No clock is read, so every machine
//! accepts or refuses the same files.

use std::cell::Cell;

use jigsvg_input::{Limit, LimitError, Limits};

/// The cost of each kind of work, in steps of the work limit. A step is about a nanosecond.
pub mod steps {
    /// The cost of one query on an element, such as finding its parent, during selector matching.
    pub const SELECTOR_QUERY: u64 = 20;
    /// The cost of remembering whether a selector matches one element. The cost is more than the
    /// time that this takes, so that the limit on work also bounds the memory.
    pub const REMEMBERED_MATCH: u64 = 2000;
    /// The cost of parsing, copying or computing one token of a CSS value.
    pub const TOKEN: u64 = 150;
    /// The fixed cost of computing one element's style, excluding its selectors and values.
    pub const ELEMENT: u64 = 1000;
    /// The cost of writing or measuring one byte of an attribute.
    pub const BYTE: u64 = 40;
    /// The cost of looking up one character in one font.
    pub const GLYPH_LOOKUP: u64 = 50;
    /// The cost of shaping one character by itself and measuring its outline.
    pub const GLYPH_OUTLINE: u64 = 3000;
    /// The cost of setting up hinting for one font face at one size.
    pub const HINTER: u64 = 200_000;
    /// The cost of laying out one box in one pass of HTML layout.
    pub const BOX: u64 = 2000;
    /// The cost of placing one item of a line in one pass of HTML layout.
    pub const LINE_ITEM: u64 = 60;
}

/// Running totals of the work done and the elements processed, checked against the limits.
pub struct Budget {
    pub limits: Limits,
    steps: Cell<u64>,
    elements: Cell<u64>,
    inflated_bytes: Cell<u64>,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, steps: Cell::new(0), elements: Cell::new(0), inflated_bytes: Cell::new(0) }
    }

    /// Adds `steps` to the work done, and fails if the total exceeds the work limit. After one
    /// failure every call fails, so code that cannot return the error may stop early and leave the
    /// next caller to report it.
    pub fn spend(&self, steps: u64) -> Result<(), LimitError> {
        self.steps.set(self.steps.get().saturating_add(steps));
        self.limits.check(Limit::Work, self.steps.get())
    }

    /// Adds to the number of elements and characters processed, and fails if the total exceeds the
    /// element limit. Reused content is counted again for each use.
    pub fn count(&self, elements: u64) -> Result<(), LimitError> {
        self.elements.set(self.elements.get().saturating_add(elements));
        self.limits.check(Limit::Elements, self.elements.get())
    }

    /// Adds to the bytes that fonts inflate to, and fails if the total exceeds their limit. As with
    /// [`Budget::spend`], every call fails after one failure.
    pub fn inflate(&self, bytes: u64) -> Result<(), LimitError> {
        self.inflated_bytes.set(self.inflated_bytes.get().saturating_add(bytes));
        self.limits.check(Limit::InflatedBytes, self.inflated_bytes.get())
    }

    pub fn elements(&self) -> u64 {
        self.elements.get()
    }
}
