//! The list of players and their spawn points, and respawning after death.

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

/// Each player's seat, side and starting object.
#[derive(Resource, Debug, Default, Serialize)]
pub(crate) struct Roster {
    /// In the order of their seats.
    pub players: Vec<Player>,
    /// The players who are waiting to respawn.
    deaths: Vec<Death>,
}

#[derive(Debug, Serialize)]
struct Death {
    seat: Seat,
    at: Ticks,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Player {
    pub seat: Seat,
    pub side: Side,
    pub start: Object,
}

impl Roster {
    fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.iter().find(|player| player.seat == seat)
    }
}

pub(crate) fn record_deaths(clock: Res<Clock>, events: Res<SimEvents>, mut roster: ResMut<Roster>) {
    for event in events.iter() {
        if let SimEvent::Destroyed { seat: Some(seat), .. } = *event {
            roster.deaths.push(Death { seat, at: clock.now });
        }
    }
}

/// Respawns each player who has waited long enough, shielded, at the safest of the starts.
pub(crate) fn respawn_players(world: &mut World) {
    let now = world.resource::<Clock>().now;
    let rules = world.resource::<Tuning>().waves;
    let is_due = |death: &mut Death| now > death.at + seconds(rules.respawn_delay);
    let due: Vec<_> = world.resource_mut::<Roster>().deaths.extract_if(.., is_due).collect();

    for Death { seat, .. } in due {
        let Some(Player { side, start: mut object, .. }) =
            world.resource::<Roster>().player(seat).cloned()
        else {
            continue;
        };
        object.position = safest_start(world, side).unwrap_or(object.position);
        let radius = match object.kind {
            Kind::Tank => world.resource::<Tuning>().tank.radius,
            _ => object.size.x / 2.0,
        };
        if let Some(free) = find_spawn_point(world, &[object.position], radius, None) {
            object.position = free;
        }

        let vehicle = spawn_owned(world, &object, Owner::Player(seat, side));
        world.entity_mut(vehicle).insert(Shield { until: now + seconds(rules.respawn_shield) });
        if let Some(&id) = world.get::<Id>(vehicle) {
            world.resource_mut::<SimEvents>().push(SimEvent::Respawned { id, at: object.position });
        }
    }
}

/// The player start that is furthest from the opponents of `side`. A free one is preferred.
fn safest_start(world: &mut World, side: Side) -> Option<Vec3> {
    let vehicles = world.query_filtered::<(&Transform, &Side), With<Controls>>();
    let safety = |start: &&Object| {
        let opponents = vehicles.iter_manual(world).filter(|(_, other)| **other != side);
        let nearest = opponents
            .map(|(pose, _)| pose.translation.distance(start.position))
            .fold(1e3, f32::min);
        let is_free = SpatialQuery::of(world)
            .overlap_sphere(
                start.position,
                start.size.x / 2.0,
                LayerMask::PROPS | LayerMask::BODIES,
            )
            .is_empty();
        (is_free, (nearest * 100.0) as u32)
    };
    let starts = world.resource::<Roster>().players.iter().map(|player| &player.start);
    starts.max_by_key(safety).map(|start| start.position)
}

/// Lets players who fall or are crushed after the verdict return to their starts.
pub(crate) fn allow_respawns(
    mut commands: Commands,
    roster: Res<Roster>,
    vehicles: Query<(Entity, &Seat), Without<Respawn>>,
) {
    for (vehicle, seat) in &vehicles {
        if let Some(Player { start, .. }) = roster.player(*seat) {
            commands.entity(vehicle).insert(Respawn::at(start.position));
        }
    }
}

pub(crate) fn player_positions(world: &mut World) -> Vec<Vec3> {
    world
        .query_filtered::<&Transform, With<Seat>>()
        .iter(world)
        .map(|pose| pose.translation)
        .collect()
}
