//! Loops and jobs that run on all cores with the `parallel` feature, and on the calling thread
//! without it.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// The number of bytes that one parallel task processes. Less is not worth waking a thread for.
const BYTES_PER_TASK: usize = 1 << 17;

/// Splits `bytes` into chunks of whole rows, and calls `work` with the index of each chunk's first
/// row and the chunk. The calls may run in parallel.
pub(crate) fn for_rows(
    bytes: &mut [u8],
    row_bytes: usize,
    work: impl Fn(usize, &mut [u8]) + Send + Sync,
) {
    let rows = (BYTES_PER_TASK / row_bytes.max(1)).max(1);
    #[cfg(feature = "parallel")]
    let runs = bytes.par_chunks_mut(rows * row_bytes.max(1));
    #[cfg(not(feature = "parallel"))]
    let runs = bytes.chunks_mut(rows * row_bytes.max(1));
    runs.enumerate().for_each(|(index, run)| work(index * rows, run));
}

/// Applies `work` to each item, perhaps in parallel, and returns the results in the order of
/// `items`.
pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Send + Sync) -> Vec<U> {
    #[cfg(feature = "parallel")]
    let items = items.par_iter();
    #[cfg(not(feature = "parallel"))]
    let items = items.iter();
    items.map(work).collect()
}

/// A function that starts a job in the background.
#[cfg(feature = "svg")]
pub(crate) type Spawn<'a> = &'a (dyn Fn(Box<dyn FnOnce() + Send>) + Sync);

/// Calls `work`, and returns its result once every job that `work` has started is finished.
#[cfg(feature = "svg")]
pub(crate) fn with_background_jobs<T>(work: impl FnOnce(Spawn<'_>) -> T) -> T {
    #[cfg(feature = "parallel")]
    return rayon::in_place_scope_fifo(|scope| work(&|job| scope.spawn_fifo(|_| job())));
    #[cfg(not(feature = "parallel"))]
    work(&|job| job())
}
