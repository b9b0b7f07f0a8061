//! Typed access to parsed TOML, with errors that give the file, line and key.

use std::ops::RangeInclusive;

use bevy::math::{Vec2, Vec3};
use strum::VariantNames;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{Source, suggest::unknown_name_message};
use crate::fault::Fault;

const DECIMAL_COMMA_ADVICE: &str = "write decimals with a point, not a comma";

/// Parses `source` and passes its top-level table to `read`.
pub(crate) fn read<T>(
    source: &Source,
    read: impl FnOnce(Table) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let document = DeTable::parse(&source.text).map_err(|error| syntax_fault(source, &error))?;
    read(Table { source, entries: document.get_ref(), key: "", offset: 0 })
}

/// Converts a TOML syntax error, and adds advice for the common mistakes.
fn syntax_fault(source: &Source, error: &toml::de::Error) -> Fault {
    let mut fault = source.fault(error.span().map_or(0, |span| span.start), "", error.message());
    let Some(line) = fault.line.and_then(|line| source.text.lines().nth(line - 1)) else {
        return fault;
    };
    if let Some((key, value)) = line.split_once('=') {
        fault.key = Some(key.trim().to_owned());
        let value = strip_comment(value);
        let lacks_zero = |word: &&str| {
            word.trim_start_matches('-').starts_with('.') && word.parse::<f64>().is_ok()
        };
        if let Some(advice) = decimal_comma_advice(value) {
            fault.message = advice;
        } else if let Some(number) = value.split([' ', '[', ']', ',']).find(lacks_zero) {
            fault.message = format!("write `{number}` as `{}`", number.replace('.', "0."));
        }
    }
    if let Some(name) = strip_comment(line).chars().find_map(describe_lookalike) {
        fault.message += &format!("; this line has {name}, so retype it with a plain one");
    }
    fault
}

fn strip_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or(line)
}

/// Names a character that word processors and web pages put in place of the ASCII that TOML needs.
fn describe_lookalike(character: char) -> Option<&'static str> {
    if matches!(character, '“' | '”' | '‘' | '’') {
        Some("a curly quote")
    } else if matches!(character, '−' | '–') {
        Some("a typographic minus")
    } else if character.is_whitespace() && !character.is_ascii() {
        Some("a no-break or wide space")
    } else {
        None
    }
}

/// Advice for `text` if it would be a number with a point in place of its comma.
pub(crate) fn decimal_comma_advice(text: &str) -> Option<String> {
    let text = text.trim();
    let (whole, fraction) = text.split_once(',')?;
    let is_number = !fraction.is_empty() && format!("{whole}.{fraction}").parse::<f64>().is_ok();
    is_number.then(|| format!("`{text}` is not a number; {DECIMAL_COMMA_ADVICE}"))
}

/// Narrows `number` to `f32`, or returns a message if it is not finite or not in `range`.
pub(crate) fn check_range(number: f64, range: &RangeInclusive<f32>) -> Result<f32, String> {
    if !number.is_finite() {
        return Err(format!("{number} is not a finite number"));
    }
    if !range.contains(&(number as f32)) {
        let (low, high) = (range.start(), range.end());
        return Err(format!("{number:?} is out of range; it must be from {low} to {high}"));
    }
    Ok(number as f32)
}

/// A TOML table and its position in the file.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    source: &'a Source,
    entries: &'a DeTable<'a>,
    key: &'a str,
    offset: usize,
}

impl<'a> Table<'a> {
    pub(crate) fn fault(&self, message: impl ToString) -> Fault {
        self.source.fault(self.offset, self.key, message)
    }

    /// Where it starts in the file, in bytes.
    pub(crate) fn offset(self) -> usize {
        self.offset
    }

    pub(crate) fn values(self) -> impl Iterator<Item = Value<'a>> {
        self.entries.iter().map(move |(key, value)| Value {
            source: self.source,
            key: key.get_ref(),
            value,
        })
    }

    /// Rejects any key outside `known`, so that a misspelling is never ignored.
    pub(crate) fn allow_only(self, known: &[&str]) -> Result<Self, Fault> {
        match self.values().find(|value| !known.contains(&value.key)) {
            Some(value) => {
                Err(value.fault(unknown_name_message("key", value.key, known.iter().copied())))
            }
            None => Ok(self),
        }
    }

    pub(crate) fn get(self, key: &str) -> Option<Value<'a>> {
        self.values().find(|value| value.key == key)
    }

    pub(crate) fn required(self, key: &str) -> Result<Value<'a>, Fault> {
        self.get(key).ok_or_else(|| self.fault(format!("`{key}` is missing")))
    }

    /// The value at `key` passed through `read`, if there is one.
    pub(crate) fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(Value<'a>) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.get(key).map(read).transpose()
    }

    /// The number at `key`, if there is one.
    pub(crate) fn number(
        self,
        key: &str,
        range: RangeInclusive<f32>,
    ) -> Result<Option<f32>, Fault> {
        self.optional(key, |value| value.number(range))
    }

    /// The tables of the list at `key`, which may be absent.
    pub(crate) fn tables(self, key: &str) -> Result<Vec<Table<'a>>, Fault> {
        let list = self.optional(key, Value::list)?.unwrap_or_default();
        list.into_iter().map(Value::table).collect()
    }
}

