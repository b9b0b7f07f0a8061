//! Parses a level file's top-level keys, and assembles its layout.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use super::{
    FORMAT, Layout, Level, Mode, assembly, legend::Legend, map, names::number_repeated_names,
    prefab::Prefabs, track, validate,
};
use crate::{
    data::{
        Kind, Source,
        reader::{Table, Value},
        tuning::{Key, Overrides},
    },
    fault::Fault,
};

const KEYS: &[&str] = &[
    "format",
    "name",
    "hint",
    "order",
    "tutorial",
    "sky",
    "mode",
    "kind",
    "time_limit",
    "medals",
    "waves",
    "legend",
    "map",
    "track",
    "shortcut",
    "block",
    "object",
    "joint",
    "trigger",
    "prefab",
    "tuning",
];

/// Past this, `f32` positions are too coarse for the physics.
pub(crate) const POSITION_RANGE: RangeInclusive<f32> = -10_000.0..=10_000.0;
pub(crate) const SIZE_RANGE: RangeInclusive<f32> = 0.001..=20_000.0;
const MAX_ORDER: usize = 1_000_000;
const MAX_WAVE_SIZE: usize = 100;
pub(super) const DURATION_RANGE: RangeInclusive<f32> = 0.01..=86_400.0;

/// Whether `file` has a key that only a level has. A lone `[tuning]` table does not count: it
/// is more likely a mistake in a tuning file.
pub(crate) fn has_level_keys(file: Table) -> bool {
    let is_shared = |key: &str| ["format", "tuning"].contains(&key) || is_tuning_group(key);
    KEYS.iter().any(|key| !is_shared(key) && file.get(key).is_some())
}

fn is_tuning_group(key: &str) -> bool {
    Key::all().any(|other| other.group == key)
}

pub(crate) fn read_level(file: Table, source: &Source) -> Result<Level, Fault> {
    // A newer file may have keys that are unknown here, so its version is checked first.
    file.optional("format", read_format)?;
    if !has_level_keys(file) && file.values().any(|value| is_tuning_group(value.key)) {
        return Err(file.fault("this is a tuning, not a level; give it with `--tuning`"));
    }
    file.allow_only(KEYS)?.required("format")?;

    let mode: Mode = file.required("mode")?.choice()?;
    let level = Level {
        source: source.clone(),
        name: file.required("name")?.text()?.to_owned(),
        hint: file.optional("hint", Value::text)?.map(str::to_owned),
        order: file
            .optional("order", |order| order.count(1..=MAX_ORDER))?
            .map(|order| order as u32),
        tutorial: file.optional("tutorial", Value::choice)?,
        sky: file.optional("sky", Value::choice)?.unwrap_or_default(),
        mode,
        category: file.optional("kind", Value::choice)?.unwrap_or(mode.schema().categories[0]),
        time_limit: file.number("time_limit", DURATION_RANGE)?,
        medals: file.optional("medals", read_medals)?,
        tuning: file
            .optional("tuning", |table| Overrides::read(table.table()?.values()))?
            .unwrap_or_default(),
        waves: file.tables("waves")?.into_iter().map(read_wave).collect::<Result<_, _>>()?,
        layout: read_layout(file, source)?,
    };
    validate::check_mode_requirements(&level, file)?;
    Ok(level)
}

fn read_layout(file: Table, source: &Source) -> Result<Layout, Fault> {
    let mut layout = Layout::default();
    let mut prefabs = Prefabs::read(file, source)?;
    let legend = Legend::read(file.optional("legend", Value::table)?, &mut prefabs)?;
    if let Some(map) = file.optional("map", Value::table)? {
        map::add_to_layout(map, &legend, &mut layout)?;
    }
    track::add_to_layout(file, &legend, &mut layout)?;
    number_repeated_names(&mut layout.objects);
    assembly::add_to_layout(file, source, &mut prefabs, &mut layout)?;
    Ok(layout)
}

pub(crate) fn read_format(value: Value) -> Result<(), Fault> {
    let format = value.any_number()?;
    if format > f64::from(FORMAT) {
        let message =
            format!("format {format} needs a newer Carom; this one reads format {FORMAT}");
        return Err(value.fault(message));
    }
    value.number(1.0..=FORMAT as f32)?;
    Ok(())
}

/// Expands a table of counts by kind into a list of enemies and pickups.
fn read_wave(table: Table) -> Result<Vec<Kind>, Fault> {
    let allowed =
        || Kind::all().filter(|kind| kind.is_hostile() || matches!(kind, Kind::Pickup(_)));
    table.allow_only(&allowed().map(Kind::name).collect::<Vec<_>>())?;
    let mut wave = Vec::new();
    for kind in allowed() {
        let count = table.optional(kind.name(), |count| count.count(0..=MAX_WAVE_SIZE))?;
        wave.extend(std::iter::repeat_n(kind, count.unwrap_or(0)));
    }
    if wave.len() > MAX_WAVE_SIZE {
        return Err(table.fault(format!("a wave holds at most {MAX_WAVE_SIZE}")));
    }
    Ok(wave)
}

fn read_medals(value: Value) -> Result<[f32; 3], Fault> {
    let times = value.vec3(DURATION_RANGE)?.to_array();
    if !times.is_sorted() {
        return Err(value.fault("give the times for gold, silver and bronze, shortest first"));
    }
    Ok(times)
}

pub(crate) fn read_size(value: Value) -> Result<Vec3, Fault> {
    if value.vec3(f32::MIN..=f32::MAX)?.min_element() <= 0.0 {
        return Err(value.fault("a size cannot be negative or zero"));
    }
    value.vec3(SIZE_RANGE)
}

/// Reads Euler angles: degrees about X, then Y, then Z.
pub(crate) fn read_rotation(table: Table) -> Result<Quat, Fault> {
    let degrees = table.optional("rotation", |value| value.vec3(-3600.0..=3600.0))?;
    let Vec3 { x, y, z } = degrees.unwrap_or_default().map(f32::to_radians);
    Ok(Quat::from_euler(EulerRot::XYZEx, x, y, z))
}
