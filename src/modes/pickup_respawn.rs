//! Pickups that come back some time after they are collected.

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

/// The level's pickups, each with when it was taken.
#[derive(Resource, Serialize)]
struct PickupSpawns(Vec<(Object, Option<Ticks>)>);

pub(crate) fn restock(app: &mut App, level: &Level) {
    let pickups =
        level.layout.objects.iter().filter(|object| matches!(object.kind, Kind::Pickup(_)));
    app.insert_resource(PickupSpawns(
        pickups.map(|object| (Object { name: None, ..object.clone() }, None)).collect(),
    ))
    .track::<PickupSpawns>()
    .add_systems(Tick, refill.in_set(Rule::Supply));
}

fn refill(
    mut commands: Commands,
    clock: Res<Clock>,
    tuning: Res<Tuning>,
    events: Res<SimEvents>,
    mut spawns: ResMut<PickupSpawns>,
) {
    for (object, taken) in &mut spawns.0 {
        let is_this = |event: &SimEvent| matches!(*event, SimEvent::PickedUp { pickup, at, .. } if at == object.position && Kind::Pickup(pickup) == object.kind);
        if events.iter().any(is_this) {
            *taken = Some(clock.now);
        } else if taken
            .take_if(|taken| clock.now - *taken >= seconds(tuning.waves.restock))
            .is_some()
        {
            let object = object.clone();
            commands.queue(move |world: &mut World| _ = spawn(world, &object));
        }
    }
}
