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

/// Sends a vehicle off along its own heading.
#[derive(Component, Debug)]
pub(crate) struct BoostPad;

pub(super) fn bump(
    tuning: Res<Tuning>,
    mut contacts: MessageReader<Contact>,
    bumpers: Query<(&Id, &Transform), With<Bumper>>,
    mut bodies: Query<&mut Velocity>,
    mut events: ResMut<SimEvents>,
) {
    for contact in contacts.read() {
        if let (Ok((&id, pose)), Ok(mut velocity)) =
            (bumpers.get(contact.other), bodies.get_mut(contact.this))
        {
            let missing = tuning.course.bumper_speed - velocity.linear.dot(contact.normal);
            velocity.linear += contact.normal * missing.max(0.0);
            velocity.angular = Vec3::ZERO;
            events.push(SimEvent::Kicked { id, kind: Kind::Bumper, at: pose.translation });
        }
    }
}

pub(super) fn boost(
    tuning: Res<Tuning>,
    mut contacts: MessageReader<Contact>,
    pads: Query<(&Id, &Transform), With<BoostPad>>,
    mut vehicles: Query<(&mut Velocity, &Size, Has<BallController>)>,
    mut events: ResMut<SimEvents>,
) {
    for contact in contacts.read() {
        if let (Ok((&id, pose)), Ok((mut velocity, size, rolls))) =
            (pads.get(contact.other), vehicles.get_mut(contact.this))
        {
            let speed = tuning.course.boost_speed.max(velocity.linear.dot(*pose.forward()));
            velocity.linear = pose.forward() * speed;
            if rolls {
                velocity.angular = pose.up().cross(velocity.linear) / size.radius();
            }
            events.push(SimEvent::Kicked { id, kind: Kind::Boost, at: pose.translation });
        }
    }
}
