//! Catches panics in usvg and resvg, and turns them into errors.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::Error;

/// Runs `work`, and turns a panic inside the renderer into an error.
pub(super) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| Error::invalid_svg("the renderer failed on the file"))
}
