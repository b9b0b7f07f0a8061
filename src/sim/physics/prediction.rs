//! Trajectory prediction: simulates a throw in a scratch Rapier world that holds the nearby solids.

use bevy::prelude::*;
use bevy_rapier3d::{
    prelude::Velocity,
    rapier::prelude::{Aabb, ActiveHooks, ColliderBuilder, PhysicsWorld, RigidBodyBuilder},
};

use super::{LayerMask, SpatialQuery, integration_parameters, seams::SeamIndex};
use crate::{
    data::{BodyMaterial, tuning::Tuning},
    sim::{Flight, Ticks},
};

impl SpatialQuery<'_> {
    /// The flight of a sphere, for at most `ticks`, with every solid treated as static.
    pub(in crate::sim) fn predict_flight(
        self,
        origin: Vec3,
        velocity: Velocity,
        material: BodyMaterial,
        radius: f32,
        ticks: Ticks,
        tuning: &Tuning,
    ) -> Flight {
        let mut scratch = PhysicsWorld::new();
        scratch.gravity = Vec3::NEG_Y * tuning.world.gravity;
        scratch.integration_parameters = integration_parameters(tuning);

        let time = ticks.as_seconds();
        let reach = velocity.linear.length() * time + radius;
        let fall = Vec3::Y * tuning.world.gravity * time * time / 2.0;
        let pipeline = self.pipeline(LayerMask::SOLIDS);
        let bounds = Aabb::new(origin - reach - fall, origin + reach);
        for (_, solid) in pipeline.intersect_aabb_conservative(bounds) {
            let copy = ColliderBuilder::new(solid.shared_shape().clone())
                .position(*solid.position())
                .friction(solid.friction())
                .friction_combine_rule(solid.friction_combine_rule())
                .restitution(solid.restitution())
                .restitution_combine_rule(solid.restitution_combine_rule());
            scratch.colliders.insert(copy);
        }
        let solids = scratch.colliders.iter().map(|(handle, solid)| (handle, solid.compute_aabb()));
        let seams = SeamIndex::new(solids);

        let (body, collider) = scratch.insert(
            RigidBodyBuilder::dynamic()
                .translation(origin)
                .linvel(velocity.linear)
                .angvel(velocity.angular)
                .allow_fast_rotation(true)
                .linear_damping(material.linear_damping)
                .angular_damping(material.angular_damping),
            ColliderBuilder::ball(radius)
                .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS)
                .mass(material.mass)
                .friction(material.friction)
                .restitution(material.restitution),
        );

        let mut flight = Flight::default();
        let mut was_touching = false;
        for tick in 0..ticks.0 as usize {
            scratch.step_with_events(&seams, &());
            let touching =
                scratch.contact_pairs_with(collider).any(|pair| pair.has_any_active_contact());
            if touching && !was_touching {
                if flight.bounce.is_some() {
                    break;
                }
                flight.bounce = Some(tick.saturating_sub(1));
            }
            was_touching = touching;
            flight.path.push(scratch.bodies[body].translation());
        }
        flight
    }
}
