//! Rapier's contact modification hook: corrects contacts before they are solved.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::{prelude::*, rapier::prelude as rapier};

use super::{GroundContact, seams::SeamIndex};
use crate::{
    data::Projectile,
    sim::{
        Attribution, DT,
        machines::Conveyor,
        mechanics::{Health, Mover},
    },
};

/// Slower than this along the normal, a vehicle settles and does not bounce.
const MIN_BOUNCE_SPEED: f32 = 2.5;
/// A contact is on top of a turntable when the cosine from its normal to the axis is over this.
const TURNTABLE_TOP_COS: f32 = 0.9;

#[derive(SystemParam)]
pub(super) struct ContactHooks<'w, 's> {
    seams: Res<'w, SeamIndex>,
    vehicles: Query<'w, 's, &'static Velocity, With<GroundContact>>,
    conveyors: Query<'w, 's, (&'static Conveyor, &'static Transform)>,
    movers: Query<'w, 's, (), (With<Mover>, Without<Health>)>,
    shots: Query<'w, 's, (&'static Projectile, &'static Attribution)>,
}

impl ContactHooks<'_, '_> {
    /// Whether `shot` will be mirrored at `wall` by its own sweep. A moving wall that also pushed it
    /// would take it off the aim line.
    fn is_left_to_sweep(&self, shot: Entity, wall: Entity) -> bool {
        self.movers.contains(wall)
            && self.shots.get(shot).is_ok_and(|(projectile, attribution)| {
                matches!(projectile, Projectile::Striking { banking, .. } if u32::from(attribution.banks) < banking.ricochets)
            })
    }
}

impl BevyPhysicsHooks for ContactHooks<'_, '_> {
    fn modify_solver_contacts(&self, context: ContactModificationContextView) {
        let (a, b) = (context.collider1(), context.collider2());
        if self.is_left_to_sweep(a, b) || self.is_left_to_sweep(b, a) {
            context.raw.solver_contacts.clear();
            return;
        }
        let first = self.vehicles.get(a).ok();
        let second = self.vehicles.get(b).ok();
        let surface_velocity = |entity| {
            self.conveyors
                .get(entity)
                .map_or(Vec3::ZERO, |(conveyor, pose)| conveyor.velocity(pose.rotation))
        };
        let belt = surface_velocity(a) - surface_velocity(b);
        let contacts = context.raw;
        if let Some(velocity) = first.xor(second)
            && velocity.linear.dot(*contacts.normal).abs() < MIN_BOUNCE_SPEED
        {
            *contacts.restitution = 0.0;
        }
        self.seams.drop_seam_contacts(contacts);
        follow_turntable(contacts);
        if belt != Vec3::ZERO {
            for contact in contacts.solver_contacts.iter_mut() {
                contact.tangent_velocity += belt;
            }
        }
    }
}

/// Rapier carries a load along the tangent of its circle for a whole step, which ends a little
/// outside the circle. This bends the surface's velocity onto the chord.
fn follow_turntable(contacts: &mut rapier::ContactModificationContext) {
    // A tangent velocity is that of the first body's surface.
    for (body, sign) in [(contacts.rigid_body1, 1.0), (contacts.rigid_body2, -1.0)] {
        let Some(body) = body.map(|body| &contacts.bodies[body]) else { continue };
        let spin = body.angvel();
        if !body.is_kinematic()
            || spin.dot(*contacts.normal).abs() <= spin.length() * TURNTABLE_TOP_COS
        {
            continue;
        }
        for contact in contacts.solver_contacts.iter_mut() {
            let inward = spin.cross(spin.cross(contact.anchor1 - body.center_of_mass()));
            contact.tangent_velocity = sign * inward * DT / 2.0;
        }
    }
}
