//! Checks that a level which reads well can also be played.

use super::Contest;
use std::collections::BTreeSet;

use bevy::math::Vec3;

use super::{Category, Layout, Level, MAX_PLAYERS, parse::REACH, track::MAX_ROUTE};
use crate::{
    data::{Kind, Source, reader::Table},
    fault::Fault,
};

/// Checks that the level holds what its mode needs.
pub(crate) fn level(level: &Level, file: Table) -> Result<(), Fault> {
    match unmet_need(level) {
        Some(what) => {
            Err(file.required("mode")?.fault(format!("this {} level needs {what}", level.mode)))
        }
        None => Ok(()),
    }
}

fn unmet_need(level: &Level) -> Option<String> {
    let Level { mode, category, layout, waves, .. } = level;
    let schema = mode.schema();
    let placed: Vec<Kind> = layout.objects.iter().map(|object| object.kind).collect();
    let players: Vec<Kind> = placed.iter().copied().filter(|kind| kind.is_player()).collect();
    let everything = placed.iter().chain(waves.iter().flatten());
    let enemies: Vec<Kind> = everything.copied().filter(|kind| kind.is_hostile()).collect();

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

    let (campaign, endless) = (*category == Category::Campaign, *category == Category::Endless);
    let (versus, race) = (*category == Category::Versus, schema.contest == Contest::Race);
    let has_waves = matches!(schema.contest, Contest::Waves { .. }) && !versus;
    let drops_waves =
        schema.contest == Contest::Waves { on_pads: true } && (endless || !waves.is_empty());
    let need = if has_waves && campaign && enemies.is_empty() {
        "an enemy"
    } else if drops_waves && !placed.contains(&Kind::Pad) {
        "a `pad` for its waves to land on"
    } else if versus && players.len() < 2 {
        return Some(format!("a `{}` for each of at least two players", schema.vehicle?.name()));
    } else if race && campaign && !placed.contains(&Kind::Goal) {
        "a `goal`"
    } else if race && level.time_limit.is_none() {
        "a `time_limit`"
    } else if race && endless && layout.route.is_empty() {
        "a `[track]` to grow from"
    } else if schema.is_arcade && enemies.iter().any(|kind| matches!(kind, Kind::Enemy(_))) {
        "arcade enemies, not tanks"
    } else if !has_waves && !waves.is_empty() {
        "no `waves`, which it would ignore"
    } else {
        return None;
    };
    Some(need.to_owned())
}

/// Checks names and players' starts. `written` are the tables of the layout's last objects.
pub(crate) fn starts(layout: &Layout, source: &Source, written: &[Table]) -> Result<(), Fault> {
    let drawn = layout.objects.len() - written.len();
    let mut names = BTreeSet::new();
    let mut players = 0;
    for (index, object) in layout.objects.iter().enumerate() {
        let table = index.checked_sub(drawn).map(|index| written[index]);
        let fault = |key, message: String| match table.and_then(|table| table.get(key)) {
            Some(value) => value.fault(message),
            None => source.fault(layout.spans.objects[index], "", message),
        };
        if let Some(name) = object.name.as_ref().filter(|name| !names.insert(*name)) {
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

/// Checks the limits on distance, for parts that a track, a grid, a legend or a motion has carried
/// further than any number in the file.
pub(crate) fn extent(level: &Level) -> Result<(), Fault> {
    let Layout { blocks, objects, route, spans } = &level.layout;
    let check = |what: &str, point: Vec3, origin: usize| {
        let furthest = point.abs().max_element();
        if REACH.contains(&furthest) {
            return Ok(());
        }
        let limit = REACH.end() / 1000.0;
        let message =
            format!("this {what} is {furthest:.0} m from the origin, past the limit of {limit} km");
        Err(level.fault_at(origin, message))
    };
    for (waypoint, &origin) in route.iter().zip(&spans.route) {
        check("track", waypoint.frame.position, origin)?;
        if waypoint.frame.distance > MAX_ROUTE {
            let message = format!("more than the limit of {MAX_ROUTE} m of track");
            return Err(level.fault_at(origin, message));
        }
    }
    for (block, &origin) in blocks.iter().zip(&spans.blocks) {
        check("block", block.position, origin)?;
    }
    for (object, &origin) in objects.iter().zip(&spans.objects) {
        for end in object.ends() {
            check(object.kind.name(), end, origin)?;
        }
    }
    Ok(())
}
