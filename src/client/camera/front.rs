//! The arcade camera: the whole field, square on.

use bevy::prelude::*;

use super::CameraRig;
use crate::sim::mechanics::Field;

const FOV: f32 = 30f32.to_radians();

pub(crate) fn fit_field(mut rig: ResMut<CameraRig>) {
    rig.fov = FOV;
    let visible = rig.half_extents() * vec2(1.0 - rig.covered_fraction, 1.0);
    rig.distance = ((Field::HALF + 0.2) / visible).max_element();
    rig.pose = Transform::from_xyz(
        rig.half_extents().x * rig.covered_fraction * rig.distance,
        0.0,
        rig.distance,
    );
}
