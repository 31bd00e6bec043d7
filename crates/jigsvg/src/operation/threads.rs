//! The threads that an operation runs on.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};
use std::{mem, process};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, ErrorKind, Limit, Limits, Result};

/// The stack space reserved for each level of element nesting that `--limit depth` allows, since an
/// SVG is traversed recursively.
const STACK_BYTES_PER_LEVEL: usize = 40 << 10;

struct Pool {
    process: u32,
    stack: usize,
    threads: Arc<ThreadPool>,
}

/// Runs `work` in a thread pool whose stacks are large enough for the nesting depth limit in
/// `limits`. A panic in `work` is returned as an error.
pub fn run<T: Send>(limits: &Limits, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let threads =
        threads(limits.get(Limit::Depth).clamp(200, 50_000) as usize * STACK_BYTES_PER_LEVEL)?;
    panic::catch_unwind(AssertUnwindSafe(|| threads.install(work))).map_err(|_| {
        Error::new(
            ErrorKind::Internal,
            "jigsvg met a fault of its own; please report it, with the input",
        )
    })?
}

/// Reuses the previous thread pool if its stacks are large enough, and otherwise builds one.
fn threads(stack: usize) -> Result<Arc<ThreadPool>> {
    static LAST: Mutex<Option<Pool>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    // A forked child, as of Python's multiprocessing, has its parent's pool and none of its threads.
    mem::forget(last.take_if(|pool| pool.process != process::id()));
    if let Some(pool) = last.as_ref().filter(|pool| pool.stack >= stack) {
        return Ok(pool.threads.clone());
    }
    let threads =
        Arc::new(ThreadPoolBuilder::new().stack_size(stack).build().map_err(|error| {
            Error::new(ErrorKind::Internal, format!("cannot start a thread: {error}"))
        })?);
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
        assert_eq!(broken.unwrap_err().kind(), ErrorKind::Internal);
        assert_eq!(run(&Limits::default(), || Ok(2)).unwrap(), 2);
    }
}
