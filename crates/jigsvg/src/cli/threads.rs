//! The threads that a command runs on.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::{env, mem, process};

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Limit, Limits};

/// SVG is walked recursively, so the stack grows with `--limit depth`.
const STACK_BYTES_PER_LEVEL: usize = 40 << 10;

/// A panic, as an error.
#[derive(Debug, thiserror::Error)]
#[error("jigsvg met a fault of its own; please report it, with the input")]
pub struct Fault;

struct Pool {
    process: u32,
    stack: usize,
    threads: Arc<ThreadPool>,
}

/// Runs `work` on threads whose stacks suit `limits`. A panic in it becomes a [`Fault`].
pub fn run<T: Send>(limits: &Limits, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    static QUIET: Once = Once::new();
    // A panic comes back as an error, so it need not be printed as well.
    if env::var_os("RUST_BACKTRACE").is_none() {
        QUIET.call_once(|| panic::set_hook(Box::new(|_| {})));
    }
    let threads =
        threads(limits.get(Limit::Depth).clamp(200, 50_000) as usize * STACK_BYTES_PER_LEVEL)?;
    panic::catch_unwind(AssertUnwindSafe(|| threads.install(work))).map_err(|_| Fault)?
}

/// The threads of the last call if they will do, or else new ones.
fn threads(stack: usize) -> Result<Arc<ThreadPool>> {
    static LAST: Mutex<Option<Pool>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    // A forked child, as of Python's multiprocessing, has its parent's pool and none of its threads.
    mem::forget(last.take_if(|pool| pool.process != process::id()));
    if let Some(pool) = last.as_ref().filter(|pool| pool.stack >= stack) {
        return Ok(pool.threads.clone());
    }
    let threads = Arc::new(ThreadPoolBuilder::new().stack_size(stack).build()?);
    *last = Some(Pool { process: process::id(), stack, threads: threads.clone() });
    Ok(threads)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_any_thread_is_an_error_and_the_next_call_works() {
        let broken =
            run(&Limits::default(), || Ok(rayon::join(|| 1, || -> u8 { panic!("on purpose") })));
        assert!(broken.unwrap_err().is::<Fault>());
        assert_eq!(run(&Limits::default(), || Ok(2)).unwrap(), 2);
    }
}
