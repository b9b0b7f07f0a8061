//! Parses TOML, skipping invalid lines. The `toml` crate itself gives up at the first of them.

use std::borrow::Cow;

use toml::Table;

/// The most lines that one array or inline table may span.
const MAX_VALUE_LINES: usize = 20;
/// After this many bad lines, the rest of the file is given up.
const MAX_BAD_LINES: usize = 50;

/// The entries of `text`, and the numbers of the lines that were left out or had to be repaired.
pub(crate) fn parse(text: &str) -> (Table, Vec<usize>) {
    if let Ok(table) = text.parse() {
        return (table, Vec::new());
    }

    let mut file = Lines { lines: text.lines().map(Cow::from).collect(), bad: Vec::new() };
    let mut index = 0;
    while index < file.lines.len() {
        if let Some(length) = file.statement_length(index) {
            index += length;
        } else if file.reject_bad_items(index) {
            // Try the same list again, now that its bad items are gone.
            continue;
        } else {
            file.reject(index);
            index += 1;
        }
    }

    // Each line is now valid by itself, but a key may come twice.
    loop {
        let text = file.lines.join("\n");
        match text.parse::<Table>() {
            Ok(table) => {
                file.bad.sort_unstable();
                file.bad.dedup();
                return (table, file.bad);
            }
            Err(_) if file.bad.len() > 2 * MAX_BAD_LINES => return (Table::new(), file.bad),
            Err(error) => {
                let before = text.bytes().take(error.span().map_or(0, |span| span.start));
                file.reject(before.filter(|&byte| byte == b'\n').count());
            }
        }
    }
}

struct Lines<'a> {
    lines: Vec<Cow<'a, str>>,
    /// The numbers of the rejected lines, counted from 1.
    bad: Vec<usize>,
}

impl Lines<'_> {
    /// How many lines the entry, heading or comment at `index` takes, if it is valid.
    fn statement_length(&self, index: usize) -> Option<usize> {
        let max_lines = if self.lines[index].contains(['[', '{']) { MAX_VALUE_LINES } else { 1 };
        (1..=max_lines.min(self.lines.len() - index))
            .find(|length| self.lines[index..index + length].join("\n").parse::<Table>().is_ok())
    }

    /// Rejects the bad items of a multi-line array that opens at `index`. Returns whether it had any.
    fn reject_bad_items(&mut self, index: usize) -> bool {
        if !self.lines[index].trim_end().ends_with('[') {
            return false;
        }
        let mut below = self.lines[index + 1..].iter().take(MAX_VALUE_LINES - 1);
        let count = below.position(|line| line.trim_start().starts_with(']')).unwrap_or(0);
        let bad_before = self.bad.len();
        for item in index + 1..=index + count {
            let line = &mut self.lines[item];
            if line.contains('{') && format!("list = [{line}\n]").parse::<Table>().is_err() {
                *line = Cow::default();
                self.bad.push(item + 1);
            }
        }
        self.bad.len() > bad_before
    }

    /// Records a line as bad, and blanks it unless quoting its value repairs it.
    fn reject(&mut self, index: usize) {
        self.bad.push(index + 1);
        if self.bad.len() > MAX_BAD_LINES {
            self.lines.truncate(index);
            return;
        }
        let line = std::mem::take(&mut self.lines[index]);
        if is_heading(&line) {
            // There is no telling which table the entries under it belong to.
            for below in self.lines[index + 1..].iter_mut().take_while(|line| !is_heading(line)) {
                *below = Cow::default();
            }
        } else if let Some(quoted) = with_quotes(&line) {
            self.lines[index] = quoted.into();
        }
    }
}

fn is_heading(line: &str) -> bool {
    let code = line.split('#').next().unwrap_or_default().trim();
    code.starts_with('[') || code.len() > 2 && code.ends_with(']') && !code.contains(['[', '}'])
}

/// `quality = "medium"` for `quality = medium`.
fn with_quotes(line: &str) -> Option<String> {
    let (key, value) = line.split('#').next()?.split_once('=')?;
    let word = value.trim();
    let is_word = word.starts_with(char::is_alphabetic) && !word.contains(['"', '\'']);
    let quoted = format!("{key}= \"{word}\"");
    (is_word && line.parse::<Table>().is_err() && quoted.parse::<Table>().is_ok()).then_some(quoted)
}
