//! Respawning: returns a vehicle that fell off or was crushed to its last checkpoint.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use serde::Serialize;

use super::{Damage, Health, Mover, Shield};
use crate::{
    data::tuning::Tuning,
    sim::{
        Attribution, Cause, Clock, Id, LayerMask, MatchState, SimEvent, SimEvents, Size,
        SpatialQuery, Ticks, find_spawn_point, seconds,
    },
};

/// How many checkpoints a vehicle remembers, for when there is no room at the last one.
const MAX_ANCHORS: usize = 4;
/// The most seconds that a vehicle waits for moving things to make room.
const MAX_WAIT: f32 = 5.0;
/// Ticks between searches for a spawn point.
const RETRY_INTERVAL: u32 = 12;

/// A vehicle has left the world or been crushed.
#[derive(Message, Debug, Clone, Copy)]
pub(crate) struct OutOfPlay {
    pub vehicle: Entity,
    pub cause: Cause,
}

/// Where a vehicle returns to after an [`OutOfPlay`]. One without this is destroyed.
#[derive(Component, Debug, Clone, Serialize)]
pub(crate) struct Respawn {
    /// Points to find a spawn point near, the latest first. There is at least one.
    anchors: Vec<Vec3>,
    /// When it went out of play, until a spawn point is found for it.
    waiting_since: Option<Ticks>,
}

impl Respawn {
    /// Respawns on the floor near `position`.
    pub(crate) fn at(position: Vec3) -> Self {
        Self { anchors: vec![position], waiting_since: None }
    }

    pub(super) fn push_anchor(&mut self, position: Vec3) {
        self.anchors.insert(0, position);
        self.anchors.truncate(MAX_ANCHORS);
    }
}

pub(super) fn handle_out_of_play(
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    match_state: Res<MatchState>,
    mut out_of_play: MessageReader<OutOfPlay>,
    mut vehicles: Query<(&Health, &Attribution, Option<&mut Respawn>)>,
    mut damage: MessageWriter<Damage>,
) {
    for &OutOfPlay { vehicle, cause } in out_of_play.read() {
        let Ok((health, &attribution, respawn)) = vehicles.get_mut(vehicle) else { continue };
        if respawn.as_ref().is_some_and(|respawn| respawn.waiting_since.is_some()) {
            continue;
        }
        let amount = if respawn.is_some() { tuning.ball.fall_damage } else { health.left };
        damage.write(Damage { target: vehicle, amount, cause, attribution, from: None });
        // Once the round is decided, a player takes no damage.
        if let Some(mut respawn) = respawn
            && (amount < health.left || match_state.verdict.is_some())
        {
            respawn.waiting_since = Some(clock.now);
        }
    }
}

pub(super) fn respawn_waiting(
    mut commands: Commands,
    clock: Res<Clock>,
    vehicles: Query<(Entity, &Id, &Respawn)>,
) {
    let mut waiting: Vec<_> = vehicles
        .iter()
        .filter_map(|(vehicle, &id, respawn)| {
            Some((id, vehicle, clock.now - respawn.waiting_since?))
        })
        .collect();
    // The first to search gets the best place, so the order must be deterministic.
    waiting.sort_by_key(|&(id, ..)| id);
    for (_, vehicle, waited) in waiting {
        if waited.0.is_multiple_of(RETRY_INTERVAL) {
            commands.queue(move |world: &mut World| try_respawn(world, vehicle, waited));
        }
    }
}

fn try_respawn(world: &mut World, vehicle: Entity, waited: Ticks) {
    let (&id, size, respawn) = world.entity(vehicle).components::<(&Id, &Size, &Respawn)>();
    let radius = size.radius();
    let anchors = respawn.anchors.clone();
    let spawn_point = find_spawn_point(world, &anchors, radius, Some(vehicle));
    let has_movers = world.query::<&Mover>().iter(world).next().is_some();
    if spawn_point.is_none() && has_movers && waited < seconds(MAX_WAIT) {
        return;
    }

    // With no spawn point at all, fall back to the anchor itself.
    let at = spawn_point.unwrap_or(anchors[0]);
    let floor =
        SpatialQuery::of(world).raycast(at, at - Vec3::Y * radius * 2.0, LayerMask::SCENERY);
    let floor_velocity = floor.and_then(|floor| world.get::<Velocity>(floor.entity));
    let velocity = Velocity::linear(floor_velocity.map_or(Vec3::ZERO, |floor| floor.linear));

    let shield = seconds(world.resource::<Tuning>().ball.respawn_shield);
    let until = world.resource::<Clock>().now + shield;
    let mut vehicle = world.entity_mut(vehicle);
    vehicle.insert((velocity, Shield { until }, Respawn { anchors, waiting_since: None }));
    if let Some(mut pose) = vehicle.get_mut::<Transform>() {
        pose.translation = at;
    }
    world.resource_mut::<SimEvents>().push(SimEvent::Respawned { id, at });
}
