//! Running a request, and the response that it gives.

use std::fmt::Display;
use std::mem;

use schemars::JsonSchema;
use serde::Serialize;

use super::context::{Context, Spelling};
use crate::{Error, FileWarning, Limits, Result};

/// A request for one of jigsvg's commands.
pub trait Operation: Sync {
    /// The command's result, which `--json` prints.
    type Result: Serialize + JsonSchema + Send;

    /// The fields that are arguments of the function in Node and Python, in order. The rest are options.
    #[doc(hidden)]
    const ARGUMENTS: &[&str];

    #[doc(hidden)]
    fn perform(&self, context: &Context<'_>) -> Result<Self::Result>;

    /// Runs the request within `limits`.
    ///
    /// # Errors
    ///
    /// If the request is invalid, or a file cannot be read, drawn or written. A finding or a
    /// difference is a result, and not an error.
    fn run(&self, limits: &Limits) -> Result<Response<Self::Result>> {
        let context = Context::new(*limits, Spelling::SnakeCase, &());
        context.run(|| self.perform(&context)).map(|result| context.respond(result))
    }
}

/// Receives a result of a [`Batch`], or the error of one of its files.
pub type Emit<'a, T> = &'a mut (dyn FnMut(Result<T>) -> Result<()> + Send);

/// A command that may give several results, each of which is printed as soon as it is ready.
pub trait Batch: Sync {
    type Item: Serialize + Summary;

    fn perform_each(&self, context: &Context<'_>, emit: Emit<'_, Self::Item>) -> Result<()>;
}

impl<T: Operation<Result: Summary>> Batch for T {
    type Item = T::Result;

    fn perform_each(&self, context: &Context<'_>, emit: Emit<'_, Self::Item>) -> Result<()> {
        emit(Ok(self.perform(context)?))
    }
}

/// An operation's result, with its warnings and notes.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "{T}", description = "")]
#[non_exhaustive]
pub struct Response<T> {
    /// The result.
    #[serde(flatten)]
    pub result: T,
    /// The warnings and notes.
    #[serde(flatten)]
    pub remarks: Remarks,
    /// The content of the request's [`Output::Memory`](super::Output::Memory), if it has one.
    #[serde(skip)]
    pub file: Option<Vec<u8>>,
}

/// The warnings and notes that come with every result.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Remarks {
    /// Warnings about everything that may be wrong in the output.
    pub warnings: Vec<FileWarning>,
    /// The choices that were made for the user, such as a changed number of pieces.
    pub notes: Vec<String>,
}

impl Context<'_> {
    /// Builds a response from `result` and from the warnings, notes and in-memory file collected
    /// since the previous response.
    pub(crate) fn respond<T>(&self, result: T) -> Response<T> {
        let mut state = self.state();
        let warnings = mem::take(&mut state.warnings).into_iter().collect();
        let remarks = Remarks { warnings, notes: mem::take(&mut state.notes) };
        Response { result, remarks, file: state.file.take() }
    }
}

/// The text that the command line prints for a result, and the facts that determine the exit
/// status.
pub trait Summary {
    /// Returns the result as lines of human-readable text, for standard output.
    fn lines(&self) -> Vec<String> {
        Vec::new()
    }

    /// A line about the work that was done, for standard error.
    fn status(&self) -> Option<String> {
        None
    }

    /// Whether the result is a finding or a difference, which gives the exit status 1.
    fn is_finding(&self) -> bool {
        false
    }

    /// The errors of files that were skipped, which give the exit status 2.
    fn errors(&self) -> Vec<&Error> {
        Vec::new()
    }
}

/// Returns the first `most` of `lines`, and then a line that counts any others.
pub fn first_few(lines: impl IntoIterator<Item: Display>, most: usize) -> Vec<String> {
    let mut rest = lines.into_iter();
    let mut shown: Vec<_> = rest.by_ref().take(most).map(|line| line.to_string()).collect();
    let others = rest.count();
    shown.extend((others > 0).then(|| format!("and {others} more; --json lists them all")));
    shown
}
