//! Who plays, where they start, and how they come back.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    data::{Kind, level::Object, tuning::Tuning},
    sim::{
        Clock, Controls, Id, LayerMask, Owner, Seat, Side, SimEvent, SimEvents, SpatialQuery,
        Ticks, find_spawn_point,
        mechanics::{Respawn, Shield},
        seconds, spawn_owned,
    },
};

/// Each player's seat, side and start.
#[derive(Resource, Debug, Default, Serialize)]
pub(crate) struct Roster {
    /// In the order of their seats.
    pub players: Vec<(Seat, Side, Object)>,
    /// Who has been destroyed, and when.
    fallen: Vec<(Seat, Ticks)>,
}

/// Notes who was destroyed in this tick.
pub(crate) fn note_the_fallen(
    clock: Res<Clock>,
    events: Res<SimEvents>,
    mut roster: ResMut<Roster>,
) {
    for event in events.iter() {
        if let SimEvent::Destroyed { seat: Some(seat), .. } = *event {
            roster.fallen.push((seat, clock.now));
        }
    }
}

/// Brings back each player who has waited long enough, shielded, at the safest of the starts.
pub(crate) fn revive(world: &mut World) {
    let (now, rules) = (world.resource::<Clock>().now, world.resource::<Tuning>().waves);
    let due = |&mut (_, fell): &mut (Seat, Ticks)| now > fell + seconds(rules.respawn_delay);
    let due: Vec<_> = world.resource_mut::<Roster>().fallen.extract_if(.., due).collect();
    for (seat, _) in due {
        let vehicles = world.query_filtered::<(&Transform, &Side), With<Controls>>();
        let players = &world.resource::<Roster>().players;
        let Some((_, side, own)) = players.iter().find(|player| player.0 == seat) else { continue };
        let safety = |start: &&Object| {
            let opponents = vehicles.iter_manual(world).filter(|(_, other)| *other != side);
            let nearest = opponents
                .map(|(pose, _)| pose.translation.distance(start.position))
                .fold(1e3, f32::min);
            let taken = !SpatialQuery::of(world)
                .overlap_sphere(
                    start.position,
                    start.size.x / 2.0,
                    LayerMask::PROPS | LayerMask::BODIES,
                )
                .is_empty();
            (!taken, (nearest * 100.0) as u32)
        };
        let start = players.iter().map(|(_, _, start)| start).max_by_key(safety).unwrap_or(own);
        let (mut object, side) = (Object { position: start.position, ..own.clone() }, *side);
        let radius = match object.kind {
            Kind::Tank => world.resource::<Tuning>().tank.radius,
            _ => object.size.x / 2.0,
        };
        if let Some(free) = find_spawn_point(world, &[object.position], radius, None) {
            object.position = free;
        }
        let vehicle = spawn_owned(world, &object, Owner::Player(seat, side));
        let id = world
            .entity_mut(vehicle)
            .insert(Shield { until: now + seconds(rules.respawn_shield) })
            .get::<Id>()
            .copied();
        world
            .resource_mut::<SimEvents>()
            .extend(id.map(|id| SimEvent::Respawned { id, at: object.position }));
    }
}

/// Lets players who fall or are crushed after the verdict return to their starts.
pub(crate) fn allow_respawns(
    mut commands: Commands,
    roster: Res<Roster>,
    vehicles: Query<(Entity, &Seat), Without<Respawn>>,
) {
    for (vehicle, seat) in &vehicles {
        if let Some((.., start)) = roster.players.iter().find(|player| player.0 == *seat) {
            commands.entity(vehicle).insert(Respawn::at(start.position));
        }
    }
}

/// Where the players are now.
pub(crate) fn positions(world: &mut World) -> Vec<Vec3> {
    world
        .query_filtered::<&Transform, With<Seat>>()
        .iter(world)
        .map(|pose| pose.translation)
        .collect()
}
