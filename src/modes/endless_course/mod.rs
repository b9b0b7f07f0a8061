//! The endless course: it is built a few gates ahead of the ball and taken up behind it.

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
        .add_systems(Tick, follow_ball.in_set(super::Rule::Supply))
        .add_systems(Startup, begin.after(crate::sim::Populate));
}

#[derive(Resource, Serialize)]
struct Course {
    track_builder: TrackBuilder,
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

fn begin(world: &mut World) {
    let Some(end) = world.resource::<Route>().last() else { return };
    let mut endless_course =
        Course { track_builder: TrackBuilder::after(&end.frame), built: 0, sections: default() };
    (0..SECTIONS_AHEAD).for_each(|_| endless_course.extend(world));
    world.insert_resource(endless_course);
}

fn follow_ball(world: &mut World) {
    let gate = |event: &SimEvent| match *event {
        SimEvent::Reached { kind: Kind::Gate, id, .. } => Some(id),
        _ => None,
    };
    let Some(reached) = world.resource::<SimEvents>().iter().find_map(gate) else { return };
    world.resource_scope(|world, mut endless_course: Mut<Course>| {
        let behind =
            endless_course.sections.iter().filter(|section| section.gate <= reached).count();
        while endless_course.sections.len() < behind + SECTIONS_AHEAD {
            endless_course.extend(world);
        }
        for section in endless_course.sections.drain(..behind.saturating_sub(SECTIONS_BEHIND)) {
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
    fn extend(&mut self, world: &mut World) {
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
