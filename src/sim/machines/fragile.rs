//! Parts that give way: floors that crumble under a vehicle, and glass that breaks at speed.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use serde::Serialize;

use crate::{
    data::Kind,
    sim::{
        Attribution, Cause, Contact, Controls, SimEvent, SimEvents,
        mechanics::{Age, Damage, Health},
    },
};

/// The share of its speed that a body keeps as it goes through glass.
const SPEED_KEPT: f32 = 0.85;

/// Starts its lifetime when a vehicle first touches it.
#[derive(Component)]
pub(crate) struct Crumbles;

/// Is destroyed by anything but a shot that hits it faster than this, and lets that through.
#[derive(Component, Debug, Serialize)]
pub(crate) struct Shatters(pub f32);

pub(super) fn start_crumbling(
    mut commands: Commands,
    mut contacts: MessageReader<Contact>,
    floors: Query<&Transform, (With<Crumbles>, Without<Age>)>,
    vehicles: Query<(), With<Controls>>,
    mut events: ResMut<SimEvents>,
) {
    for contact in contacts.read() {
        if let Ok(pose) = floors.get(contact.this)
            && vehicles.contains(contact.other)
        {
            commands.entity(contact.this).insert(Age::default());
            events.push(SimEvent::Cracked { at: pose.translation });
        }
    }
}

pub(super) fn shatter(
    mut contacts: MessageReader<Contact>,
    panes: Query<(&Shatters, &Health)>,
    mut bodies: Query<(&Kind, &Attribution, &mut Velocity)>,
    mut damage: MessageWriter<Damage>,
) {
    for contact in contacts.read() {
        if let Ok((&Shatters(speed), health)) = panes.get(contact.other)
            && contact.speed > speed
            && let Ok((&kind, &attribution, mut velocity)) = bodies.get_mut(contact.this)
            && !matches!(kind, Kind::Shot(_))
        {
            velocity.linear = velocity.linear.lerp(contact.velocity, SPEED_KEPT);
            let cause = Cause::Impact(kind);
            damage.write(Damage {
                target: contact.other,
                amount: health.left,
                cause,
                attribution,
                from: None,
            });
        }
    }
}
