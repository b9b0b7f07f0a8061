//! Where the mouse is, and what in the world it points at.

use bevy::prelude::*;

use crate::{
    client::camera::Lens,
    sim::{Layers, Probe},
};

/// The mouse.
#[derive(Resource, Debug, Default)]
pub struct Pointer {
    /// Its last known pixel.
    pub pixel: Option<Vec2>,
    /// Whether it moved or clicked in this frame.
    pub active: bool,
    /// Whether a panel has it, so that it neither aims nor fires.
    pub captured: bool,
    /// Whether a panel has the keyboard or the pad too.
    pub keys_captured: bool,
}

impl Pointer {
    /// The scenery under the pointer; past the edge of that, the point under it at `height`.
    pub fn target(&self, lens: &Lens, probe: Probe, height: f32) -> Option<Vec3> {
        let ray = lens.ray(self.pixel?);
        let hit =
            probe.ray(ray.origin, ray.get_point(2000.0), Layers::SCENERY).map(|hit| hit.point);
        hit.or_else(|| {
            ray.plane_intersection_point(Vec3::Y * height, InfinitePlane3d::new(Vec3::Y))
        })
    }
}

pub(super) fn track(
    mut moves: MessageReader<CursorMoved>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut pointer: ResMut<Pointer>,
) {
    let pixel = moves.read().last().map(|moved| moved.position).or(pointer.pixel);
    // A window that opens under a resting mouse is told of a move, which is not the player's.
    let moved = pointer.pixel.is_some() && pixel != pointer.pixel;
    pointer.active = moved || buttons.get_just_pressed().len() > 0;
    pointer.pixel = pixel;
}
