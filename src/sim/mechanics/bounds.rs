//! Removes whatever leaves the world.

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
const CEILING: f32 = 25.0;
/// It is not coming back if it would still be rising after this many seconds.
const LONGEST_RISE: f32 = 20.0;

pub(super) fn catch_strays(
    mut commands: Commands,
    tuning: Res<Tuning>,
    cache: Res<SceneryCache>,
    bodies: Query<
        (Entity, &Transform, &Velocity, Has<Controls>, Has<GroundContact>),
        Without<Mover>,
    >,
    mut out_of_play: MessageWriter<OutOfPlay>,
) {
    let (low, high) = match cache.scenery.bounds {
        Some((low, high)) => {
            ((low - MARGIN).with_y(low.y - tuning.world.fall_depth), high + MARGIN)
        }
        None => (Vec3::splat(-10.0 * MARGIN), Vec3::splat(10.0 * MARGIN)),
    };
    let ceiling = high.y - MARGIN + CEILING;
    for (entity, pose, velocity, is_vehicle, needs_ground) in &bodies {
        let adrift = needs_ground
            && pose.translation.y > ceiling
            && velocity.linear.y > tuning.world.gravity * LONGEST_RISE;
        if pose.translation.cmpge(low).all() && pose.translation.cmple(high).all() && !adrift {
            continue;
        }
        if is_vehicle {
            out_of_play.write(OutOfPlay { vehicle: entity, cause: Cause::Fall });
        } else {
            commands.entity(entity).insert(Despawning::Silent);
        }
    }
}
