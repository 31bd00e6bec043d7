//! Catching insta's panics without printing them, so that a failure ends in one message.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static QUIET: Cell<bool> = const { Cell::new(false) };
}

/// Whether `assertion` returns. Only the panic of a snapshot that differs is silenced.
pub(crate) fn passes(assertion: impl FnOnce()) -> bool {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !(QUIET.get()
                && info
                    .payload_as_str()
                    .is_some_and(|text| text.starts_with("snapshot assertion for")))
            {
                usual(info);
            }
        }));
    });
    QUIET.set(true);
    let passed = panic::catch_unwind(AssertUnwindSafe(assertion)).is_ok();
    QUIET.set(false);
    passed
}
