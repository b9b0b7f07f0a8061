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
    sim::{Clock, Event, Events, Tick, Ticks, Track, seconds, spawn},
};

/// The level's pickups, each with when it was taken.
#[derive(Resource, Serialize)]
struct Shelves(Vec<(Object, Option<Ticks>)>);

pub fn restock(app: &mut App, level: &Level) {
    let pickups =
        level.layout.objects.iter().filter(|object| matches!(object.kind, Kind::Pickup(_)));
    app.insert_resource(Shelves(
        pickups.map(|object| (Object { name: None, ..object.clone() }, None)).collect(),
    ))
    .track::<Shelves>()
    .add_systems(Tick, refill.in_set(Rule::Supply));
}

fn refill(
    mut commands: Commands,
    clock: Res<Clock>,
    tuning: Res<Tuning>,
    events: Res<Events>,
    mut shelves: ResMut<Shelves>,
) {
    for (object, taken) in &mut shelves.0 {
        let is_this = |event: &Event| matches!(*event, Event::PickedUp { pickup, at, .. } if at == object.position && Kind::Pickup(pickup) == object.kind);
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
