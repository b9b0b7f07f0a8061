//! Checks that a level which reads well can also be played.

use std::collections::BTreeSet;

use super::{Category, Layout, Level, MAX_PLAYERS, Mode};
use crate::data::{Fault, Kind, reader::Table};

/// Checks that the level holds what its mode needs.
pub fn level(level: &Level, file: Table) -> Result<(), Fault> {
    let holds = |wanted: fn(Kind) -> bool| level.layout.objects.iter().any(|o| wanted(o.kind));
    let campaign = level.category == Category::Campaign;
    let needs = match level.mode {
        Mode::Arena => vec![
            (holds(|kind| kind == Kind::Tank), "a `tank` for the player"),
            (!campaign || holds(|kind| matches!(kind, Kind::Enemy(_))), "an enemy"),
            (campaign, "`kind = \"campaign\"`"),
        ],
        Mode::Ball => vec![
            (holds(|kind| kind == Kind::Ball), "a `ball` for the player"),
            (!campaign || holds(|kind| kind == Kind::Goal), "a `goal`"),
            (level.time_limit.is_some(), "a `time_limit`"),
            (campaign || level.category == Category::Endless, "`kind` to be campaign or endless"),
            (campaign || !level.layout.route.is_empty(), "a `[track]` to grow from"),
        ],
        Mode::Sandbox => vec![(level.category == Category::Sandbox, "`kind = \"sandbox\"`")],
    };
    match needs.into_iter().find(|(met, _)| !met) {
        Some((_, what)) => {
            Err(file.need("mode")?.fault(format!("this {} level needs {what}", level.mode)))
        }
        None => Ok(()),
    }
}

/// Checks names and players' starts. `written` are the tables of the layout's last objects.
pub fn starts(layout: &Layout, file: Table, written: &[Table]) -> Result<(), Fault> {
    let drawn = layout.objects.len() - written.len();
    let mut names = BTreeSet::new();
    let mut players = 0;
    for (index, object) in layout.objects.iter().enumerate() {
        let table = index.checked_sub(drawn).map_or(file, |index| written[index]);
        let fault = |key, message: String| match table.get(key).or(table.get("map")) {
            Some(value) => value.fault(message),
            None => table.fault(message),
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
