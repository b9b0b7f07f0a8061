//! The arena camera: the whole floor, from above and far away, fitted to any window.

use bevy::prelude::*;

use super::CameraRig;
use crate::client::source::ViewState;

const PITCH: f32 = 52f32.to_radians();
const FOV: f32 = 24f32.to_radians();
/// On a floor larger than this the camera follows the action, which would otherwise be too small.
const WIDEST: Vec3 = Vec3::new(84.0, 5.0, 64.0);

pub(crate) fn frame(view: Res<ViewState>, mut rig: ResMut<CameraRig>) {
    let subject = view
        .local_player()
        .or(view.interpolated.things.first())
        .map_or(Vec3::ZERO, |thing| thing.position);
    let (low, high) = view.scenery.bounds.unwrap_or((subject - 10.0, subject + 10.0));
    let half = (high - low).min(WIDEST) / 2.0;
    let centre = subject.with_y(low.y).max(low + half).min(high - half);

    // The part of the picture, from -1 to 1, that is clear of the HUD or the menu.
    let clear = if rig.menu_on_left && rig.size.x > rig.size.y * 1.4 {
        Rect::new(1.15 * rig.size.y / rig.size.x - 1.0, -0.9, 1.12, 0.9)
    } else {
        Rect::new(-0.97, -0.9, 0.97 - 2.0 * rig.covered, 0.86)
    };
    rig.fov = FOV;
    let (near, far) = (clear.min * rig.spread(), clear.max * rig.spread());
    let rotation = Quat::from_rotation_x(-PITCH);

    // Each edge of that part is a plane through the camera. Slide the four up against the floor's
    // corners; opposite pairs then fix the camera's place across the picture and its distance.
    let (mut least, mut most) = (Vec2::MAX, Vec2::MIN);
    for signs in crate::data::level::Shape::Box(half * 2.0).corners() {
        let corner = rotation.inverse() * signs.with_y(signs.y.min(2.6 - half.y));
        least = least.min(corner.xy() + near * corner.z);
        most = most.max(corner.xy() + far * corner.z);
    }
    let distance = ((most - least) / (far - near)).max_element();
    let across = ((most + least) - (far + near) * distance) / 2.0;
    rig.distance = distance;
    rig.pose = Transform::from_translation(centre + rotation * across.extend(distance))
        .with_rotation(rotation);
}
