//! The arcade camera: the whole field, square on.

use bevy::prelude::*;

use super::Lens;
use crate::sim::mechanics::Field;

const FOV: f32 = 30f32.to_radians();

pub fn frame(mut lens: ResMut<Lens>) {
    lens.fov = FOV;
    let clear = lens.spread() * vec2(1.0 - lens.covered, 1.0);
    lens.distance = ((Field::HALF + 0.2) / clear).max_element();
    lens.pose =
        Transform::from_xyz(lens.spread().x * lens.covered * lens.distance, 0.0, lens.distance);
}
