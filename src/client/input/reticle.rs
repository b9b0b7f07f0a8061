//! Aiming without a mouse.

use bevy::prelude::*;

use super::{Scheme, commands::InputContext};
use crate::sim::{LayerMask, Thing, heading};

/// Metres a second at which the keys move the aim.
const AIM_SPEED: f32 = 20.0;
/// A tank's aim settles on an enemy this many metres from it; an orb's, this many radians.
const ASSIST: (f32, f32) = (2.2, 0.4);

/// Where keys or a stick have left the aim.
#[derive(Default)]
pub(crate) struct Reticle {
    /// From the vehicle.
    offset: Option<Vec2>,
    /// Where a tank was a frame ago.
    was_at: Option<Vec2>,
}

impl Reticle {
    /// A tank's aim. A stick holds it at an offset from the tank; keys move it over the ground.
    pub(crate) fn aim(
        &mut self,
        tank: &Thing,
        pointed: Option<Vec3>,
        scheme: Scheme,
        input: &InputContext,
    ) -> Vec3 {
        let (here, range) = (tank.position.xz(), input.view.tuning.grenade.range);
        let stick = input.rig.ground_direction(input.aim_stick());
        let travelled = here - self.was_at.replace(here).unwrap_or(here);
        // It starts out toward the nearest opponent, and not at whatever wall the tank faces.
        let offset = self.offset.get_or_insert_with(|| {
            let opponent = input.view.latest.nearest(tank, |other| other.opposes(tank));
            let ahead = heading(tank.cannon.map_or(0.0, |cannon| cannon.yaw)).xz();
            opponent.map_or(ahead, |other| (other.position.xz() - here).normalize_or(ahead)) * range
                / 2.0
        });
        match (pointed, scheme) {
            (Some(point), _) => *offset = point.xz() - here,
            // A stick that is let go springs back through the middle, which must not drag the aim.
            _ if stick.length() > 0.15 => {
                *offset = stick.normalize() * range * 0.25.lerp(1.0, stick.length().min(1.0))
            }
            (_, Scheme::Keys) => {
                *offset += input.rig.ground_direction(input.aim_keys()) * AIM_SPEED * input.seconds
                    - travelled
            }
            _ => {}
        }
        *offset = offset.clamp_length_max(range);

        let meant = Segment2d::new(here + *offset * 0.7, here + *offset * 1.2);
        let assisted = || {
            meant_for(tank, input, ASSIST.0, |enemy| {
                meant.closest_point(enemy.xz()).distance(enemy.xz())
            })
        };
        let level = (here + *offset).extend(tank.foot().y).xzy();
        let ground = || {
            input.collision.query().raycast(
                level + Vec3::Y * 6.0,
                level - Vec3::Y * 6.0,
                LayerMask::SCENERY,
            )
        };
        pointed
            .or_else(|| assisted().map(Thing::foot))
            .or_else(|| ground().map(|hit| hit.point))
            .unwrap_or(level)
    }

    /// A craft's aim, which stays as it was last pointed.
    pub(crate) fn bearing(
        &mut self,
        craft: &Thing,
        pointed: Vec2,
        input: &InputContext,
    ) -> Option<Vec3> {
        self.offset = pointed.try_normalize().or(self.offset);
        let way = self.offset?;
        let enemy = meant_for(craft, input, ASSIST.1, |enemy| {
            way.angle_to((enemy - craft.position).xy()).abs()
        });
        Some(enemy.map_or(craft.position + way.extend(0.0) * 100.0, |enemy| enemy.position))
    }
}

/// The opponent that is missed by the least, if that is within `tolerance`.
fn meant_for<'a>(
    me: &Thing,
    input: &InputContext<'a>,
    tolerance: f32,
    miss: impl Fn(Vec3) -> f32,
) -> Option<&'a Thing> {
    let near = input.view.latest.things.iter().filter(|thing| {
        input.settings.aim_assist && thing.opposes(me) && miss(thing.position) < tolerance
    });
    near.min_by(|a, b| miss(a.position).total_cmp(&miss(b.position)))
}
