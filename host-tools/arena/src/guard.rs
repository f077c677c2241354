//! Keeps a panic in one game from ending the work on the others.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// A fault of pocketlud's own, with the message of its panic.
#[derive(Debug, thiserror::Error)]
#[error("a fault in pocketlud: {0}")]
pub struct Panic(String);

/// Runs `work`, and gives a panic as an error. After one, drop whatever `work` was changing.
pub fn guard<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| payload.downcast_ref::<&str>().copied());
        Panic(message.unwrap_or("it gave no message").to_owned())
    })
}
