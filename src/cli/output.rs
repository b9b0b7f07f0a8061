//! Printing to stdout and stderr that, unlike `println!`, does not panic on a closed pipe.

use std::{
    fmt::Display,
    io::{self, Write},
};

use serde::Serialize;

/// Prints a result to standard output, as JSON if asked.
pub(crate) fn print(result: &(impl Display + Serialize), json: bool) -> io::Result<()> {
    if json { print_line(serde_json::to_string(result)?) } else { print_line(result) }
}

pub(crate) fn print_line(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

pub(crate) fn print_error(message: impl Display) {
    // With standard error closed there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "error: {message}");
}

pub(crate) fn print_warning(message: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}
