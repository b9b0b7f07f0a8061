//! Spawners: each time that a signal comes on, they spawn a copy of an object.

use bevy::prelude::*;
use serde::Serialize;

use super::SignalState;
use crate::{
    data::{Kind, level::Object, tuning::Tuning},
    sim::{Attribution, Id, SimEvent, SimEvents, mechanics::Credit, spawn},
};

#[derive(Component, Debug, Serialize)]
pub(crate) struct Spawner {
    object: Object,
    #[serde(skip)]
    source: Entity,
    was_on: bool,
    has_spawned: bool,
    /// Its copies, some of which may be gone.
    #[serde(skip)]
    copies: Vec<Entity>,
}

impl Spawner {
    pub(super) fn new(object: Object, source: Entity) -> Self {
        Self { object, source, was_on: false, has_spawned: false, copies: Vec::new() }
    }

    /// Whether it holds an enemy that has not yet appeared, so that the level is not cleared.
    pub(crate) fn holds_enemy(&self) -> bool {
        !self.has_spawned && self.object.kind.is_hostile()
    }
}

pub(super) fn spawn_on_signal(
    mut commands: Commands,
    tuning: Res<Tuning>,
    signals: Query<&SignalState>,
    things: Query<(), With<Id>>,
    mut spawners: Query<(Entity, &mut Spawner)>,
) {
    for (entity, mut spawner) in &mut spawners {
        let signal = signals.get(spawner.source).copied().unwrap_or_default();
        let was_on = std::mem::replace(&mut spawner.was_on, signal.is_on);
        if was_on || !signal.is_on {
            continue;
        }
        spawner.copies.retain(|&copy| things.contains(copy));
        if spawner.copies.len() >= tuning.parts.max_spawned as usize {
            continue;
        }

        let mut object = spawner.object.clone();
        // Names are unique.
        if std::mem::replace(&mut spawner.has_spawned, true) {
            object.name = None;
        }
        commands.queue(move |world: &mut World| {
            let copy = spawn(world, &object);
            if let Some(mut spawner) = world.get_mut::<Spawner>(entity) {
                spawner.copies.push(copy);
            }
            if matches!(object.kind, Kind::Shot(_)) {
                world
                    .entity_mut(copy)
                    .insert(Attribution { banks: 0, ..signal.attribution.passed_on() });
            } else if !object.kind.is_vehicle() {
                world.write_message(Credit { target: copy, attribution: signal.attribution });
            }
            world.resource_mut::<SimEvents>().push(SimEvent::Spawned { at: object.position });
        });
    }
}
