//! The `jigsvg` command.

mod commands;
mod console;
mod declared;
mod drawing;
mod files;
mod global;
mod outputs;
mod paths;

use std::process::ExitCode;
use std::thread;

use clap::Parser;

use crate::commands::Command;
use crate::console::Console;

/// It takes memory in huge pages. Faulting in small ones is a quarter of the time of a large diff.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// SVG is walked recursively, so the stack grows with `--limit depth`.
const STACK_BYTES_PER_LEVEL: usize = 40 << 10;

/// Turns a picture into a jigsaw puzzle in one playable SVG file, and tests what any SVG draws.
#[derive(Parser)]
#[command(name = "jigsvg", version, propagate_version = true, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: global::Global,
}

const AFTER_HELP: &str = "Examples:
  jigsvg cut photo.jpg --pieces 500 -o puzzle.svg
  jigsvg check chart.svg --fonts web
  jigsvg diff old.svg new.svg --report changes.html

A file named - is standard input or standard output.
Exit status: 0 for done or nothing found, 1 for a finding, 2 for an error.";

/// How a command ended, as its exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Done = 0,
    Finding = 1,
    Failed = 2,
}

impl Outcome {
    fn passed(passed: bool) -> Self {
        if passed { Self::Done } else { Self::Finding }
    }
}

fn main() -> ExitCode {
    let Cli { command, global } = Cli::parse();
    // A panic in a dependency comes back as an error, so it need not be printed as well.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
    let console = Console::new(&global);
    let stack = console.limits.get(jigsvg::Limit::Depth).clamp(200, 50_000) as usize
        * STACK_BYTES_PER_LEVEL;
    rayon::ThreadPoolBuilder::new().stack_size(stack).build_global().ok();
    let result = thread::scope(|scope| {
        let work = thread::Builder::new()
            .stack_size(stack)
            .spawn_scoped(scope, || command.run(&console))?;
        work.join().map_err(|_| {
            anyhow::anyhow!("jigsvg met a fault of its own; please report it, with the input")
        })?
    });
    ExitCode::from(result.unwrap_or_else(|error| console.fail(error)) as u8)
}