/// A TOML value and its key.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    source: &'a Source,
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub(crate) fn fault(&self, message: impl ToString) -> Fault {
        self.source.fault(self.value.span().start, self.key, message)
    }

    /// Where it starts in the file, in bytes.
    pub(crate) fn offset(self) -> usize {
        self.value.span().start
    }

    /// An error on one line of a multi-line string, counted from 0.
    pub(crate) fn fault_on_line(&self, line: usize, message: impl ToString) -> Fault {
        self.source.fault(self.offset_of_line(line), self.key, message)
    }

    /// Where one line of a multi-line string starts in the file, in bytes.
    pub(crate) fn offset_of_line(&self, line: usize) -> usize {
        let span = self.value.span();
        let literal = &self.source.text[span.clone()];
        // TOML drops a line break that follows the opening quotes.
        let drops_first_break = literal.trim_start_matches(['"', '\'']).starts_with(['\r', '\n']);
        let breaks_before = if drops_first_break { line + 1 } else { line };
        let last_break = literal.match_indices('\n').take(breaks_before).last();
        span.start + last_break.map_or(0, |(index, _)| index + 1)
    }

    fn type_mismatch(&self, expected: &str) -> Fault {
        self.fault(format!("expected {expected}, found {}", self.value.get_ref().type_str()))
    }

    pub(crate) fn table(self) -> Result<Table<'a>, Fault> {
        let entries = self.value.get_ref().as_table();
        Ok(Table {
            source: self.source,
            entries: entries.ok_or_else(|| self.type_mismatch("a table"))?,
            key: self.key,
            offset: self.value.span().start,
        })
    }

    pub(crate) fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub(crate) fn list(self) -> Result<Vec<Value<'a>>, Fault> {
        match self.value.get_ref() {
            DeValue::Array(items) => Ok(items.iter().map(|value| Self { value, ..self }).collect()),
            DeValue::Table(_) => {
                Err(self.fault(format!("write [[{}]], with double brackets", self.key)))
            }
            _ => Err(self.type_mismatch("a list")),
        }
    }

    pub(crate) fn text(self) -> Result<&'a str, Fault> {
        self.value.get_ref().as_str().ok_or_else(|| self.type_mismatch("text in quotes"))
    }

    pub(crate) fn flag(self) -> Result<bool, Fault> {
        self.value
            .get_ref()
            .as_bool()
            .ok_or_else(|| self.type_mismatch("`true` or `false`, with no quotes"))
    }

    /// Parses the name of a variant of the enum `T`.
    pub(crate) fn choice<T: VariantNames + std::str::FromStr>(self) -> Result<T, Fault> {
        let text = self.text()?;
        let known = T::VARIANTS.iter().copied();
        text.parse().map_err(|_| self.fault(unknown_name_message(self.key, text, known)))
    }

    /// An integer or a float, not yet checked against any range.
    pub(crate) fn any_number(self) -> Result<f64, Fault> {
        let number = match self.value.get_ref() {
            DeValue::Integer(integer) => i128::from_str_radix(integer.as_str(), integer.radix())
                .ok()
                .map(|integer| integer as f64),
            DeValue::Float(float) => float.as_str().parse().ok(),
            DeValue::String(text) if text.replace(',', ".").trim().parse::<f64>().is_ok() => {
                let advice = format!("\"{text}\" is text; write the number without quotes");
                return Err(self.fault(decimal_comma_advice(text).unwrap_or(advice)));
            }
            _ => return Err(self.type_mismatch("a number")),
        };
        number.ok_or_else(|| self.fault("the number is too large"))
    }

    pub(crate) fn number(self, range: RangeInclusive<f32>) -> Result<f32, Fault> {
        check_range(self.any_number()?, &range).map_err(|message| self.fault(message))
    }

    /// A whole number within `range`.
    pub(crate) fn count(self, range: RangeInclusive<usize>) -> Result<usize, Fault> {
        let number = self.any_number()?;
        if number.fract() != 0.0 {
            return Err(self.fault(format!("{number} is not a whole number")));
        }
        let (low, high) = range.into_inner();
        if number < low as f64 || number > high as f64 {
            let message = format!("{number} is out of range; it must be from {low} to {high}");
            return Err(self.fault(message));
        }
        Ok(number as usize)
    }

    /// Exactly three numbers, each within `range`.
    pub(crate) fn vec3(self, range: RangeInclusive<f32>) -> Result<Vec3, Fault> {
        self.numbers("three", range).map(Vec3::from_array)
    }

    /// Exactly two numbers, each within `range`.
    pub(crate) fn vec2(self, range: RangeInclusive<f32>) -> Result<Vec2, Fault> {
        self.numbers("two", range).map(Vec2::from_array)
    }

    fn numbers<const N: usize>(
        self,
        count: &str,
        range: RangeInclusive<f32>,
    ) -> Result<[f32; N], Fault> {
        let items =
            self.list().map_err(|_| self.type_mismatch(&format!("{count} numbers in brackets")))?;
        if items.len() != N {
            let mut message = format!("expected {count} numbers, found {}", items.len());
            if items.len() > N {
                message += &format!("; {DECIMAL_COMMA_ADVICE}");
            }
            return Err(self.fault(message));
        }
        let mut numbers = [0.0; N];
        for (number, item) in numbers.iter_mut().zip(items) {
            *number = item.number(range.clone())?;
        }
        Ok(numbers)
    }
}
