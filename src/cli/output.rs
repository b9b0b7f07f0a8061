//! Printing that survives a closed pipe.

use std::{
    fmt::Display,
    io::{self, Write},
};

use serde::Serialize;

/// Prints a result to standard output, as JSON if asked.
pub(crate) fn print(result: &(impl Display + Serialize), json: bool) -> io::Result<()> {
    match json {
        true => say(serde_json::to_string(result)?),
        false => say(result),
    }
}

/// Prints a line to standard output.
pub(crate) fn say(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// Prints a problem to standard error.
pub(crate) fn complain(problem: impl Display) {
    // With standard error closed there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "error: {problem}");
}

/// Prints something to standard error that the user should know, though the command succeeds.
pub(crate) fn warn(news: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {news}");
}
