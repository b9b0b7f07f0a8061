//! Removes whatever leaves the world.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::{Fate, Mishap};
use crate::{
    data::tuning::Tuning,
    sim::{Cause, Controls, scenery::Survey},
};

/// How far from the scenery the world reaches, other than downward.
const MARGIN: f32 = 2000.0;

pub(super) fn catch_strays(
    mut commands: Commands,
    tuning: Res<Tuning>,
    survey: Res<Survey>,
    bodies: Query<(Entity, &Transform, Has<Controls>), (With<Velocity>, Without<super::Mover>)>,
    mut mishaps: MessageWriter<Mishap>,
) {
    let (low, high) = match survey.scenery.bounds {
        Some((low, high)) => {
            ((low - MARGIN).with_y(low.y - tuning.world.fall_depth), high + MARGIN)
        }
        None => (Vec3::splat(-10.0 * MARGIN), Vec3::splat(10.0 * MARGIN)),
    };
    for (entity, pose, is_vehicle) in &bodies {
        if pose.translation.cmpge(low).all() && pose.translation.cmple(high).all() {
            continue;
        }
        if is_vehicle {
            mishaps.write(Mishap { vehicle: entity, cause: Cause::Fall });
        } else {
            commands.entity(entity).insert(Fate::Vanished);
        }
    }
}
