//! Catching insta's panics without printing them, so that a failure ends in one message.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static QUIET: Cell<bool> = const { Cell::new(false) };
}

/// Whether `assertion` returns. Only the panic of a snapshot that differs is silenced.
pub(crate) fn passes(assertion: impl FnOnce()) -> bool {
    // The panic hook belongs to the whole process, so it is set once and asks each thread's flag.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let is_mismatch = info
                .payload_as_str()
                .is_some_and(|text| text.starts_with("snapshot assertion for"));
            if !(QUIET.get() && is_mismatch) {
                usual(info);
            }
        }));
    });
    QUIET.set(true);
    let passed = panic::catch_unwind(AssertUnwindSafe(assertion)).is_ok();
    QUIET.set(false);
    passed
}
