//! Turns a panic into an error message, where the work around it can go on or must be explained.

use std::panic::{self, AssertUnwindSafe};

/// What `work` gives, or the message that it panicked with.
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic").to_owned()
    })
}
