//! Loops that run on all cores with the `parallel` feature, and on the calling thread without it.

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
