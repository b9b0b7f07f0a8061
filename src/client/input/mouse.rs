//! The mouse: its cursor, its wheel, and the point in the world under it.

use bevy::{
    input::mouse::{MouseScrollUnit, MouseWheel},
    prelude::*,
};

use crate::{
    client::camera::CameraRig,
    sim::{LayerMask, SpatialQuery},
};

const RAY_LENGTH: f32 = 2000.0;

#[derive(Resource, Debug, Default)]
pub(crate) struct MouseState {
    /// The cursor's last known position, in logical pixels.
    pub pixel: Option<Vec2>,
    /// Whether it moved or clicked in this frame.
    pub active: bool,
    /// Whole notches that the wheel turned in this frame; positive is up.
    pub scroll: i32,
    /// Whether a panel has captured it, so that it neither aims nor fires.
    pub captured: bool,
    /// Whether it is over a panel. A tool captures it elsewhere too.
    pub is_over_panel: bool,
    /// Whether a panel has captured the keyboard or the pad too.
    pub keys_captured: bool,
}

impl MouseState {
    /// The point of the scenery under the cursor, or else of the horizontal plane at `height`.
    pub(crate) fn target(
        &self,
        rig: &CameraRig,
        spatial_query: SpatialQuery,
        height: f32,
    ) -> Option<Vec3> {
        let ray = rig.ray(self.pixel?);
        if let Some(cutaway) = rig.cutaway {
            // From the side, depth cannot be judged, so the pointer only picks the distance.
            let upright = InfinitePlane3d::new(rig.pose.back().with_y(0.0));
            return Some(ray.plane_intersection_point(cutaway.plane, upright)?.with_y(height));
        }
        match spatial_query.raycast(ray.origin, ray.get_point(RAY_LENGTH), LayerMask::SOLIDS) {
            Some(hit) => Some(hit.point),
            None => ray.plane_intersection_point(Vec3::Y * height, InfinitePlane3d::new(Vec3::Y)),
        }
    }
}

/// A trackpad or a fine wheel sends a stream of small amounts, which add up to notches.
pub(super) fn accumulate_scroll(
    mut wheel_events: MessageReader<MouseWheel>,
    mut mouse: ResMut<MouseState>,
    mut notches: Local<f32>,
) {
    for wheel in wheel_events.read().filter(|wheel| wheel.y != 0.0) {
        if wheel.y * *notches < 0.0 {
            *notches = 0.0;
        }
        *notches += match wheel.unit {
            MouseScrollUnit::Line => wheel.y,
            MouseScrollUnit::Pixel => wheel.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
        };
    }
    mouse.scroll = *notches as i32;
    *notches = notches.fract();
}

pub(super) fn track_cursor(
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
