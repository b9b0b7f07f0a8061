//! Printing to stdout and stderr that, unlike `println!`, does not panic on a closed pipe.

use std::{
    fmt::Display,
    io::{self, Write},
};

use serde::Serialize;

/// Prints a result to standard output, as JSON if asked.
pub(crate) fn print(result: &(impl Display + Serialize), json: bool) -> io::Result<()> {
    if json { print_json(result) } else { print_line(result) }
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

pub(crate) fn print_json(result: &impl Serialize) -> io::Result<()> {
    print_line(serde_json::to_string(result)?)
}

/// Lines with their columns aligned.
pub(crate) fn table(rows: &[Vec<String>]) -> String {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        for (width, entry) in widths.iter_mut().zip(row) {
            *width = entry.chars().count().max(*width);
        }
    }
    let line = |row: &Vec<String>| {
        let padded: String =
            row.iter().zip(&widths).map(|(entry, width)| format!("{entry:width$}  ")).collect();
        padded.trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
