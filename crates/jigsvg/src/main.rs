//! The `jigsvg` command.

use std::process::ExitCode;

/// The global allocator, chosen because it uses huge pages. With small pages, page faults take a
/// quarter of the time of a large diff.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    ExitCode::from(jigsvg::cli::run(std::env::args_os().skip(1)))
}
