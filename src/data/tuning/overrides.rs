//! Tuning overrides: only the keys that a file, a level or an argument changes.

use std::path::{Path, PathBuf};

use super::Key;
use crate::{
    data::{
        Source,
        catalogue::PRESETS,
        level::read_format,
        reader::{self, Value, decimal_comma_advice},
    },
    fault::Fault,
};

/// New values for some keys, applied with [`Tuning::with`](super::Tuning::with).
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Overrides(Vec<(&'static Key, f32)>);

/// A preset or a tuning file, as one of several that are applied in order.
#[derive(Debug, Clone)]
pub(crate) struct TuningLayer {
    /// `None` for a built-in preset.
    pub path: Option<PathBuf>,
    pub overrides: Overrides,
}

impl TuningLayer {
    pub(crate) fn find(name: &Path) -> Result<Self, Fault> {
        Ok(Self { path: PRESETS.path(name), overrides: Overrides::parse(&PRESETS.find(name)?)? })
    }
}

impl Overrides {
    /// Reads a tuning file.
    pub fn parse(source: &Source) -> Result<Self, Fault> {
        reader::read(source, |file| {
            file.optional("format", read_format)?;
            if let Some(mode) = file.get("mode") {
                return Err(mode.fault("this is a level, not a tuning"));
            }
            if let Some(step) = file.get("step") {
                return Err(step.fault("this is a script, not a tuning"));
            }
            if let Some(table) = file.get("tuning") {
                return Err(table.fault("only a level has this table; leave its heading out"));
            }
            Self::read(file.values().filter(|value| value.key != "format"))
        })
    }

    /// Reads one `KEY=VALUE`.
    pub fn assignment(text: &str) -> Result<Self, String> {
        let (name, number) = text.split_once('=').ok_or("expected KEY=VALUE")?;
        let key = Key::named(name.trim())?;
        Ok(Self(vec![(key, Self::typed_value(key, number)?)]))
    }

    /// Reads a value for `key` as typed on a command line.
    pub fn typed_value(key: &Key, text: &str) -> Result<f32, String> {
        let not_a_number =
            || decimal_comma_advice(text).unwrap_or(format!("`{text}` is not a number"));
        key.check(text.trim().parse().map_err(|_| not_a_number())?)
    }

    pub(in crate::data) fn read<'a>(
        values: impl Iterator<Item = Value<'a>>,
    ) -> Result<Self, Fault> {
        let mut overrides = Self::default();
        for value in values {
            if value.is_table() {
                for field in value.table()?.values() {
                    overrides.read_value(format!("{}.{}", value.key, field.key), field)?;
                }
            } else {
                overrides.read_value(value.key.to_owned(), value)?;
            }
        }
        Ok(overrides)
    }

    fn read_value(&mut self, name: String, value: Value) -> Result<(), Fault> {
        let read = || {
            let key = Key::named(&name).map_err(|message| value.fault(message))?;
            Ok((key, key.check(value.any_number()?).map_err(|message| value.fault(message))?))
        };
        let (key, number) = read().map_err(|fault: Fault| Fault { key: Some(name), ..fault })?;
        self.set(key, number);
        Ok(())
    }

    /// Gives `key` a value, clamped to the key's range.
    pub fn set(&mut self, key: &'static Key, value: f32) {
        self.unset(key);
        self.0.push((key, value.max(*key.range.start()).min(*key.range.end())));
    }

    /// Removes the override for `key`.
    pub fn unset(&mut self, key: &Key) {
        self.0.retain(|(other, _)| *other != key);
    }

    /// The keys that are set, with their values.
    pub fn iter(&self) -> impl Iterator<Item = (&'static Key, f32)> {
        self.0.iter().copied()
    }

    /// Whether no key is set.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// If a key appears twice, the later value wins.
impl FromIterator<(&'static Key, f32)> for Overrides {
    fn from_iter<I: IntoIterator<Item = (&'static Key, f32)>>(values: I) -> Self {
        let mut overrides = Self::default();
        for (key, value) in values {
            overrides.set(key, value);
        }
        overrides
    }
}
