//! Results on standard output; messages and progress on standard error.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::{Error, ErrorKind, Limits, LinkedFiles, Warning};
use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::Outcome;
use crate::cli::global::Global;
use crate::cli::hosted::Exchange;

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Console {
    pub limits: Limits,
    /// The pictures that the inputs have linked to so far.
    pub linked: LinkedFiles,
    /// The files that have been read so far.
    pub(super) inputs: Mutex<Vec<PathBuf>>,
    warnings: Mutex<BTreeSet<FileWarning>>,
    /// Whether the command is one that draws.
    pub draws: AtomicBool,
    quiet: bool,
    json: bool,
    /// Whether a file has gone to standard output, which then holds nothing else.
    streamed: AtomicBool,
    bar: ProgressBar,
    /// What takes the place of the standard streams, in a call from another language.
    pub exchange: Option<Exchange>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct FileWarning {
    file: String,
    line: Option<u32>,
    kind: String,
    message: String,
}

impl Console {
    pub fn new(global: &Global) -> Self {
        let bar = ProgressBar::with_draw_target(Some(1), ProgressDrawTarget::hidden())
            .with_finish(ProgressFinish::AndClear);
        bar.set_style(
            ProgressStyle::with_template("{spinner} [{bar:20}] {wide_msg}")
                .unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        if !global.quiet && io::stderr().is_terminal() {
            let waiting = bar.downgrade();
            thread::spawn(move || {
                thread::sleep(PATIENCE);
                if let Some(bar) = waiting.upgrade() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(Duration::from_millis(100));
                }
            });
        }
        let limits = global
            .limit
            .iter()
            .fold(Limits::default(), |limits, &(limit, most)| limits.with(limit, most));
        let Global { quiet, json, .. } = *global;
        Self {
            limits,
            linked: LinkedFiles::default(),
            inputs: Mutex::default(),
            warnings: Mutex::default(),
            draws: false.into(),
            quiet,
            json,
            streamed: false.into(),
            bar,
            exchange: None,
        }
    }

    /// Says how many stages the work has.
    pub fn plan(&self, stages: usize) {
        self.bar.set_length(stages as u64 + 1);
    }

    /// Starts the next stage.
    pub fn stage(&self, name: impl Display) {
        self.bar.inc(1);
        self.bar.set_message(printable(name));
    }

    /// Ends the progress, for a command that goes on after its work.
    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }

    /// Tells the user something that is no result.
    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            self.complain(message);
        }
    }

    /// Tells the user what is drawn wrongly in `file`.
    pub fn warn(&self, file: &Path, warning: &Warning) {
        let (file, message) = (file.display().to_string(), warning.message.clone());
        self.note(format_args!("warning: {file}: {warning}"));
        self.keep(FileWarning {
            file,
            line: warning.line,
            kind: warning.kind.to_string(),
            message,
        });
    }

    /// Tells the user of a weakness in an output.
    pub fn warn_of_output(&self, output: &Path, kind: &'static str, message: String) {
        let file = output.display().to_string();
        self.note(format_args!("warning: {file}: {message}"));
        self.keep(FileWarning { file, line: None, kind: kind.to_owned(), message });
    }

    fn keep(&self, warning: FileWarning) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).insert(warning);
    }

    /// Prints a result: as JSON if that was asked for, and otherwise as lines of words.
    pub fn report(&self, lines: impl IntoIterator<Item: Display>, json: Value) -> Result<()> {
        if self.json || self.quiet {
            self.report_json(json)
        } else if self.streamed.load(Ordering::Relaxed) {
            lines.into_iter().for_each(|line| self.note(line));
            Ok(())
        } else {
            let text: String = lines.into_iter().map(|line| printable(line) + "\n").collect();
            self.print(text.as_bytes())
        }
    }

    /// Prints a result that has no words. If anything was to be drawn, it has the warnings
    /// since the last result.
    pub fn report_json(&self, mut json: Value) -> Result<()> {
        if let Some(fields) = json.as_object_mut().filter(|_| self.draws.load(Ordering::Relaxed)) {
            let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
            fields.insert("warnings".to_owned(), json!(std::mem::take(&mut *warnings)));
        }
        match &self.exchange {
            Some(exchange) => exchange.answer().results.push(json),
            None if self.json => self.print((printable_json(&json) + "\n").as_bytes())?,
            None => {}
        }
        Ok(())
    }

    /// Writes a file to standard output.
    pub fn stream(&self, file: &[u8]) -> Result<()> {
        if let Some(exchange) = &self.exchange {
            exchange.answer().output = Some(file.to_vec());
            return Ok(());
        }
        ensure!(
            !self.json && !self.streamed.swap(true, Ordering::Relaxed),
            "standard output can hold one output, or --json; name a file for the rest"
        );
        ensure!(
            !io::stdout().is_terminal() || str::from_utf8(file).is_ok(),
            "a terminal cannot show this file; redirect the output, or name a file"
        );
        self.print(file)
    }

    /// Writes to standard output. A reader that has had enough is no error.
    pub fn print(&self, bytes: &[u8]) -> Result<()> {
        match self.bar.suspend(|| io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))
        {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => other.context("cannot write to standard output"),
        }
    }

    /// Prints an error, even when quiet.
    pub fn fail(&self, error: anyhow::Error) -> Outcome {
        self.fail_with(&format!("{error:#}"), kind_of(error))
    }

    /// The same, for an error that is a message already.
    pub fn fail_with(&self, message: &str, kind: Option<ErrorKind>) -> Outcome {
        let flags = kind.and_then(remedy).map(|flags| format!(" ({flags})")).unwrap_or_default();
        match &self.exchange {
            Some(exchange) => exchange.answer().failures.push((kind, message.to_owned())),
            None => self.complain(format_args!("error: {message}{flags}")),
        }
        Outcome::Failed
    }

    fn complain(&self, message: impl Display) {
        self.bar.suspend(|| writeln!(io::stderr(), "{}", printable(message)).ok());
    }
}

/// The first `most` of `lines`, and one that counts any others.
pub fn first_few(lines: impl IntoIterator<Item: Display>, most: usize) -> Vec<String> {
    let mut rest = lines.into_iter();
    let mut shown: Vec<_> = rest.by_ref().take(most).map(|line| line.to_string()).collect();
    let others = rest.count();
    shown.extend((others > 0).then(|| format!("and {others} more; --json lists them all")));
    shown
}

/// The kind of an error that came from the library.
pub fn kind_of(error: anyhow::Error) -> Option<ErrorKind> {
    error.downcast_ref::<crate::Error>().map(crate::Error::kind)
}

/// The flags that apply an error's remedy. The library's own messages name none.
fn remedy(kind: ErrorKind) -> Option<String> {
    match kind {
        ErrorKind::Limit(limit) => Some(format!("--limit {limit}=N")),
        ErrorKind::LinkedPicture => Some("--picture FILE, --folder DIR".to_owned()),
        ErrorKind::Strict => Some("or leave out --strict".to_owned()),
        ErrorKind::OpaqueMask => Some("--mode luminance".to_owned()),
        _ => None,
    }
}

/// One line without control characters: a file's name or content must not steer the terminal.
fn printable(line: impl Display) -> String {
    line.to_string().replace(char::is_control, "\u{fffd}")
}

/// JSON allows the control characters from U+007F to U+009F in strings, and terminals obey them.
fn printable_json(json: &Value) -> String {
    let mut text = String::new();
    for character in json.to_string().chars() {
        match character.is_control() {
            true => text += &format!("\\u{:04x}", u32::from(character)),
            false => text.push(character),
        }
    }
    text
}
