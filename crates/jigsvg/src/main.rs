//! The `jigsvg` command.

use std::process::ExitCode;

/// It takes memory in huge pages. Faulting in small ones is a quarter of the time of a large diff.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    ExitCode::from(jigsvg::cli::run(std::env::args_os().skip(1)))
}
