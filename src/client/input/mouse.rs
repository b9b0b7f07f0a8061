//! Where the mouse is, and what in the world it points at.

use bevy::{
    input::mouse::{MouseScrollUnit, MouseWheel},
    prelude::*,
};

use crate::{
    client::camera::CameraRig,
    sim::{LayerMask, SpatialQuery},
};

/// The mouse.
#[derive(Resource, Debug, Default)]
pub(crate) struct MouseState {
    /// Its last known pixel.
    pub pixel: Option<Vec2>,
    /// Whether it moved or clicked in this frame.
    pub active: bool,
    /// Whole notches that the wheel turned in this frame; positive is up.
    pub scroll: i32,
    /// Whether a panel has it, so that it neither aims nor fires.
    pub captured: bool,
    /// Whether a panel has the keyboard or the pad too.
    pub keys_captured: bool,
}

impl MouseState {
    /// The scenery under the pointer; past the edge of that, the point under it at `height`.
    pub(crate) fn target(
        &self,
        rig: &CameraRig,
        spatial: SpatialQuery,
        height: f32,
    ) -> Option<Vec3> {
        let ray = rig.ray(self.pixel?);
        let hit = spatial
            .raycast(ray.origin, ray.get_point(2000.0), LayerMask::SCENERY)
            .map(|hit| hit.point);
        hit.or_else(|| {
            ray.plane_intersection_point(Vec3::Y * height, InfinitePlane3d::new(Vec3::Y))
        })
    }
}

/// A trackpad or a fine wheel sends a stream of small amounts, which add up to notches.
pub(super) fn count_notches(
    mut turns: MessageReader<MouseWheel>,
    mut mouse: ResMut<MouseState>,
    mut notches: Local<f32>,
) {
    for turn in turns.read().filter(|turn| turn.y != 0.0) {
        if turn.y * *notches < 0.0 {
            *notches = 0.0;
        }
        *notches += match turn.unit {
            MouseScrollUnit::Line => turn.y,
            MouseScrollUnit::Pixel => turn.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
        };
    }
    mouse.scroll = *notches as i32;
    *notches = notches.fract();
}

pub(super) fn track(
    mut moves: MessageReader<CursorMoved>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut mouse: ResMut<MouseState>,
) {
    let pixel = moves.read().last().map(|moved| moved.position).or(mouse.pixel);
    // A window that opens under a resting mouse is told of a move, which is not the player's.
    let moved = mouse.pixel.is_some() && pixel != mouse.pixel;
    mouse.active = moved || buttons.get_just_pressed().len() > 0;
    mouse.pixel = pixel;
}
