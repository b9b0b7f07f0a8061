//! What becomes of a vehicle that falls off or is crushed.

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
const ANCHORS: usize = 4;
/// The most seconds that a vehicle waits for moving things to make room.
const LONGEST_WAIT: f32 = 5.0;
/// Ticks between its searches.
const RETRY: u32 = 12;

/// A vehicle cannot go on from where it is.
#[derive(Message, Debug, Clone, Copy)]
pub(crate) struct OutOfPlay {
    /// Which.
    pub vehicle: Entity,
    /// Why not.
    pub cause: Cause,
}

/// Where a vehicle returns to after a [`OutOfPlay`]. One without this is destroyed.
#[derive(Component, Debug, Clone, Serialize)]
pub(crate) struct Respawn {
    /// Points to find a spawn point near, the latest first. There is at least one.
    anchors: Vec<Vec3>,
    /// When its mishap was, while there is no room for it.
    waiting_since: Option<Ticks>,
}

impl Respawn {
    /// Returning to the floor at `position`.
    pub(crate) fn at(position: Vec3) -> Self {
        Self { anchors: vec![position], waiting_since: None }
    }

    pub(super) fn advance_to(&mut self, position: Vec3) {
        self.anchors.insert(0, position);
        self.anchors.truncate(ANCHORS);
    }
}

pub(super) fn recover(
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

pub(super) fn bring_back(
    mut commands: Commands,
    clock: Res<Clock>,
    vehicles: Query<(Entity, &Id, &Respawn)>,
) {
    let waiting = vehicles.iter().filter_map(|(vehicle, &id, respawn)| {
        Some((id, vehicle, clock.now - respawn.waiting_since?))
    });
    // The first to search gets the best place.
    let mut waiting: Vec<_> = waiting.collect();
    waiting.sort_by_key(|&(id, ..)| id);
    for (_, vehicle, waited) in waiting {
        if waited.0.is_multiple_of(RETRY) {
            commands.queue(move |world: &mut World| respawn(world, vehicle, waited));
        }
    }
}

fn respawn(world: &mut World, vehicle: Entity, waited: Ticks) {
    let (&id, size, respawn) = world.entity(vehicle).components::<(&Id, &Size, &Respawn)>();
    let (radius, anchors) = (size.radius(), respawn.anchors.clone());
    let found = find_spawn_point(world, &anchors, radius, Some(vehicle));
    let may_change = world.query::<&Mover>().iter(world).next().is_some();
    if found.is_none() && may_change && waited < seconds(LONGEST_WAIT) {
        return;
    }
    // A level with no floor at all has only the place that it gave.
    let at = found.unwrap_or(anchors[0]);
    let floor =
        SpatialQuery::of(world).raycast(at, at - Vec3::Y * radius * 2.0, LayerMask::SCENERY);
    let carried = floor.and_then(|floor| world.get::<Velocity>(floor.entity));
    let velocity = Velocity::linear(carried.map_or(Vec3::ZERO, |floor| floor.linear));
    let shield = seconds(world.resource::<Tuning>().ball.respawn_shield);
    let until = world.resource::<Clock>().now + shield;
    let mut vehicle = world.entity_mut(vehicle);
    vehicle.insert((velocity, Shield { until }, Respawn { anchors, waiting_since: None }));
    if let Some(mut pose) = vehicle.get_mut::<Transform>() {
        pose.translation = at;
    }
    world.resource_mut::<SimEvents>().push(SimEvent::Respawned { id, at });
}
