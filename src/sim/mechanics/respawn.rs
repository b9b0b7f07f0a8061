//! What becomes of a vehicle that falls off or is crushed.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use serde::Serialize;

use super::{Damage, Health, Shield};
use crate::{
    data::tuning::Tuning,
    sim::{Blame, Cause, Clock, Event, Events, Id, Size, Standing, find_spawn_point, seconds},
};

/// How many checkpoints a vehicle remembers, for when there is no room at the last one.
const ANCHORS: usize = 4;

/// A vehicle cannot go on from where it is.
#[derive(Message, Debug, Clone, Copy)]
pub struct Mishap {
    /// Which.
    pub vehicle: Entity,
    /// Why not.
    pub cause: Cause,
}

/// Where a vehicle returns to after a [`Mishap`]. One without this is destroyed.
#[derive(Component, Debug, Clone, Serialize)]
pub struct Respawn {
    /// Points to find a spawn point near, the latest first. There is at least one.
    anchors: Vec<Vec3>,
}

impl Respawn {
    /// Returning to the floor at `position`.
    pub fn at(position: Vec3) -> Self {
        Self { anchors: vec![position] }
    }

    pub(super) fn advance_to(&mut self, position: Vec3) {
        self.anchors.insert(0, position);
        self.anchors.truncate(ANCHORS);
    }
}

pub(super) fn recover(
    mut commands: Commands,
    tuning: Res<Tuning>,
    standing: Res<Standing>,
    mut mishaps: MessageReader<Mishap>,
    vehicles: Query<(&Health, &Blame, Has<Respawn>)>,
    mut damage: MessageWriter<Damage>,
) {
    for &Mishap { vehicle, cause } in mishaps.read() {
        let Ok((health, &blame, returns)) = vehicles.get(vehicle) else { continue };
        let amount = if returns { tuning.ball.fall_damage } else { health.left };
        damage.write(Damage { target: vehicle, amount, cause, blame, from: None });
        // Once the round is decided, a player takes no damage.
        if returns && (amount < health.left || standing.verdict.is_some()) {
            commands.queue(move |world: &mut World| respawn(world, vehicle));
        }
    }
}

fn respawn(world: &mut World, vehicle: Entity) {
    let (&id, size, respawn) = world.entity(vehicle).components::<(&Id, &Size, &Respawn)>();
    let (radius, anchors) = (size.radius(), respawn.anchors.clone());
    // A level with no floor at all has only the place that it gave.
    let at = find_spawn_point(world, &anchors, radius, Some(vehicle)).unwrap_or(anchors[0]);
    let shield = seconds(world.resource::<Tuning>().ball.respawn_shield);
    let until = world.resource::<Clock>().now + shield;
    let mut vehicle = world.entity_mut(vehicle);
    vehicle.insert((Velocity::zero(), Shield { until }));
    if let Some(mut pose) = vehicle.get_mut::<Transform>() {
        pose.translation = at;
    }
    world.resource_mut::<Events>().push(Event::Respawned { id, at });
}
