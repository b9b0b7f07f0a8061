//! The tuning's keys, listed by reflection over `Tuning`.

use std::{ops::RangeInclusive, sync::LazyLock};

use bevy::{
    prelude::*,
    reflect::{TypeInfo, Typed},
};

use super::Tuning;
use crate::data::{
    reader::check_range,
    suggest::{closest_match, format_choices, truncate},
};

/// A reflection attribute: a key's minimum, maximum and unit.
#[derive(Reflect, Debug, Clone, Copy)]
pub(crate) struct Range(pub f32, pub f32, pub &'static str);

/// The name, limits and documentation of one number in the tuning.
#[derive(Debug)]
pub struct Key {
    /// The dotted name, such as `world.gravity`.
    pub name: String,
    /// The part before the dot.
    pub group: &'static str,
    /// The group's doc comment.
    pub group_help: &'static str,
    /// The part after the dot.
    pub field: &'static str,
    /// The field's doc comment.
    pub help: &'static str,
    /// Its unit; empty for a ratio or a count.
    pub unit: &'static str,
    /// The values it may take.
    pub range: RangeInclusive<f32>,
    /// Whether it only takes whole numbers.
    pub whole: bool,
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let fields = |info: Option<&'static TypeInfo>| {
        let info = info.and_then(|info| info.as_struct().ok());
        info.expect("the tuning is a struct of structs").iter()
    };
    let mut keys = Vec::new();
    for group in fields(Some(Tuning::type_info())) {
        for field in fields(group.type_info()) {
            let &Range(low, high, unit) = field.get_attribute().expect("each key has a `Range`");
            keys.push(Key {
                name: format!("{}.{}", group.name(), field.name()),
                group: group.name(),
                group_help: group.docs().unwrap_or_default().trim(),
                field: field.name(),
                help: field.docs().unwrap_or_default().trim(),
                unit,
                range: low..=high,
                whole: field.is::<u32>(),
            });
        }
    }
    keys
});

impl Key {
    /// Every key, in the order of declaration.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        KEYS.iter()
    }

    /// The key with this dotted name, or an error message that suggests another.
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let advice = || format!("unknown key `{}`; {}", truncate(name), Self::advice_for(name));
        Self::all().find(|key| key.name == name).ok_or_else(advice)
    }

    /// There are too many keys to list, so this lists one table's, or else the tables.
    fn advice_for(name: &str) -> String {
        let (group, field) = name.split_once('.').unwrap_or((name, name));
        let mut groups: Vec<_> = Self::all().map(|key| key.group).collect();
        groups.dedup();
        // If the table exists, search only in it: `ship.health` is not a typo of `squid.health`.
        let candidates = Self::all().filter(|key| key.group == group || !groups.contains(&group));
        if let Some(nearest) = closest_match(name, candidates.map(|key| key.name.as_str())) {
            return format!("the nearest is `{nearest}`");
        }
        let mut advice = match closest_match(group, groups.iter().copied()) {
            Some(group) => {
                let keys = Self::all().filter(|key| key.group == group);
                format!(
                    "the keys of `{group}` are {}",
                    format_choices(keys.map(|key| key.field).collect())
                )
            }
            None => format!("a key is `table.name`, and the tables are {}", format_choices(groups)),
        };
        let elsewhere: Vec<_> =
            Self::all().filter(|key| key.field == field).map(|key| key.name.as_str()).collect();
        if !name.contains('.') && !elsewhere.is_empty() {
            advice = format!("a key is `table.name`, such as {}", format_choices(elsewhere));
        } else if let Some(first) = elsewhere.first() {
            advice = format!("there is a `{first}`, but {advice}");
        }
        advice
    }

    /// Narrows `number` to `f32`, or returns a message if it is not valid for this key.
    pub fn check(&self, number: f64) -> Result<f32, String> {
        let value = check_range(number, &self.range)?;
        if self.whole && number.fract() != 0.0 {
            return Err(format!("{number} is not a whole number"));
        }
        Ok(value)
    }

    /// This key's value in `tuning`.
    pub fn get(&self, tuning: &Tuning) -> f32 {
        let path = self.name.as_str();
        let value = if self.whole {
            tuning.path::<u32>(path).map(|&count| count as f32)
        } else {
            tuning.path::<f32>(path).copied()
        };
        value.expect("each key is an f32 or a u32")
    }

    pub(super) fn set(&self, tuning: &mut Tuning, value: f32) {
        let path = self.name.as_str();
        if self.whole {
            *tuning.path_mut::<u32>(path).expect("each key is an f32 or a u32") =
                value.round() as u32;
        } else {
            *tuning.path_mut::<f32>(path).expect("each key is an f32 or a u32") = value;
        }
    }
}
