//! The arcade camera: the whole field, square on.

use bevy::prelude::*;

use super::CameraRig;
use crate::sim::mechanics::Field;

const FOV: f32 = 30f32.to_radians();

pub(crate) fn fit_field(mut rig: ResMut<CameraRig>) {
    rig.fov = FOV;
    let visible = rig.spread() * vec2(1.0 - rig.covered, 1.0);
    rig.distance = ((Field::HALF + 0.2) / visible).max_element();
    rig.pose = Transform::from_xyz(rig.spread().x * rig.covered * rig.distance, 0.0, rig.distance);
}
