//! Turns Rapier's collision events into `Contact` messages, with a normal and an impact speed.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::{
    data::Kind,
    sim::{Id, SimEvent, SimEvents},
};

/// A slower contact sends no [`SimEvent::Bounced`].
const MIN_BOUNCE_EVENT_SPEED: f32 = 1.5;

/// Two colliders began to touch. It is written twice, once with each as `this`.
#[derive(Message, Debug, Clone, Copy)]
pub struct Contact {
    /// One of them.
    pub this: Entity,
    /// The other.
    pub other: Entity,
    /// Points from `other` to `this`; zero when one is a sensor.
    pub normal: Vec3,
    /// How fast they closed along the normal before the impact.
    pub speed: f32,
    /// The velocity of `this` at the point of contact, before the impact.
    pub velocity: Vec3,
}

/// Runs between the step and the write-back, while `Velocity` is still that before the impact.
pub(super) fn report_contacts(
    mut collisions: MessageReader<CollisionEvent>,
    context: Single<(&RapierContextSimulation, &RapierContextColliders)>,
    bodies: Query<(&RapierColliderHandle, &Transform, Option<&Velocity>)>,
    things: Query<(&Id, &Kind), With<Velocity>>,
    mut contacts: MessageWriter<Contact>,
    mut events: ResMut<SimEvents>,
) {
    let (simulation, colliders) = *context;
    for collision in collisions.read() {
        let &CollisionEvent::Started(a, b, _) = collision else { continue };
        let Ok(pair) = bodies.get_many([a, b]) else { continue };
        let [(handle_a, pose_a, _), (handle_b, ..)] = pair;

        let deepest =
            simulation.narrow_phase.contact_pair(handle_a.0, handle_b.0).and_then(|contact| {
                let (manifold, point) = contact.find_deepest_contact()?;
                let at = *colliders.colliders.get(contact.collider1)?.position() * point.local_p1;
                let toward_a = if contact.collider1 == handle_a.0 { -1.0 } else { 1.0 };
                Some((at, manifold.data.normal * toward_a))
            });
        let (at, normal) = deepest.unwrap_or((pose_a.translation, Vec3::ZERO));
        let [velocity_a, velocity_b] = pair.map(|(_, pose, velocity)| {
            velocity.map_or(Vec3::ZERO, |velocity| {
                velocity.linear_velocity_at_point(at, pose.translation)
            })
        });
        let speed = (velocity_b - velocity_a).dot(normal).max(0.0);
        let contact_a = Contact { this: a, other: b, normal, speed, velocity: velocity_a };
        let contact_b = Contact { this: b, other: a, normal: -normal, speed, velocity: velocity_b };
        contacts.write_batch([contact_a, contact_b]);

        // The faster of the two is the one that bounced.
        let a_is_faster = velocity_a.length_squared() >= velocity_b.length_squared();
        let Contact { this, normal, .. } = if a_is_faster { contact_a } else { contact_b };
        if speed > MIN_BOUNCE_EVENT_SPEED
            && let Ok((&id, &kind)) = things.get(this)
        {
            events.push(SimEvent::Bounced { id, kind, at, normal, speed });
        }
    }
}
