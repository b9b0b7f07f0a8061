//! Validation: checks that a level which parses can also be played.

use std::collections::BTreeSet;

use bevy::math::Vec3;

use super::{
    Category, Contest, Layout, Level, MAX_PLAYERS, parse::POSITION_RANGE, track::MAX_TRACK_LENGTH,
};
use crate::{
    data::{Kind, Source, reader::Table},
    fault::Fault,
};

/// Checks that the level has what its mode needs.
pub(crate) fn check_mode_requirements(level: &Level, file: Table) -> Result<(), Fault> {
    match unmet_requirement(level) {
        Some(what) => {
            Err(file.required("mode")?.fault(format!("this {} level needs {what}", level.mode)))
        }
        None => Ok(()),
    }
}

/// The first thing that the level lacks, worded to follow "this level needs".
fn unmet_requirement(level: &Level) -> Option<String> {
    let Level { mode, category, layout, waves, .. } = level;
    let schema = mode.schema();
    let placed: Vec<Kind> = layout.objects.iter().map(|object| object.kind).collect();
    let players: Vec<Kind> = placed.iter().copied().filter(|kind| kind.is_player()).collect();
    let all_kinds = placed.iter().chain(waves.iter().flatten());
    let enemies: Vec<Kind> = all_kinds.copied().filter(|kind| kind.is_hostile()).collect();

    if let Some(vehicle) = schema.vehicle
        && (players.is_empty() || players.iter().any(|&kind| kind != vehicle))
    {
        return Some(format!("a `{}` for the player, and no other vehicle", vehicle.name()));
    }
    if !schema.categories.contains(category) {
        let names: Vec<_> = schema.categories.iter().map(Category::to_string).collect();
        return Some(match names.split_last()? {
            (only, []) => format!("`kind = \"{only}\"`"),
            (last, others) => format!("`kind` to be {} or {last}", others.join(", ")),
        });
    }

    let is_campaign = *category == Category::Campaign;
    let is_endless = *category == Category::Endless;
    let is_versus = *category == Category::Versus;
    let is_race = schema.contest == Contest::Race;
    let has_waves = matches!(schema.contest, Contest::Waves { .. }) && !is_versus;
    let needs_pads =
        schema.contest == Contest::Waves { on_pads: true } && (is_endless || !waves.is_empty());

    let requirement = if has_waves && is_campaign && enemies.is_empty() {
        "an enemy"
    } else if needs_pads && !placed.contains(&Kind::Pad) {
        "a `pad` for its waves to land on"
    } else if is_versus && players.len() < 2 {
        return Some(format!("a `{}` for each of at least two players", schema.vehicle?.name()));
    } else if is_race && is_campaign && !placed.contains(&Kind::Goal) {
        "a `goal`"
    } else if is_race && level.time_limit.is_none() {
        "a `time_limit`"
    } else if is_race && is_endless && layout.route.is_empty() {
        "a `[track]` to grow from"
    } else if schema.is_arcade && enemies.iter().any(|kind| matches!(kind, Kind::Enemy(_))) {
        "arcade enemies, not tanks"
    } else if !has_waves && !waves.is_empty() {
        "no `waves`, which it would ignore"
    } else {
        return None;
    };
    Some(requirement.to_owned())
}

/// Checks that names are unique, and that there are not too many players or any inside a solid.
///
/// `object_tables` has the `[[object]]` table of each of the layout's last objects. Those before
/// them came from the map or the track.
pub(crate) fn check_names_and_starts(
    layout: &Layout,
    source: &Source,
    object_tables: &[Table],
) -> Result<(), Fault> {
    let first_with_table = layout.objects.len() - object_tables.len();
    let mut names = BTreeSet::new();
    let mut players = 0;
    for (index, object) in layout.objects.iter().enumerate() {
        let table = index.checked_sub(first_with_table).map(|index| object_tables[index]);
        let fault = |key, message: String| match table.and_then(|table| table.get(key)) {
            Some(value) => value.fault(message),
            None => source.fault(layout.spans.objects[index], "", message),
        };
        if let Some(name) = &object.name
            && !names.insert(name)
        {
            return Err(fault("name", format!("another object is already named `{name}`")));
        }

        if !object.kind.is_player() {
            continue;
        }
        players += 1;
        if players > MAX_PLAYERS {
            return Err(fault("kind", format!("a level has at most {MAX_PLAYERS} players")));
        }

        let in_block = layout.blocks.iter().find(|block| block.contains(object.position));
        let in_box = layout
            .objects
            .iter()
            .find(|other| other.kind == Kind::Box && other.contains(object.position));
        let obstacle = in_block
            .map(|block| ("wall or floor", block.position))
            .or(in_box.map(|hazard| ("box", hazard.position)));
        if let Some((what, centre)) = obstacle {
            let kind = object.kind.name();
            return Err(fault(
                "position",
                format!("the {kind} starts inside the {what} at {centre}"),
            ));
        }
    }
    Ok(())
}

/// Checks the limits on distance, for parts that a track, a grid, a legend or a motion has moved
/// further than any number in the file.
pub(crate) fn check_extent(level: &Level) -> Result<(), Fault> {
    let Layout { blocks, objects, route, spans, .. } = &level.layout;
    let check = |what: &str, point: Vec3, offset: usize| {
        let furthest = point.abs().max_element();
        if POSITION_RANGE.contains(&furthest) {
            return Ok(());
        }
        let limit = POSITION_RANGE.end() / 1000.0;
        let message =
            format!("this {what} is {furthest:.0} m from the origin, past the limit of {limit} km");
        Err(level.fault_at(offset, message))
    };

    for (waypoint, &offset) in route.iter().zip(&spans.route) {
        check("track", waypoint.frame.position, offset)?;
        if waypoint.frame.distance > MAX_TRACK_LENGTH {
            let message = format!("more than the limit of {MAX_TRACK_LENGTH} m of track");
            return Err(level.fault_at(offset, message));
        }
    }
    for (block, &offset) in blocks.iter().zip(&spans.blocks) {
        check("block", block.position, offset)?;
    }
    for (object, &offset) in objects.iter().zip(&spans.objects) {
        for end in object.path_ends() {
            check(object.kind.name(), end, offset)?;
        }
    }
    Ok(())
}
