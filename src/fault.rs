//! The error type for bad user input: what is wrong with a file or an argument, and where.

use std::fmt;

/// One problem with user input, shown as `origin:line: key: message`.
#[derive(Clone, PartialEq, Eq)]
pub struct Fault {
    /// The file or argument that has the error.
    pub origin: String,
    /// The line in that file, counted from 1.
    pub line: Option<usize>,
    /// The key on that line.
    pub key: Option<String>,
    /// The cause and, where there is one, the fix.
    pub message: String,
}

impl Fault {
    /// An error in `origin` as a whole, with no line or key.
    pub fn new(origin: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self { origin: origin.to_string(), line: None, key: None, message: message.to_string() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.origin)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        if let Some(key) = &self.key {
            write!(f, ": {key}")?;
        }
        write!(f, ": {}", self.message)
    }
}

/// A test that fails with `?` prints this.
impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Fault {}
