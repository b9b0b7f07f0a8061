//! Bumpers and boost pads.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use crate::{
    data::{Kind, tuning::Tuning},
    sim::{Id, SimEvent, SimEvents, Size, physics::Contact, vehicles::BallController},
};

/// Kicks whatever touches its side straight away from it.
#[derive(Component, Debug)]
pub(crate) struct Bumper;

/// Sends a vehicle off in the pad's forward direction.
#[derive(Component, Debug)]
pub(crate) struct BoostPad;

pub(super) fn apply_bumpers(
    tuning: Res<Tuning>,
    mut contacts: MessageReader<Contact>,
    bumpers: Query<(&Id, &Transform), With<Bumper>>,
    mut bodies: Query<&mut Velocity>,
    mut events: ResMut<SimEvents>,
) {
    for contact in contacts.read() {
        if let Ok((&id, pose)) = bumpers.get(contact.other)
            && let Ok(mut velocity) = bodies.get_mut(contact.this)
        {
            let missing_speed = tuning.course.bumper_speed - velocity.linear.dot(contact.normal);
            velocity.linear += contact.normal * missing_speed.max(0.0);
            velocity.angular = Vec3::ZERO;
            events.push(SimEvent::Kicked { id, kind: Kind::Bumper, at: pose.translation });
        }
    }
}

pub(super) fn apply_boost_pads(
    tuning: Res<Tuning>,
    mut contacts: MessageReader<Contact>,
    pads: Query<(&Id, &Transform), With<BoostPad>>,
    mut vehicles: Query<(&mut Velocity, &Size, Has<BallController>)>,
    mut events: ResMut<SimEvents>,
) {
    for contact in contacts.read() {
        if let Ok((&id, pose)) = pads.get(contact.other)
            && let Ok((mut velocity, size, is_ball)) = vehicles.get_mut(contact.this)
        {
            let speed = tuning.course.boost_speed.max(velocity.linear.dot(*pose.forward()));
            velocity.linear = pose.forward() * speed;
            if is_ball {
                velocity.angular = pose.up().cross(velocity.linear) / size.radius();
            }
            events.push(SimEvent::Kicked { id, kind: Kind::Boost, at: pose.translation });
        }
    }
}
