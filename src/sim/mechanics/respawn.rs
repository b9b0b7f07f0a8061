//! What becomes of a vehicle that falls off or is crushed.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use serde::Serialize;

use super::{Damage, Health, Shield};
use crate::{
    data::tuning::Tuning,
    sim::{Blame, Cause, Clock, Event, Events, Id, seconds},
};

/// A vehicle cannot go on from where it is.
#[derive(Message, Debug, Clone, Copy)]
pub struct Mishap {
    /// Which.
    pub vehicle: Entity,
    /// Why not.
    pub cause: Cause,
}

/// Where a vehicle returns to after a [`Mishap`]. One without this is destroyed.
#[derive(Component, Debug, Serialize)]
pub struct Respawn {
    /// The place for its centre.
    pub position: Vec3,
}

impl Respawn {
    /// Returning to `position`.
    pub fn at(position: Vec3) -> Self {
        Self { position }
    }
}

pub(super) fn recover(
    mut commands: Commands,
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut mishaps: MessageReader<Mishap>,
    mut vehicles: Query<(&Id, &Health, &Blame, Option<&Respawn>, &mut Transform, &mut Velocity)>,
    mut damage: MessageWriter<Damage>,
    mut events: ResMut<Events>,
) {
    for &Mishap { vehicle, cause } in mishaps.read() {
        let Ok((&id, health, &blame, respawn, mut pose, mut velocity)) = vehicles.get_mut(vehicle)
        else {
            continue;
        };
        let amount = if respawn.is_some() { tuning.ball.fall_damage } else { health.left };
        damage.write(Damage { target: vehicle, amount, cause, blame, from: None });
        if let Some(respawn) = respawn.filter(|_| amount < health.left) {
            pose.translation = respawn.position;
            *velocity = Velocity::zero();
            commands
                .entity(vehicle)
                .insert(Shield { until: clock.now + seconds(tuning.ball.respawn_shield) });
            events.push(Event::Respawned { id, at: respawn.position });
        }
    }
}
