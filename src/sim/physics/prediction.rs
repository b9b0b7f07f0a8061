//! Trajectory prediction: simulates a throw in a scratch Rapier world that holds the nearby solids.

use bevy::prelude::*;
use bevy_rapier3d::{
    prelude::Velocity,
    rapier::prelude::{Aabb, ActiveHooks, ColliderBuilder, PhysicsWorld, RigidBodyBuilder},
};

use super::{
    LayerMask, SpatialQuery,
    bounce::{BodyState, SteppedWorld},
    integration_parameters,
    seams::SeamIndex,
};
use crate::{
    data::{Projectile, ShotDef, tuning::Tuning},
    sim::{DT, Flight, Thing, Ticks, machines::ForceField, mechanics::is_wall},
};

impl SpatialQuery<'_> {
    /// The flight of a `shot`, until it goes off or `ticks` have passed. Solids are taken to stand
    /// still, and of `things` only the force fields count.
    pub(in crate::sim) fn predict_flight(
        self,
        origin: Vec3,
        velocity: Velocity,
        shot: &ShotDef,
        things: &[Thing],
        ticks: Ticks,
        tuning: &Tuning,
    ) -> Flight {
        let (material, radius) = (shot.material, shot.radius());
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
        let mut touched = Vec::new();
        let bounces = matches!(shot.projectile(), Some(Projectile::Bouncing(_)));
        let sources: Vec<_> =
            things.iter().filter_map(|thing| Some((thing, thing.force_field()?))).collect();
        for tick in 0..ticks.0 as usize {
            let position = scratch.bodies[body].translation();
            let mut pull = Vec3::ZERO;
            for &(source, field) in &sources {
                let acceleration = source.force_at(position);
                if acceleration != Vec3::ZERO
                    && !field.is_sheltered(source.pose(), source.size, position, self)
                {
                    pull += acceleration;
                }
            }
            if pull != Vec3::ZERO {
                let velocity = scratch.bodies[body].linvel()
                    + pull * ForceField::effect_on(material.mass) * DT;
                scratch.bodies[body].set_linvel(velocity, true);
            }
            let before = BodyState::of(&scratch.bodies[body]);
            scratch.step_with_events(&seams, &());
            if bounces {
                let PhysicsWorld { narrow_phase, colliders, bodies, .. } = &mut scratch;
                SteppedWorld { narrow_phase, colliders, bodies }.correct(collider, before, tuning);
            }

            let mut touches = Vec::new();
            for pair in
                scratch.contact_pairs_with(collider).filter(|pair| pair.has_any_active_contact())
            {
                let other =
                    if pair.collider1 == collider { pair.collider2 } else { pair.collider1 };
                let normal = pair
                    .find_deepest_contact()
                    .map_or(Vec3::Y, |(manifold, _)| manifold.data.normal);
                if !touched.contains(&other)
                    && is_wall(normal)
                    && flight.banks.last() != Some(&tick)
                {
                    flight.banks.push(tick);
                }
                touches.push(other);
            }
            if !touches.is_empty() && flight.bounce.is_none() {
                flight.bounce = Some(tick.saturating_sub(1));
            }
            touched = touches;
            flight.path.push(scratch.bodies[body].translation());
            if !bounces && flight.bounce.is_some() {
                break;
            }
        }
        flight
    }
}
