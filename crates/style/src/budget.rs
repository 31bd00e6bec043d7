//! Counting work against the limits as it is done. No clock is read, so a file is accepted or
//! refused alike on every machine.

use std::cell::Cell;

use jigsvg_input::{Limit, LimitError, Limits};

/// The steps that each kind of work counts for. A step is about a nanosecond.
pub mod steps {
    /// Asking one question of an element while a selector is matched.
    pub const QUESTION: u64 = 20;
    /// Reading, copying or computing one token of a value.
    pub const TOKEN: u64 = 150;
    /// Finding one element's style, beside its selectors and values.
    pub const ELEMENT: u64 = 1000;
    /// Writing or measuring one byte of an attribute.
    pub const BYTE: u64 = 40;
    /// Looking for one character in one font.
    pub const GLYPH_LOOKUP: u64 = 50;
    /// Preparing to hint one face at one size.
    pub const HINTER: u64 = 200_000;
    /// Setting one box, or one item of a line, in one pass of HTML layout.
    pub const BOX: u64 = 2000;
    pub const LINE_ITEM: u64 = 60;
}

pub struct Budget {
    pub limits: Limits,
    steps: Cell<u64>,
    elements: Cell<u64>,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, steps: Cell::new(0), elements: Cell::new(0) }
    }

    /// Counts work. Once it has failed it always fails, so code that cannot return the error may
    /// stop early and leave it to the next caller.
    pub fn spend(&self, steps: u64) -> Result<(), LimitError> {
        self.steps.set(self.steps.get().saturating_add(steps));
        self.limits.check(Limit::Work, self.steps.get())
    }

    /// Counts elements or characters, each again wherever it is used.
    pub fn count(&self, elements: u64) -> Result<(), LimitError> {
        self.elements.set(self.elements.get().saturating_add(elements));
        self.limits.check(Limit::Elements, self.elements.get())
    }

    pub fn elements(&self) -> u64 {
        self.elements.get()
    }
}
