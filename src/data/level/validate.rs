//! Checks that a level which reads well can also be played.

use std::collections::BTreeSet;

use bevy::math::Vec3;

use super::{Category, Layout, Level, MAX_PLAYERS, Mode, parse::REACH, track::MAX_ROUTE};
use crate::data::{Fault, Kind, Source, reader::Table};

/// Checks that the level holds what its mode needs.
pub fn level(level: &Level, file: Table) -> Result<(), Fault> {
    let Level { mode, category, layout, waves, .. } = level;
    let count = |wanted: &dyn Fn(Kind) -> bool| {
        layout.objects.iter().filter(|object| wanted(object.kind)).count()
    };
    let holds = |wanted: Kind| count(&|kind| kind == wanted) > 0;
    let (campaign, endless) = (*category == Category::Campaign, *category == Category::Endless);
    let arriving = || waves.iter().flatten().copied();
    let foes = || {
        layout
            .objects
            .iter()
            .map(|object| object.kind)
            .chain(arriving())
            .filter(|kind| kind.is_hostile())
    };
    let vehicle = format!(
        "a `{}` for the player, and no other vehicle",
        mode.vehicle().map_or("", Kind::name)
    );
    let own_vehicle = mode
        .vehicle()
        .is_none_or(|own| holds(own) && count(&|kind| kind.is_player() && kind != own) == 0);
    let mut needs = vec![(own_vehicle, vehicle.as_str())];
    needs.extend(match mode {
        Mode::Arena => vec![
            (*category != Category::Sandbox, "`kind` to be campaign, endless or versus"),
            (!campaign || foes().count() > 0, "an enemy"),
            (holds(Kind::Pad) || waves.is_empty() && !endless, "a `pad` for its waves to land on"),
            (
                *category != Category::Versus || count(&Kind::is_player) > 1,
                "a `tank` for each of at least two players",
            ),
        ],
        Mode::Ball => vec![
            (!campaign || holds(Kind::Goal), "a `goal`"),
            (level.time_limit.is_some(), "a `time_limit`"),
            (campaign || endless, "`kind` to be campaign or endless"),
            (campaign || !layout.route.is_empty(), "a `[track]` to grow from"),
        ],
        Mode::Spacebox | Mode::Invaders | Mode::Skyline => vec![
            (campaign || endless, "`kind` to be campaign or endless"),
            (!campaign || foes().count() > 0, "an enemy"),
            (foes().all(|kind| matches!(kind, Kind::Flyer(_))), "arcade enemies, not tanks"),
        ],
        Mode::Sandbox => vec![(*category == Category::Sandbox, "`kind = \"sandbox\"`")],
    });
    let has_waves = mode.is_arcade() || *mode == Mode::Arena && *category != Category::Versus;
    needs.push((has_waves || waves.is_empty(), "no `waves`, which it would ignore"));
    match needs.into_iter().find(|(met, _)| !met) {
        Some((_, what)) => {
            Err(file.need("mode")?.fault(format!("this {} level needs {what}", level.mode)))
        }
        None => Ok(()),
    }
}

/// Checks names and players' starts. `written` are the tables of the layout's last objects.
pub fn starts(layout: &Layout, source: &Source, written: &[Table]) -> Result<(), Fault> {
    let drawn = layout.objects.len() - written.len();
    let mut names = BTreeSet::new();
    let mut players = 0;
    for (index, object) in layout.objects.iter().enumerate() {
        let table = index.checked_sub(drawn).map(|index| written[index]);
        let fault = |key, message: String| match table.and_then(|table| table.get(key)) {
            Some(value) => value.fault(message),
            None => source.fault(layout.origins.objects[index], "", message),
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
pub fn extent(level: &Level) -> Result<(), Fault> {
    let Layout { blocks, objects, route, origins } = &level.layout;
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
    for (waypoint, &origin) in route.iter().zip(&origins.route) {
        check("track", waypoint.frame.position, origin)?;
        if waypoint.frame.distance > MAX_ROUTE {
            let message = format!("more than the limit of {MAX_ROUTE} m of track");
            return Err(level.fault_at(origin, message));
        }
    }
    for (block, &origin) in blocks.iter().zip(&origins.blocks) {
        check("block", block.position, origin)?;
    }
    for (object, &origin) in objects.iter().zip(&origins.objects) {
        for end in object.ends() {
            check(object.kind.name(), end, origin)?;
        }
    }
    Ok(())
}
