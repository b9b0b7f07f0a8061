//! What a round vehicle stands on and leans against.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use serde::Serialize;

use super::{LayerMask, PhysicsQuery};
use crate::{
    data::{
        level::{Block, Surface},
        tuning::Tuning,
    },
    sim::{Cause, Clock, DT, Phase, Size, Tick, Ticks, Track, mechanics::OutOfPlay},
};

/// A gap smaller than this counts as touching.
const TOUCH: f32 = 0.05;
/// The least upward part of a normal that can be stood on: a slope of 70°.
const STANDABLE: f32 = 0.34;
/// Opposite solids that together press in by this share of the radius are crushing.
const CRUSH_DEPTH: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.track::<GroundContact>()
        .add_systems(Tick, (feel_for_ground, ride).chain().in_set(Phase::Sense));
}

/// A vehicle's surroundings, as of the start of this tick.
#[derive(Component, Debug, Default, Serialize)]
pub(crate) struct GroundContact {
    /// What it stands on.
    pub ground: Option<Ground>,
    /// How much the velocity of the platform beneath it changed.
    jolt: Vec3,
}

/// What a vehicle stands on.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Ground {
    #[serde(skip)]
    entity: Entity,
    /// Which way is up on it.
    pub normal: Vec3,
    /// How it moves, if it is a platform.
    pub velocity: Vec3,
    /// What it is made of.
    pub surface: Surface,
}

impl Ground {
    /// Traction, as a share of that on a plain block.
    pub(crate) fn grip(self, tuning: &Tuning) -> f32 {
        if self.surface == Surface::Ice { tuning.surface.ice_grip } else { 1.0 }
    }

    /// The part of `velocity` that goes along this ground, relative to it.
    pub(crate) fn slip(self, velocity: Vec3) -> Vec3 {
        (velocity - self.velocity).reject_from_normalized(self.normal)
    }
}

fn feel_for_ground(
    physics: PhysicsQuery,
    clock: Res<Clock>,
    mut vehicles: Query<(Entity, &Transform, &Size, &mut GroundContact)>,
    solids: Query<(&Transform, Option<&Block>, Option<(&RigidBody, &Velocity)>)>,
    mut out_of_play: MessageWriter<OutOfPlay>,
) {
    for (vehicle, pose, size, mut ground_contact) in &mut vehicles {
        let radius = size.radius();
        let previous = ground_contact.ground.take();
        // The nearest point and normal of each piece of scenery that it touches.
        let mut planes = Vec::new();
        for hit in physics.spatial_query().overlap_sphere(
            pose.translation,
            radius + TOUCH,
            LayerMask::SOLIDS,
        ) {
            let Ok((solid, block, body)) = solids.get(hit.entity) else { continue };
            let platform = body.filter(|(body, _)| **body != RigidBody::Dynamic);
            if body.is_none() || platform.is_some() {
                planes.push((hit.point, hit.normal));
            }
            if hit.normal.y > ground_contact.ground.map_or(STANDABLE, |ground| ground.normal.y) {
                ground_contact.ground = Some(Ground {
                    entity: hit.entity,
                    normal: hit.normal,
                    velocity: platform.map_or(Vec3::ZERO, |(_, velocity)| {
                        velocity.linear_velocity_at_point(hit.point, solid.translation)
                    }),
                    surface: block.map_or(Surface::Floor, |block| block.surface),
                });
            }
        }
        ground_contact.jolt = match (previous, ground_contact.ground) {
            (Some(before), Some(now)) if before.entity == now.entity => {
                now.velocity - before.velocity
            }
            (None, Some(now)) if clock.now == Ticks(1) => now.velocity,
            _ => Vec3::ZERO,
        };

        let depth =
            |&(point, normal): &(Vec3, Vec3)| radius - (pose.translation - point).dot(normal);
        let pinches = |a: &(Vec3, Vec3), b: &(Vec3, Vec3)| {
            a.1.dot(b.1) < -0.7 && depth(a) + depth(b) > radius * CRUSH_DEPTH
        };
        if planes.iter().any(|a| planes.iter().any(|b| pinches(a, b))) {
            out_of_play.write(OutOfPlay { vehicle, cause: Cause::Crush });
        }
    }
}

/// Platforms carry what stands on them, and mud holds it back.
fn ride(tuning: Res<Tuning>, mut vehicles: Query<(&GroundContact, &Damping, &mut Velocity)>) {
    for (ground_contact, damping, mut velocity) in &mut vehicles {
        // Friction alone would only spin a ball, and both the platform's changes of pace and the
        // drag of the air would roll it off.
        let drag = ground_contact
            .ground
            .map_or(Vec3::ZERO, |ground| ground.velocity * damping.linear_damping * DT);
        if ground_contact.jolt + drag != Vec3::ZERO {
            velocity.linear += ground_contact.jolt + drag;
        }
        if let Some(mud) = ground_contact.ground.filter(|ground| ground.surface == Surface::Mud) {
            let lost = 1.0 - ops::exp(-tuning.surface.mud_drag * DT);
            let Velocity { linear, angular } = *velocity;
            *velocity = Velocity {
                linear: linear - mud.slip(linear) * lost,
                angular: angular * (1.0 - lost),
            };
        }
    }
}
