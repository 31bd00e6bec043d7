//! Printing responses and errors. Results go to standard output, and the rest to standard error.

use std::io::{self, IsTerminal, Write};

use serde::Serialize;

use super::printable::{printable, printable_json};
use super::progress::StatusLine;
use crate::operation::{Batch, Context, Response, Summary};
use crate::{Error, ErrorKind, Result};

/// A command's exit status. Where there are several results, the highest status wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    Finding = 1,
    Failed = 2,
}

pub struct Console {
    pub progress: StatusLine,
    quiet: bool,
    json: bool,
}

impl Console {
    pub fn new(quiet: bool, json: bool) -> Self {
        Self { progress: StatusLine::new(quiet), quiet, json }
    }

    /// Runs a command, and prints each of its results as it comes.
    pub fn run<T: Batch>(&self, request: &T, context: &Context<'_>) -> Status {
        let mut status = Status::Done;
        let mut emit = |result: Result<T::Item>| {
            status = status.max(match result {
                Ok(result) => self.print_response(&context.respond(result))?,
                Err(error) => self.fail_after_remarks(&error, context),
            });
            Ok(())
        };
        // A batch may write its report after its last result.
        let finish = |()| self.print_remarks_and_file(&context.respond(()));
        match context.run(|| request.perform_each(context, &mut emit)).and_then(finish) {
            Ok(()) => status,
            Err(error) => self.fail_after_remarks(&error, context),
        }
    }

    pub fn print_text(&self, text: Result<Vec<u8>>) -> Status {
        text.and_then(|text| self.print(&text))
            .map_or_else(|error| self.fail(&error), |()| Status::Done)
    }

    fn print_response(&self, response: &Response<impl Serialize + Summary>) -> Result<Status> {
        let result = &response.result;
        self.print_remarks_and_file(response)?;
        let failures = result.errors().into_iter().map(|error| self.fail(error));
        let status = failures
            .fold(if result.is_finding() { Status::Finding } else { Status::Done }, Status::max);
        result.status().into_iter().for_each(|line| self.progress.tell(line));
        if self.json {
            let json =
                serde_json::to_string(response).map_err(|error| Error::write(error.into()))?;
            self.print((printable_json(&json) + "\n").as_bytes())?;
        } else if response.file.is_some() {
            // Standard output holds the file, and nothing else.
            result.lines().into_iter().for_each(|line| self.progress.tell(line));
        } else if !self.quiet {
            self.print(
                String::from_iter(result.lines().iter().map(|line| printable(line) + "\n"))
                    .as_bytes(),
            )?;
        }
        Ok(status)
    }

    fn print_remarks_and_file<T>(
        &self,
        Response { remarks, file, .. }: &Response<T>,
    ) -> Result<()> {
        remarks.notes.iter().for_each(|note| self.progress.tell(format_args!("note: {note}")));
        remarks.warnings.iter().for_each(|one| self.progress.tell(format_args!("warning: {one}")));
        match file {
            None => Ok(()),
            Some(_) if self.json => Err(Error::invalid(
                "standard output can hold one output, or --json; name a file for the rest",
            )),
            Some(file) if io::stdout().is_terminal() && str::from_utf8(file).is_err() => {
                Err(Error::invalid(
                    "a terminal cannot show this file; redirect the output, or name a file",
                ))
            }
            Some(file) => self.print(file),
        }
    }

    /// Writes to standard output. A broken pipe is ignored, since it only means that the receiving
    /// program has stopped reading.
    fn print(&self, bytes: &[u8]) -> Result<()> {
        match self
            .progress
            .suspend(|| io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))
        {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::new(
                ErrorKind::Write,
                format!("cannot write to standard output: {error}"),
            )),
            _ => Ok(()),
        }
    }

    /// Prints the warnings so far, which may explain the error, and then the error.
    fn fail_after_remarks(&self, error: &Error, context: &Context<'_>) -> Status {
        self.print_remarks_and_file(&Response { file: None, ..context.respond(()) }).ok();
        self.fail(error)
    }

    fn fail(&self, error: &Error) -> Status {
        let flags = remedy(error).map(|flags| format!(" ({flags})")).unwrap_or_default();
        self.progress.complain(format_args!("error: {error}{flags}"));
        Status::Failed
    }
}

/// Returns the command-line flags to suggest for `error`, if any. They are added here
/// because the library's error messages do not mention flags.
fn remedy(error: &Error) -> Option<String> {
    let suggested: Vec<_> =
        error.suggestions().iter().map(|(name, value)| format!("--{name} {value}")).collect();
    match error.kind() {
        _ if !suggested.is_empty() => Some(suggested.join(" or ")),
        ErrorKind::Limit(limit) => Some(format!("--limit {limit}=N")),
        ErrorKind::LinkedPicture => Some("--picture FILE, --folder DIR".to_owned()),
        ErrorKind::Strict => Some("or leave out --strict".to_owned()),
        ErrorKind::OpaqueMask => Some("--mode luminance".to_owned()),
        _ => None,
    }
}
