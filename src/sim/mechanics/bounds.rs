//! World bounds: a vehicle that leaves them is out of play, and anything else is despawned.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::{Despawning, Mover, OutOfPlay};
use crate::{
    data::tuning::Tuning,
    sim::{Cause, Controls, physics::GroundContact, scenery::SceneryCache},
};

/// How far from the scenery the world reaches, other than downward.
const MARGIN: f32 = 2000.0;
/// A tank or a ball this high over the scenery has left the world, if it is not coming back.
const CEILING_HEIGHT: f32 = 25.0;
/// It is not coming back if it would still be rising after this many seconds.
const MAX_RISE_TIME: f32 = 20.0;

pub(super) fn check_bounds(
    mut commands: Commands,
    tuning: Res<Tuning>,
    cache: Res<SceneryCache>,
    bodies: Query<
        (Entity, &Transform, &Velocity, Has<Controls>, Has<GroundContact>),
        Without<Mover>,
    >,
    mut out_of_play: MessageWriter<OutOfPlay>,
) {
    let (min, max) = match cache.scenery.bounds {
        Some((min, max)) => ((min - MARGIN).with_y(min.y - tuning.world.fall_depth), max + MARGIN),
        None => (Vec3::splat(-10.0 * MARGIN), Vec3::splat(10.0 * MARGIN)),
    };
    let ceiling = max.y - MARGIN + CEILING_HEIGHT;

    for (entity, pose, velocity, is_vehicle, needs_ground) in &bodies {
        let is_escaping = needs_ground
            && pose.translation.y > ceiling
            && velocity.linear.y > tuning.world.gravity * MAX_RISE_TIME;
        let in_bounds = pose.translation.cmpge(min).all() && pose.translation.cmple(max).all();
        if in_bounds && !is_escaping {
            continue;
        }
        if is_vehicle {
            out_of_play.write(OutOfPlay { vehicle: entity, cause: Cause::Fall });
        } else {
            commands.entity(entity).insert(Despawning::Silent);
        }
    }
}
