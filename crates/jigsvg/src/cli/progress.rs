//! The progress bar and the messages on standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::printable::printable;
use crate::operation::Progress;

/// The delay before the progress bar appears, so that quick commands show none.
const PATIENCE: Duration = Duration::from_millis(500);

/// Standard error, on which messages are printed above the progress bar.
pub struct StatusLine {
    bar: ProgressBar,
    quiet: bool,
}

impl StatusLine {
    pub fn new(quiet: bool) -> Self {
        let bar = ProgressBar::with_draw_target(Some(1), ProgressDrawTarget::hidden())
            .with_finish(ProgressFinish::AndClear);
        bar.set_style(
            ProgressStyle::with_template("{spinner} [{bar:20}] {wide_msg}")
                .unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        if !quiet && io::stderr().is_terminal() {
            let waiting = bar.downgrade();
            thread::spawn(move || {
                thread::sleep(PATIENCE);
                if let Some(bar) = waiting.upgrade() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(Duration::from_millis(100));
                }
            });
        }
        Self { bar, quiet }
    }

    /// Prints a message, unless the user has asked for quiet.
    pub fn tell(&self, message: impl Display) {
        if !self.quiet {
            self.complain(message);
        }
    }

    /// Prints a message, even if the user has asked for quiet.
    pub fn complain(&self, message: impl Display) {
        self.suspend(|| writeln!(io::stderr(), "{}", printable(message)).ok());
    }

    /// Hides the progress bar while `print` writes to the terminal.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Progress for StatusLine {
    fn plan(&self, stages: usize) {
        self.bar.set_length(stages as u64 + 1);
    }

    fn stage(&self, name: &dyn Display) {
        self.bar.inc(1);
        self.bar.set_message(printable(name));
    }

    fn conclude(&self, line: &dyn Display) {
        self.bar.finish_and_clear();
        self.tell(line);
    }
}
