//! What is wrong with a file or an argument, and where.

use std::fmt;

/// One problem with user input, shown as `origin:line: key: message`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// The file or argument at fault.
    pub origin: String,
    /// The line in that file, counted from 1.
    pub line: Option<usize>,
    /// The key on that line.
    pub key: Option<String>,
    /// The cause and, where there is one, the fix.
    pub message: String,
}

impl Fault {
    /// A fault in `origin` as a whole.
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

impl std::error::Error for Fault {}

/// Says that `word` is no known `what`, and names the nearest one that is.
pub(super) fn unknown<'a>(
    what: &str,
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    // Edit distance is quadratic, and no real name is this long.
    let word: String = word.chars().take(80).collect();
    let typed = word.to_lowercase();
    let distance = |name: &&str| {
        let last_part = name.rsplit('.').next().unwrap_or(name);
        let whole = strsim::damerau_levenshtein(&typed, name);
        whole.min(strsim::damerau_levenshtein(&typed, last_part))
    };
    match known.into_iter().min_by_key(distance) {
        Some(nearest) => format!("unknown {what} `{word}`; the nearest is `{nearest}`"),
        None => format!("unknown {what} `{word}`"),
    }
}
