//! Continuous collision detection (CCD): keeps fast bodies from passing through each other.
//!
//! Rapier sweeps a body with [`Ccd`] against everything except other such bodies, and takes its
//! targets to stand still. So vehicles and props have it only while they are fast, and then they are
//! also swept here against whatever else is moving. As in Rapier's own sweep, both stop where they
//! touch and keep their velocities, and the next step solves the contact.

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::query::{ShapeCastOptions, cast_shapes},
    prelude::*,
    rapier::prelude::Pose,
};

use super::{LayerMask, PhysicsQuery, Solid};
use crate::sim::{DT, Size};

/// A body is fast if it covers more than this fraction of its smallest extent in a tick.
const FAST_FRACTION: f32 = 0.25;
/// Rapier already has a contact for two bodies that are nearer than this.
const CONTACT_DISTANCE: f32 = 0.015;

/// Enables [`Ccd`] only while the body is fast.
#[derive(Component)]
pub(crate) struct SweptWhenFast;

/// A body will touch another in this step.
#[derive(Message)]
pub(super) struct PredictedImpact {
    body: Entity,
    start: Vec3,
    /// How far it travels before the impact.
    distance: f32,
}

/// Runs before the step.
pub(super) fn find_impacts(
    physics: PhysicsQuery,
    mut bodies: Query<(Entity, &Velocity, &Size, &mut Ccd), With<SweptWhenFast>>,
    shapes: Query<
        (&Collider, &Transform, &CollisionGroups, &Velocity),
        (Without<Solid>, Without<Sensor>),
    >,
    mut impacts: MessageWriter<PredictedImpact>,
) {
    let mut fast = Vec::new();
    for (entity, velocity, size, mut ccd) in &mut bodies {
        let enabled = velocity.linear.length() * DT > size.0.min_element() * FAST_FRACTION;
        ccd.set_if_neq(Ccd { enabled });
        if enabled {
            fast.push(FastBody {
                entity,
                velocity: velocity.linear,
                radius: size.0.length() / 2.0,
            });
        }
    }
    if fast.is_empty() {
        return;
    }

    let moving_shape = |entity| {
        let (collider, pose, &groups, velocity) = shapes.get(entity).ok()?;
        let velocity = velocity.linear;
        (velocity != Vec3::ZERO).then_some(MovingShape { entity, collider, pose, groups, velocity })
    };
    let speeds = shapes.iter().map(|(.., velocity)| velocity.linear.length());
    let top_speed = speeds.fold(0.0, f32::max);
    for &FastBody { entity, velocity, radius } in &fast {
        let Some(own) = moving_shape(entity) else { continue };
        let reach = radius + (velocity.length() + top_speed) * DT;
        let spatial = physics.spatial_query().without(entity);
        for hit in spatial.overlap_sphere(
            own.pose.translation,
            reach,
            LayerMask::colliding_with(own.groups),
        ) {
            if let Some(other) = moving_shape(hit.entity)
                && let Some(time) = own.time_of_impact(&other)
            {
                impacts.write_batch([own.impact(time), other.impact(time)]);
            }
        }
    }
}

/// Runs after the step. A body that something else stopped sooner is left where it is.
pub(super) fn stop_at_impacts(
    mut impacts: MessageReader<PredictedImpact>,
    mut poses: Query<&mut Transform>,
) {
    for &PredictedImpact { body, start, distance } in impacts.read() {
        if let Ok(mut pose) = poses.get_mut(body) {
            pose.translation = start + (pose.translation - start).clamp_length_max(distance);
        }
    }
}

struct FastBody {
    entity: Entity,
    velocity: Vec3,
    /// Of its bounding sphere.
    radius: f32,
}

struct MovingShape<'a> {
    entity: Entity,
    collider: &'a Collider,
    pose: &'a Transform,
    groups: CollisionGroups,
    velocity: Vec3,
}

impl MovingShape<'_> {
    /// The seconds until the two touch, if that is in this step and they do not already.
    fn time_of_impact(&self, other: &Self) -> Option<f32> {
        let [own_pose, other_pose] =
            [self.pose, other.pose].map(|pose| Pose::from_parts(pose.translation, pose.rotation));
        let hit = cast_shapes(
            &own_pose,
            self.velocity,
            &*self.collider.raw,
            &other_pose,
            other.velocity,
            &*other.collider.raw,
            ShapeCastOptions::with_max_time_of_impact(DT),
        );
        let time = hit.ok()??.time_of_impact;
        (time * self.velocity.distance(other.velocity) > CONTACT_DISTANCE).then_some(time)
    }

    fn impact(&self, time: f32) -> PredictedImpact {
        let distance = self.velocity.length() * time;
        PredictedImpact { body: self.entity, start: self.pose.translation, distance }
    }
}
