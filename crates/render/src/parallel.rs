//! Loops that use every core with the `parallel` feature, and one without it.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// Less work than this is not worth waking another thread for.
const BYTES_PER_TASK: usize = 1 << 17;

/// Calls `work` on runs of whole rows, with the index of each run's first row.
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

/// Maps `items` in order.
pub(crate) fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Send + Sync) -> Vec<U> {
    #[cfg(feature = "parallel")]
    let items = items.par_iter();
    #[cfg(not(feature = "parallel"))]
    let items = items.iter();
    items.map(work).collect()
}
