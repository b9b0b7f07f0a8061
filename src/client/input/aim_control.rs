//! Aiming with keys or a stick, and aim assist.

use bevy::prelude::*;

use super::{ControlScheme, commands::InputContext};
use crate::{
    Kind,
    data::level::{Shape, Surface},
    sim::{CollisionLayer, LayerMask, Thing, heading},
};

/// Metres a second at which the keys move the aim.
const AIM_SPEED: f32 = 20.0;
/// A tank's aim snaps to an enemy within this many metres.
const TANK_ASSIST_DISTANCE: f32 = 2.2;
/// A craft's aim snaps to an enemy within this many radians.
const CRAFT_ASSIST_ANGLE: f32 = 0.4;
/// A stick that is released springs back through the middle, which must not drag the aim.
const MIN_STICK_LENGTH: f32 = 0.15;

/// An aim less far than this over the tank's floor is on no wall.
const MIN_WALL_HEIGHT: f32 = 0.1;

/// Where keys or a stick have left the aim.
#[derive(Default)]
pub(crate) struct Reticle {
    /// Relative to the vehicle: X and Z for a tank, and a direction in X and Y for a craft.
    offset: Option<Vec2>,
    /// Where a tank was a frame ago.
    previous_position: Option<Vec2>,
}

impl Reticle {
    /// A tank's aim. A stick holds it at an offset from the tank; keys move it over the ground.
    pub(crate) fn aim_tank(
        &mut self,
        tank: &Thing,
        mouse_target: Option<Vec3>,
        scheme: ControlScheme,
        input: &InputContext,
    ) -> Vec3 {
        let offset = self.update_tank_offset(tank, mouse_target, scheme, input);
        if let Some(point) = mouse_target {
            return lower_from_walls(point, tank, input);
        }

        let here = tank.position.xz();
        let aim_line = Segment2d::new(here + offset * 0.7, here + offset * 1.2);
        let enemy = assist_target(tank, input, TANK_ASSIST_DISTANCE, |enemy| {
            aim_line.closest_point(enemy.xz()).distance(enemy.xz())
        });
        if let Some(enemy) = enemy {
            return enemy.foot();
        }

        let point = (here + offset).extend(tank.foot().y).xzy();
        let (above, below) = (point + Vec3::Y * 6.0, point - Vec3::Y * 6.0);
        let ground = input.collision.query().raycast(above, below, LayerMask::SCENERY);
        ground.map_or(point, |hit| lower_from_walls(hit.point, tank, input))
    }

    fn update_tank_offset(
        &mut self,
        tank: &Thing,
        mouse_target: Option<Vec3>,
        scheme: ControlScheme,
        input: &InputContext,
    ) -> Vec2 {
        let here = tank.position.xz();
        let range = input.view.tuning.grenade.range;
        let stick = input.rig.ground_direction(input.aim_stick());
        let travelled = here - self.previous_position.replace(here).unwrap_or(here);
        // It starts out toward the nearest opponent, and not at whatever wall the tank faces.
        let offset = self.offset.get_or_insert_with(|| {
            let opponent = input.view.latest.nearest(tank, |other| other.opposes(tank));
            let ahead = heading(tank.cannon.map_or(0.0, |cannon| cannon.yaw)).xz();
            let direction =
                opponent.map_or(ahead, |other| (other.position.xz() - here).normalize_or(ahead));
            direction * range / 2.0
        });

        if let Some(point) = mouse_target {
            *offset = point.xz() - here;
        } else if stick.length() > MIN_STICK_LENGTH {
            *offset = stick.normalize() * range * 0.25.lerp(1.0, stick.length().min(1.0));
        } else if scheme == ControlScheme::Keys {
            *offset += input.rig.ground_direction(input.aim_keys()) * AIM_SPEED * input.seconds
                - travelled;
        }
        *offset = offset.clamp_length_max(range);
        *offset
    }

    /// A craft's aim, which stays as it was last pointed.
    pub(crate) fn aim_craft(
        &mut self,
        craft: &Thing,
        input_direction: Vec2,
        input: &InputContext,
    ) -> Option<Vec3> {
        self.offset = input_direction.try_normalize().or(self.offset);
        let direction = self.offset?;
        let enemy = assist_target(craft, input, CRAFT_ASSIST_ANGLE, |enemy| {
            direction.angle_to((enemy - craft.position).xy()).abs()
        });
        Some(enemy.map_or(craft.position + direction.extend(0.0) * 100.0, |enemy| enemy.position))
    }
}

/// Brings an aim that is on a wall or a machine down to the tank's own floor. The gun would otherwise
/// rise, and fire over the wall that the player means to bank off.
fn lower_from_walls(point: Vec3, tank: &Thing, input: &InputContext) -> Vec3 {
    let floor = tank.foot().y;
    // An aim on a prop is at the ground under it, as an aim at an enemy is.
    let spatial = input.collision.query();
    if !spatial.overlap_sphere(point, 0.02, LayerMask::PROPS).is_empty() {
        let ground = spatial.raycast(point, point.with_y(floor - 1.0), LayerMask::SCENERY);
        return ground.map_or(point.with_y(floor), |hit| hit.point);
    }
    if point.y < floor + MIN_WALL_HEIGHT {
        return point;
    }
    let is_on = |centre: Vec3, rotation: Quat, size: Vec3| {
        (rotation.inverse() * (point - centre)).abs().cmplt(size / 2.0 + 0.05).all()
    };
    let on_block = input.view.scenery.blocks.iter().any(|(_, block, kind)| {
        let is_wall = block.surface == Surface::Wall || *kind == Some(Kind::Box);
        is_wall && matches!(block.shape, Shape::Box(size) if is_on(block.position, block.rotation, size))
    });
    let on_thing = input.view.latest.things.iter().any(|thing| {
        thing.layer() == CollisionLayer::Scenery
            && thing.foot().y < floor + MIN_WALL_HEIGHT
            && is_on(thing.position, thing.rotation, thing.size)
    });
    if on_block || on_thing { point.with_y(floor) } else { point }
}

/// The opponent with the smallest `aim_error`, if that is within `tolerance`.
fn assist_target<'a>(
    vehicle: &Thing,
    input: &InputContext<'a>,
    tolerance: f32,
    aim_error: impl Fn(Vec3) -> f32,
) -> Option<&'a Thing> {
    if !input.settings.aim_assist {
        return None;
    }
    let near = input
        .view
        .latest
        .things
        .iter()
        .filter(|thing| thing.opposes(vehicle) && aim_error(thing.position) < tolerance);
    near.min_by(|a, b| aim_error(a.position).total_cmp(&aim_error(b.position)))
}
