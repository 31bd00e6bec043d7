//! The state of one run of an operation: its limits, its remarks, and the files that it has read.

mod reading;
mod writing;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};

use heck::{ToKebabCase, ToLowerCamelCase, ToSnakeCase};

pub use self::writing::check_not_among;
use super::input::Input;
use super::threads;
use crate::{Error, FileWarning, Limits, LinkedFiles, Result};

/// How the caller's language writes the names of options.
#[derive(Clone, Copy, Debug)]
pub enum Spelling {
    /// `--max-size`
    Flag,
    /// `maxSize`
    CamelCase,
    /// `max_size`
    SnakeCase,
}

impl Spelling {
    /// Converts the option name `name`, given in any case style, to this spelling.
    pub fn of(self, name: &str) -> String {
        match self {
            Self::Flag => format!("--{}", name.to_kebab_case()),
            Self::CamelCase => name.to_lower_camel_case(),
            Self::SnakeCase => name.to_snake_case(),
        }
    }
}

/// Receives the progress of a long operation. By default it is ignored.
pub trait Progress: Sync {
    /// Announces how many stages the work has.
    fn plan(&self, _stages: usize) {}

    /// Reports that the next stage of the operation has started, with that stage's name.
    fn stage(&self, _name: &dyn Display) {}

    /// Ends the progress display, and shows a closing status line, such as a summary of several
    /// files.
    fn conclude(&self, _line: &dyn Display) {}
}

impl Progress for () {}

/// The state of one run of an operation.
pub struct Context<'a> {
    pub(crate) limits: Limits,
    pub(crate) progress: &'a dyn Progress,
    spelling: Spelling,
    /// The files that the inputs link to.
    pub(super) linked: LinkedFiles,
    state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    pub warnings: BTreeSet<FileWarning>,
    pub notes: Vec<String>,
    /// The content of an [`Output::Memory`](super::Output::Memory).
    pub file: Option<Vec<u8>>,
    /// The inputs that no output may replace.
    protected: Vec<Input>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(limits: Limits, spelling: Spelling, progress: &'a dyn Progress) -> Self {
        Self { limits, progress, spelling, linked: LinkedFiles::default(), state: Mutex::default() }
    }

    /// Runs `work` in a thread pool whose stacks are large enough for the nesting depth limit. A
    /// panic in `work` is returned as an error.
    pub(crate) fn run<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        threads::run(&self.limits, work)
    }

    /// Returns the option name `name` as the caller spells it, such as `--max-size` or `maxSize`,
    /// for use in a message.
    pub(super) fn option(&self, name: &str) -> String {
        self.spelling.of(name)
    }

    /// Fails if the option `name` is given without the option `needed`.
    pub(super) fn require(
        &self,
        (name, is_given): (&str, bool),
        (needed, has_needed): (&str, bool),
    ) -> Result<()> {
        let (name, needed) = (self.option(name), self.option(needed));
        ensure(!is_given || has_needed, || {
            format!("{name} needs {needed}; give that too, or leave out {name}")
        })
    }

    /// Fails if both options are given.
    pub(super) fn exclude(&self, (a, has_a): (&str, bool), (b, has_b): (&str, bool)) -> Result<()> {
        let (a, b) = (self.option(a), self.option(b));
        ensure(!(has_a && has_b), || format!("{a} cannot be used with {b}; leave one out"))
    }

    pub(super) fn stage(&self, name: impl Display) {
        self.progress.stage(&name);
    }

    /// Tells the user of a choice that the operation has made for them.
    pub(super) fn note(&self, note: impl Display) {
        self.state().notes.push(note.to_string());
    }

    pub(super) fn warn(&self, warning: FileWarning) {
        self.state().warnings.insert(warning);
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Returns an error of the kind `InvalidValue`, with this message, unless `holds`.
pub fn ensure<M: Display>(holds: bool, message: impl FnOnce() -> M) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(message())) }
}
