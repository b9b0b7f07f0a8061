//! Catches a panic and turns it into an error message.

use std::panic::{self, AssertUnwindSafe};

/// Runs `work`, and returns its result or its panic message.
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        if let Some(message) = payload.downcast_ref::<String>() {
            message.clone()
        } else if let Some(&message) = payload.downcast_ref::<&str>() {
            message.to_owned()
        } else {
            "a panic".to_owned()
        }
    })
}
