//! Ground detection for tanks and balls, with riding on platforms, mud and crushing.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use serde::Serialize;

use super::{Hit, LayerMask, PhysicsQuery};
use crate::{
    data::{
        level::{Block, Surface},
        tuning::Tuning,
    },
    sim::{
        Cause, Clock, DT, Phase, Size, Tick, Ticks, Track, machines::Conveyor, mechanics::OutOfPlay,
    },
};

/// A gap smaller than this counts as touching.
const TOUCH_DISTANCE: f32 = 0.05;
/// The steepest ground that can be stood on: a slope of 70°.
const MIN_GROUND_NORMAL_Y: f32 = 0.34;
/// How much a metre of nearness counts against levelness, in the choice of ground.
const NEARNESS_WEIGHT: f32 = 0.01;
/// Opposite solids crush a vehicle when together they penetrate by this fraction of its radius.
const CRUSH_DEPTH: f32 = 0.3;
/// Normals with a smaller dot product face each other.
const OPPOSITE_COS: f32 = -0.7;

pub(super) fn plugin(app: &mut App) {
    app.track::<GroundContact>().add_systems(
        Tick,
        (detect_ground, apply_ground_effects).chain().in_set(GroundSet).in_set(Phase::Sense),
    );
}

/// The systems that find the ground.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct GroundSet;

/// The ground under a vehicle, as of the start of this tick.
#[derive(Component, Debug, Default, Serialize)]
pub(crate) struct GroundContact {
    /// `None` in the air.
    pub ground: Option<Ground>,
    /// How much the velocity of the platform beneath it changed since the last tick.
    platform_velocity_change: Vec3,
    /// The velocity at which wind or a magnet drags a tank over the ground in this tick.
    pub drift: Vec3,
}

/// What a vehicle stands on.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Ground {
    #[serde(skip)]
    entity: Entity,
    pub normal: Vec3,
    /// Its velocity at the contact point; zero unless it is a platform or a belt.
    pub velocity: Vec3,
    pub surface: Surface,
}

impl Ground {
    /// Traction, as a fraction of that on a plain block.
    pub(crate) fn grip(self, tuning: &Tuning) -> f32 {
        if self.surface == Surface::Ice { tuning.surface.ice_grip } else { 1.0 }
    }

    /// The part of `velocity` that goes along this ground, relative to it.
    pub(crate) fn slip(self, velocity: Vec3) -> Vec3 {
        (velocity - self.velocity).reject_from_normalized(self.normal)
    }
}

fn detect_ground(
    physics: PhysicsQuery,
    clock: Res<Clock>,
    mut vehicles: Query<(Entity, &Transform, &Size, &mut GroundContact)>,
    solids: Query<(&Transform, Option<&Block>, Option<(&RigidBody, &Velocity)>, Option<&Conveyor>)>,
    mut out_of_play: MessageWriter<OutOfPlay>,
) {
    for (vehicle, pose, size, mut ground_contact) in &mut vehicles {
        let radius = size.radius();
        let previous = ground_contact.ground.take();
        ground_contact.drift = Vec3::ZERO;
        let mut best_support = MIN_GROUND_NORMAL_Y;
        let mut scenery_hits = Vec::new();
        for hit in physics.spatial_query().overlap_sphere(
            pose.translation,
            radius + TOUCH_DISTANCE,
            LayerMask::SOLIDS,
        ) {
            let Ok((solid, block, body, conveyor)) = solids.get(hit.entity) else { continue };
            let platform = body.filter(|(body, _)| **body != RigidBody::Dynamic);
            if body.is_none() || platform.is_some() {
                scenery_hits.push(hit);
            }
            // Of two level surfaces the nearer bears the load, as a belt that is set in a floor does.
            let support = hit.normal.y + (radius - hit.distance) * NEARNESS_WEIGHT;
            if support > best_support {
                best_support = support;
                let belt =
                    conveyor.map_or(Vec3::ZERO, |conveyor| conveyor.velocity(solid.rotation));
                ground_contact.ground = Some(Ground {
                    entity: hit.entity,
                    normal: hit.normal,
                    velocity: belt
                        + platform.map_or(Vec3::ZERO, |(_, velocity)| {
                            velocity.linear_velocity_at_point(hit.point, solid.translation)
                        }),
                    surface: block.map_or(Surface::Floor, |block| block.surface),
                });
            }
        }

        ground_contact.platform_velocity_change = match (previous, ground_contact.ground) {
            (Some(before), Some(now)) if before.entity == now.entity => {
                now.velocity - before.velocity
            }
            (None, Some(now)) if clock.now == Ticks(1) => now.velocity,
            _ => Vec3::ZERO,
        };

        if is_crushed(pose.translation, radius, &scenery_hits) {
            out_of_play.write(OutOfPlay { vehicle, cause: Cause::Crush });
        }
    }
}

/// Whether any two of the surfaces that a sphere touches press into it from opposite sides.
fn is_crushed(centre: Vec3, radius: f32, hits: &[Hit]) -> bool {
    let depth = |hit: &Hit| radius - (centre - hit.point).dot(hit.normal);
    hits.iter().any(|a| {
        hits.iter().any(|b| {
            a.normal.dot(b.normal) < OPPOSITE_COS && depth(a) + depth(b) > radius * CRUSH_DEPTH
        })
    })
}

/// Platforms carry what stands on them, and mud holds it back.
fn apply_ground_effects(
    tuning: Res<Tuning>,
    mut vehicles: Query<(&GroundContact, &Damping, &mut Velocity)>,
) {
    for (ground_contact, damping, mut velocity) in &mut vehicles {
        // Friction alone would only spin a ball, and both the platform's changes of speed and the
        // drag of the air would roll it off.
        let drag = ground_contact
            .ground
            .map_or(Vec3::ZERO, |ground| ground.velocity * damping.linear_damping * DT);
        if ground_contact.platform_velocity_change + drag != Vec3::ZERO {
            velocity.linear += ground_contact.platform_velocity_change + drag;
        }

        if let Some(mud) = ground_contact.ground.filter(|ground| ground.surface == Surface::Mud) {
            let fraction_lost = 1.0 - ops::exp(-tuning.surface.mud_drag * DT);
            let Velocity { linear, angular } = *velocity;
            *velocity = Velocity {
                linear: linear - mud.slip(linear) * fraction_lost,
                angular: angular * (1.0 - fraction_lost),
            };
        }
    }
}
