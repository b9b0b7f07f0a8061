//! A tank's cannon: it turns and pitches toward the aim, whichever way the hull faces.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::turn_between;
use crate::{
    data::{Delivery, tuning::Tuning},
    sim::{
        Clock, Controls, DT, Size, heading,
        mechanics::FrontShield,
        weapons::{Aim, Loadout, WeaponSlots},
        yaw_of,
    },
};

/// With no aim, a throw goes this share of its range.
const RESTING_REACH: f32 = 0.55;
/// Shots leave at most this far above the ground, so that a big tank does not fire over a small one.
const MUZZLE_HEIGHT: f32 = 0.96;

/// Which way a cannon points.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Cannon {
    /// Radians to the left of -Z, whichever way the hull faces.
    pub yaw: f32,
    /// Radians above level.
    pub pitch: f32,
}

/// Where the shots of a tank start.
pub fn muzzle(centre: Vec3, size: Vec3) -> Vec3 {
    centre + Vec3::Y * ((size.y * 0.6).min(MUZZLE_HEIGHT) - size.y / 2.0)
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
    for (mut cannon, mut aim, slots, &loadout, controls, pose, size, guard) in &mut tanks {
        let origin = muzzle(pose.translation, size.0);
        let foot = pose.translation - Vec3::Y * size.radius();
        let resting = || foot + heading(cannon.yaw) * tuning.grenade.range * RESTING_REACH;
        let target = controls.aim().unwrap_or_else(resting);
        let turn = turn_between(cannon.yaw, yaw_of(target - origin));
        let quickest = tuning.tank.cannon_turn_rate.to_radians() * DT;
        let limit = guard.map_or(quickest, |guard| guard.turn_rate * DT);
        cannon.yaw = turn_between(0.0, cannon.yaw + turn.clamp(-limit, limit));

        // A straight shot passes over the aim at the height that it left at.
        let slope = (target.y - foot.y) / (target - origin).xz().length().max(4.0);
        let direction = (heading(cannon.yaw) + Vec3::Y * slope).normalize();
        *aim = Aim { origin, direction, target, steady: turn.abs() <= quickest };

        let raised =
            slots.view(loadout, clock.now, &tuning).slots[usize::from(controls.buttons.secondary)];
        cannon.pitch = match raised.map(|slot| slot.weapon.def(&tuning).delivery) {
            Some(Delivery::Lob(_, lob)) => lob.solve(origin, target, &tuning).pitch,
            _ => ops::asin(direction.y),
        };
    }
}
