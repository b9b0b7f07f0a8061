//! The endless course: track is generated a few gates ahead of the ball and despawned behind it.

mod features;

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    data::{Kind, level::TrackBuilder},
    sim::{
        Id, Route, SimEvent, SimEvents, SimRng, Tick, Track, mechanics::Despawning, spawn,
        spawn_block,
    },
};

const SECTIONS_AHEAD: usize = 3;
const SECTIONS_BEHIND: usize = 1;

pub(crate) fn plugin(app: &mut App) {
    app.track::<Course>()
        .add_systems(Tick, advance_course.in_set(super::Rule::Upkeep))
        .add_systems(Startup, start_course.after(crate::sim::SpawnLevel));
}

#[derive(Resource, Serialize)]
struct Course {
    track_builder: TrackBuilder,
    /// How many sections have been generated.
    built: u32,
    sections: VecDeque<Section>,
}

/// The track up to and including one gate.
#[derive(Serialize)]
struct Section {
    /// The id of its gate, the last of its parts.
    gate: Id,
    /// Left out of the checksum, since entity ids depend on what else an app has spawned.
    #[serde(skip)]
    parts: Vec<Entity>,
    /// Metres from the start to its gate.
    end: f32,
}

fn start_course(world: &mut World) {
    let Some(end) = world.resource::<Route>().last() else { return };
    let mut course =
        Course { track_builder: TrackBuilder::after(&end.frame), built: 0, sections: default() };
    for _ in 0..SECTIONS_AHEAD {
        course.add_section(world);
    }
    world.insert_resource(course);
}

fn advance_course(world: &mut World) {
    let gate = |event: &SimEvent| match *event {
        SimEvent::Reached { kind: Kind::Gate, id, .. } => Some(id),
        _ => None,
    };
    let Some(reached) = world.resource::<SimEvents>().iter().find_map(gate) else { return };
    world.resource_scope(|world, mut course: Mut<Course>| {
        let passed = course.sections.iter().filter(|section| section.gate <= reached).count();
        while course.sections.len() < passed + SECTIONS_AHEAD {
            course.add_section(world);
        }

        for section in course.sections.drain(..passed.saturating_sub(SECTIONS_BEHIND)) {
            world.resource_mut::<Route>().retain(|waypoint| waypoint.frame.distance > section.end);
            for part in section.parts {
                if let Ok(mut part) = world.get_entity_mut(part) {
                    part.insert(Despawning::Silent);
                }
            }
        }
    });
}

impl Course {
    fn add_section(&mut self, world: &mut World) {
        let layout = features::section(
            &mut self.track_builder,
            self.built,
            &mut world.resource_mut::<SimRng>(),
        );
        self.built += 1;

        let mut parts: Vec<_> =
            layout.blocks.into_iter().map(|block| spawn_block(world, block)).collect();
        parts.extend(layout.objects.iter().map(|object| spawn(world, object)));

        let gate = parts.last().and_then(|&gate| world.get::<Id>(gate).copied());
        if let (Some(gate), Some(end)) = (gate, layout.route.last()) {
            self.sections.push_back(Section { gate, parts, end: end.frame.distance });
        }
        world.resource_mut::<Route>().extend(layout.route);
    }
}
