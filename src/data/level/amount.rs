//! Numbers in a level that may name a tuning key, and then follow it when the tuning changes.

use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    data::{
        reader::Value,
        tuning::{Key, Tuning},
    },
    fault::Fault,
};

/// A number, or the tuning key that gives it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Amount {
    /// Always this.
    Fixed(f32),
    /// The value of this key.
    Tuned(#[serde(serialize_with = "write_key", deserialize_with = "read_key")] KeyRef),
}

/// An alias, since serde would take a written `&'static` for a borrow of its input.
type KeyRef = &'static Key;

impl Amount {
    /// Its value under `tuning`.
    pub fn get(self, tuning: &Tuning) -> f32 {
        match self {
            Self::Fixed(value) => value,
            Self::Tuned(key) => key.get(tuning),
        }
    }

    /// Whether it lies in `range` under every tuning.
    pub(super) fn is_within(self, range: &RangeInclusive<f32>) -> bool {
        match self {
            Self::Fixed(value) => range.contains(&value),
            Self::Tuned(key) => {
                range.contains(key.range.start()) && range.contains(key.range.end())
            }
        }
    }

    pub(super) fn read(value: Value, range: RangeInclusive<f32>) -> Result<Self, Fault> {
        let name = match value.text() {
            Ok(name) if name.starts_with(char::is_alphabetic) => name,
            _ => return value.number(range).map(Self::Fixed),
        };
        let amount = Self::Tuned(Key::named(name).map_err(|message| value.fault(message))?);
        if !amount.is_within(&range) {
            let (low, high) = range.into_inner();
            return Err(value.fault(format!("`{name}` can leave the range from {low} to {high}")));
        }
        Ok(amount)
    }
}

fn write_key<S: Serializer>(key: &KeyRef, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&key.name)
}

fn read_key<'a, D: Deserializer<'a>>(deserializer: D) -> Result<KeyRef, D::Error> {
    Key::named(&String::deserialize(deserializer)?).map_err(D::Error::custom)
}
