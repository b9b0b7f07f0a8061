//! The arena camera: the whole floor, from above and far away, fitted to any window.

use bevy::prelude::*;

use super::CameraRig;
use crate::{client::source::ViewState, data::level::Shape};

const PITCH: f32 = 52f32.to_radians();
const FOV: f32 = 24f32.to_radians();
/// On a floor larger than this the camera follows the action, which would otherwise be too small.
const MAX_EXTENT: Vec3 = Vec3::new(84.0, 5.0, 64.0);

pub(crate) fn fit_floor(view: Res<ViewState>, mut rig: ResMut<CameraRig>) {
    let subject = view
        .local_player()
        .or(view.interpolated.things.first())
        .map_or(Vec3::ZERO, |thing| thing.position);
    let (low, high) = view.scenery.bounds.unwrap_or((subject - 10.0, subject + 10.0));
    let half = (high - low).min(MAX_EXTENT) / 2.0;
    let centre = subject.with_y(low.y).max(low + half).min(high - half);

    // The part of the viewport, in NDC, that is clear of the HUD or the menu.
    let visible = if rig.menu_on_left && rig.size.x > rig.size.y * 1.4 {
        Rect::new(1.15 * rig.size.y / rig.size.x - 1.0, -0.9, 1.12, 0.9)
    } else {
        Rect::new(-0.97, -0.9 + 2.0 * rig.covered_height, 0.97 - 2.0 * rig.covered_fraction, 0.86)
    };
    rig.fov = FOV;
    let min_slope = visible.min * rig.half_extents();
    let max_slope = visible.max * rig.half_extents();
    let rotation = Quat::from_rotation_x(-PITCH);

    // Each edge of that part is a plane through the camera. Slide the four up against the floor's
    // corners; opposite pairs then fix the camera's sideways offset and its distance.
    let mut min_offset = Vec2::MAX;
    let mut max_offset = Vec2::MIN;
    for box_corner in Shape::Box(half * 2.0).corners() {
        let corner = rotation.inverse() * box_corner.with_y(box_corner.y.min(2.6 - half.y));
        min_offset = min_offset.min(corner.xy() + min_slope * corner.z);
        max_offset = max_offset.max(corner.xy() + max_slope * corner.z);
    }
    let distance = ((max_offset - min_offset) / (max_slope - min_slope)).max_element();
    let offset = ((max_offset + min_offset) - (max_slope + min_slope) * distance) / 2.0;
    rig.distance = distance;
    rig.pose = Transform::from_translation(centre + rotation * offset.extend(distance))
        .with_rotation(rotation);
}
