//! Lets a sphere roll across the join of two flush surfaces as if they were one.
//!
//! Just before a join, the next block's edge is within Rapier's prediction distance, with a
//! normal that leans back toward the sphere. Solved as a contact, that throws the sphere into the
//! air. But the edge lies in the plane that already holds the sphere up, so it cannot really be
//! hit, and its contact is dropped.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::prelude::*;

use super::Footing;

/// A step no higher than this counts as flush.
const FLUSH: f32 = 0.006;
/// Normals with a larger dot product are the same: within a tenth of a degree.
const PARALLEL: f32 = 0.999_998;
/// Slower than this along the normal, a vehicle settles and does not bounce.
const BOUNCE_SPEED: f32 = 2.5;

#[derive(SystemParam)]
pub(super) struct Seams<'w, 's> {
    vehicles: Query<'w, 's, (&'static Footing, &'static Transform, &'static Velocity)>,
}

impl BevyPhysicsHooks for Seams<'_, '_> {
    fn modify_solver_contacts(&self, context: ContactModificationContextView) {
        let first = self.vehicles.get(context.collider1()).ok();
        let second = self.vehicles.get(context.collider2()).ok();
        let Some((footing, pose, velocity)) = first.xor(second) else { return };
        let contacts = context.raw;
        let normal = if first.is_some() { -*contacts.normal } else { *contacts.normal };
        if velocity.linear.dot(normal).abs() < BOUNCE_SPEED {
            *contacts.restitution = 0.0;
        }
        contacts.solver_contacts.retain(|contact| {
            let point = if first.is_some() { contact.anchor2 } else { contact.anchor1 };
            !footing.planes.iter().any(|&(on_plane, up)| {
                let nearer = on_plane.distance_squared(pose.translation)
                    < point.distance_squared(pose.translation) + 1e-6;
                nearer && normal.dot(up) < PARALLEL && (point - on_plane).dot(up) < FLUSH
            })
        });
    }
}
