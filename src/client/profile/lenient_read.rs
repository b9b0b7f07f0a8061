//! Deserialises the valid parts of a settings or records file, and lists the problems in the rest.

use toml::{Table, Value};

use super::{Document, lenient_toml};

/// The most characters of a bad line that are quoted.
const MAX_QUOTE_CHARS: usize = 32;

pub(crate) struct LenientRead<T> {
    pub document: T,
    /// The version of its format, if it states one.
    pub format: Option<f64>,
    /// One phrase for each thing that was left out or changed.
    pub problems: Vec<String>,
}

pub(crate) fn read_leniently<T: Document>(text: &str) -> LenientRead<T> {
    let (mut table, bad_lines) = lenient_toml::parse(text);
    let lines: Vec<_> = text.lines().collect();
    let mut problems = Vec::new();
    for number in bad_lines {
        let line = lines.get(number - 1).map_or("", |line| line.trim());
        let start: String = line.chars().take(MAX_QUOTE_CHARS).collect();
        problems.push(format!("line {number}, `{start}`, is not valid TOML"));
    }

    let format = table.remove("format").as_ref().and_then(as_number);
    if format.is_none() {
        problems.push("it has no `format`".into());
    }

    let readable = keep_readable::<T>(Value::Table(table.clone()), &mut Vec::new(), &mut problems);
    let mut document: T = readable.and_then(|value| value.try_into().ok()).unwrap_or_default();
    document.clamp_to_ranges();

    // Report each number that was rounded or clamped.
    for (key, loaded) in Table::try_from(&document).expect("documents are plain data") {
        if let Some(written) = table.get(&key).and_then(as_number)
            && as_number(&loaded).is_some_and(|loaded| loaded != written)
        {
            problems.push(format!("`{key}` cannot be {written}, and is now {loaded}"));
        }
    }
    LenientRead { document, format, problems }
}

fn as_number(value: &Value) -> Option<f64> {
    match value {
        &Value::Integer(integer) => Some(integer as f64),
        &Value::Float(float) => Some(float),
        Value::String(text) => text.trim().parse().ok(),
        _ => None,
    }
}

/// One step from the top of a file toward a value.
enum PathSegment {
    Key(String),
    Item,
}

/// Whether a file that held only `value`, at `path`, would deserialise as a `T`. Every field has a default.
fn deserializes<T: Document>(value: &Value, path: &[PathSegment]) -> bool {
    let file = path.iter().rev().fold(value.clone(), |inner, segment| match segment {
        PathSegment::Key(key) => Value::Table(Table::from_iter([(key.clone(), inner)])),
        PathSegment::Item => Value::Array(vec![inner]),
    });
    file.try_into::<T>().is_ok()
}

/// As much of `value` as is valid for a `T` at `path`.
fn keep_readable<T: Document>(
    value: Value,
    path: &mut Vec<PathSegment>,
    problems: &mut Vec<String>,
) -> Option<Value> {
    if deserializes::<T>(&value, path) {
        return Some(value);
    }

    let takes_table = deserializes::<T>(&Value::Table(Table::new()), path);
    let takes_list = deserializes::<T>(&Value::Array(Vec::new()), path);
    let mut keep_inner = |segment, inner| {
        path.push(segment);
        let kept = keep_readable::<T>(inner, path, problems);
        path.pop();
        kept
    };
    match value {
        Value::Table(table) if takes_table => {
            let mut kept = Table::new();
            for (key, inner) in table {
                if let Some(inner) = keep_inner(PathSegment::Key(key.clone()), inner) {
                    kept.insert(key, inner);
                }
            }
            Some(Value::Table(kept))
        }
        // An action with no binding left goes back to its defaults.
        Value::Array(items) if takes_list => {
            let items: Vec<_> =
                items.into_iter().filter_map(|item| keep_inner(PathSegment::Item, item)).collect();
            (!items.is_empty()).then_some(Value::Array(items))
        }
        other => {
            let coerced =
                coercions(&other).into_iter().find(|coerced| deserializes::<T>(coerced, path));
            if coerced.is_none() {
                problems.push(format!(
                    "`{}` is unknown or has a value it cannot take",
                    dotted_path(path)
                ));
            }
            coerced
        }
    }
}

/// What else a person may have meant by `value`: `"Medium"` is `"medium"`, and `"80"` is 80.
fn coercions(value: &Value) -> Vec<Value> {
    let Some(text) = value.as_str() else { return Vec::new() };
    let plain = text.trim().to_lowercase();
    let unquoted = plain.parse().ok();
    [Some(Value::String(plain)), unquoted].into_iter().flatten().collect()
}

fn dotted_path(path: &[PathSegment]) -> String {
    let keys = path.iter().filter_map(|segment| match segment {
        PathSegment::Key(key) => Some(key.as_str()),
        PathSegment::Item => None,
    });
    keys.collect::<Vec<_>>().join(".")
}
