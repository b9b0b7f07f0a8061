//! A tank's cannon: it turns and pitches toward the aim, whichever way the hull faces.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::turn_between;
use crate::{
    data::{FireMode, tuning::Tuning},
    sim::{
        Clock, Controls, DT, Size, heading,
        mechanics::FrontShield,
        weapons::{Aim, Loadout, WeaponSlots},
        yaw_of,
    },
};

/// With no aim, a throw goes this fraction of its range.
const DEFAULT_RANGE_FRACTION: f32 = 0.55;
/// Shots leave at most this far above the ground, so that a big tank does not fire over a small one.
const MAX_MUZZLE_HEIGHT: f32 = 0.96;

/// Which way a cannon points.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Cannon {
    /// Radians to the left of -Z, whichever way the hull faces.
    pub yaw: f32,
    /// Radians above horizontal.
    pub pitch: f32,
}

/// Where the shots of a tank start.
pub fn muzzle(centre: Vec3, size: Vec3) -> Vec3 {
    centre + Vec3::Y * ((size.y * 0.6).min(MAX_MUZZLE_HEIGHT) - size.y / 2.0)
}

/// The direction of a straight shot from a tank whose cannon is turned to `yaw`. It passes over
/// `target` at the height that it left at.
pub fn line_of_fire(centre: Vec3, size: Vec3, yaw: f32, target: Vec3) -> Vec3 {
    let rise = target.y - (centre.y - size.y / 2.0);
    (heading(yaw) + Vec3::Y * rise / (target - centre).xz().length().max(4.0)).normalize()
}

pub(super) fn aim(
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut tanks: Query<(
        &mut Cannon,
        &mut Aim,
        &WeaponSlots,
        &Loadout,
        &Controls,
        &Transform,
        &Size,
        Option<&FrontShield>,
    )>,
) {
    for (mut cannon, mut aim, slots, &loadout, controls, pose, size, front_shield) in &mut tanks {
        let origin = muzzle(pose.translation, size.0);
        let foot = pose.translation - Vec3::Y * size.radius();
        let default_target =
            || foot + heading(cannon.yaw) * tuning.grenade.range * DEFAULT_RANGE_FRACTION;
        let target = controls.aim().unwrap_or_else(default_target);

        let turn = turn_between(cannon.yaw, yaw_of(target - origin));
        let max_turn = tuning.tank.cannon_turn_rate.to_radians() * DT;
        let limit = front_shield.map_or(max_turn, |front_shield| front_shield.turn_rate * DT);
        cannon.yaw = turn_between(0.0, cannon.yaw + turn.clamp(-limit, limit));

        let direction = line_of_fire(pose.translation, size.0, cannon.yaw, target);
        *aim = Aim { origin, direction, target, steady: turn.abs() <= max_turn };

        // The barrel is pitched for the secondary weapon while its button is held.
        let [primary, secondary] = slots.view(loadout, clock.now, &tuning).slots;
        let active = if controls.buttons.secondary { secondary } else { primary };
        cannon.pitch = match active.map(|slot| slot.weapon.def(&tuning).fire_mode) {
            Some(FireMode::Lob(_, lob)) => lob.solve(origin, target, &tuning).pitch,
            _ => ops::asin(direction.y),
        };
    }
}
