//! Respawns a level's pickups some time after they are collected.

use bevy::prelude::*;
use serde::Serialize;

use super::Rule;
use crate::{
    data::{
        Kind,
        level::{Level, Object},
        tuning::Tuning,
    },
    sim::{Clock, SimEvent, SimEvents, Tick, Ticks, Track, seconds, spawn},
};

#[derive(Resource, Serialize)]
struct PickupSpawns(Vec<PickupSpawn>);

/// One of the level's pickups.
#[derive(Serialize)]
struct PickupSpawn {
    object: Object,
    /// `None` while it is there to collect.
    taken_at: Option<Ticks>,
}

impl PickupSpawn {
    fn is_taken_by(&self, event: &SimEvent) -> bool {
        let SimEvent::PickedUp { pickup, at, .. } = *event else { return false };
        at == self.object.position && Kind::Pickup(pickup) == self.object.kind
    }
}

pub(crate) fn rules(app: &mut App, level: &Level) {
    let pickups =
        level.layout.objects.iter().filter(|object| matches!(object.kind, Kind::Pickup(_)));
    let spawns = pickups.map(|object| PickupSpawn {
        object: Object { name: None, ..object.clone() },
        taken_at: None,
    });
    app.insert_resource(PickupSpawns(spawns.collect()))
        .track::<PickupSpawns>()
        .add_systems(Tick, respawn_pickups.in_set(Rule::Upkeep));
}

fn respawn_pickups(
    mut commands: Commands,
    clock: Res<Clock>,
    tuning: Res<Tuning>,
    events: Res<SimEvents>,
    mut spawns: ResMut<PickupSpawns>,
) {
    for pickup in &mut spawns.0 {
        if events.iter().any(|event| pickup.is_taken_by(event)) {
            pickup.taken_at = Some(clock.now);
        } else if let Some(taken_at) = pickup.taken_at
            && clock.now - taken_at >= seconds(tuning.waves.restock)
        {
            pickup.taken_at = None;
            let object = pickup.object.clone();
            commands.queue(move |world: &mut World| {
                spawn(world, &object);
            });
        }
    }
}
