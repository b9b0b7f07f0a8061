//! The corrections made to Rapier's contacts before they are solved.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::prelude::*;

use super::{Footing, seams::SeamIndex};

/// Slower than this along the normal, a vehicle settles and does not bounce.
const BOUNCE_SPEED: f32 = 2.5;

#[derive(SystemParam)]
pub(super) struct ContactHooks<'w, 's> {
    seams: Res<'w, SeamIndex>,
    vehicles: Query<'w, 's, &'static Velocity, With<Footing>>,
}

impl BevyPhysicsHooks for ContactHooks<'_, '_> {
    fn modify_solver_contacts(&self, context: ContactModificationContextView) {
        let first = self.vehicles.get(context.collider1()).ok();
        let second = self.vehicles.get(context.collider2()).ok();
        let contacts = context.raw;
        if let Some(velocity) = first.xor(second)
            && velocity.linear.dot(*contacts.normal).abs() < BOUNCE_SPEED
        {
            *contacts.restitution = 0.0;
        }
        self.seams.drop_seam_contacts(contacts);
    }
}
