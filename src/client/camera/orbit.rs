//! The sandbox's camera, once the player has moved it: it orbits a point, and zooms.

use std::{f32::consts::FRAC_PI_2, ops::RangeInclusive};

use bevy::prelude::*;

use super::{CameraRig, Cutaway};
use crate::{
    Kind,
    client::source::{Driver, ViewState},
    sim::yaw_of,
};

const FOV: f32 = 24f32.to_radians();
const PITCH_RANGE: RangeInclusive<f32> = 0.03..=1.5;
const SIDE_PITCH: f32 = 9f32.to_radians();
/// A side view cuts away what is more than this many metres before the throw.
const SIDE_DEPTH: f32 = 4.0;
/// The metres that fit across the view.
const WIDTH_RANGE: RangeInclusive<f32> = 3.0..=160.0;
/// What one notch of the wheel multiplies that by.
const ZOOM_STEP: f32 = 0.85;
/// The side view shows this many metres beyond the aim, for the bounces.
const SIDE_MARGIN: f32 = 11.0;
/// The metres across a side view of the ball.
const BALL_VIEW_WIDTH: f32 = 26.0;

#[derive(Resource, Default)]
pub(crate) struct Orbit {
    pub input: OrbitInput,
    /// `None` leaves the usual camera.
    view: Option<OrbitView>,
    /// In a side view, a point of the throw's plane.
    side_plane: Option<Vec3>,
    /// The height of the ground that the player last stood on.
    floor: f32,
    /// The level that the view belongs to. A retry keeps it.
    level: String,
}

/// What the player asks of the camera in this frame.
#[derive(Default)]
pub(crate) struct OrbitInput {
    /// Radians round to the right, and upward.
    pub turn: Vec2,
    /// Notches closer.
    pub zoom: f32,
    /// The pixel to zoom toward.
    pub pointer: Option<Vec2>,
}

#[derive(Clone, Copy)]
struct OrbitView {
    focus: Vec3,
    yaw: f32,
    pitch: f32,
    /// The metres across the part of the window that no panel covers.
    width: f32,
}

impl Orbit {
    pub(crate) fn is_active(&self) -> bool {
        self.view.is_some()
    }

    pub(crate) fn is_side_view(&self) -> bool {
        self.side_plane.is_some()
    }

    pub(crate) fn reset(&mut self) {
        self.view = None;
        self.side_plane = None;
    }

    pub(crate) fn toggle_side_view(&mut self, view: &ViewState, aim: Option<Vec3>) {
        if self.is_side_view() { self.reset() } else { self.show_side(view, aim) }
    }

    /// Looks square on at a throw toward `aim`, or at the ball.
    pub(crate) fn show_side(&mut self, view: &ViewState, aim: Option<Vec3>) {
        let Some(player) = view.local_player() else { return };
        let (focus, along, width) = match aim {
            Some(aim) if player.kind != Kind::Ball => {
                let offset =
                    (aim - player.position).with_y(0.0).clamp_length_max(view.tuning.grenade.range);
                let along = offset.normalize_or(Vec3::X);
                let length = offset.length() + SIDE_MARGIN;
                (
                    player.foot() + along * (length / 2.0 - 1.0) + Vec3::Y * length * 0.14,
                    along,
                    length + 2.0,
                )
            }
            _ => (player.position, Vec3::X, BALL_VIEW_WIDTH),
        };
        // Of the two sides, it takes the one nearer to the usual camera.
        let right = if along.x < 0.0 { -along } else { along };
        self.view =
            Some(OrbitView { focus, yaw: yaw_of(right) + FRAC_PI_2, pitch: SIDE_PITCH, width });
        self.side_plane = Some(focus);
    }
}

impl OrbitView {
    /// The view that shows what `rig` does.
    fn of(rig: &CameraRig, floor: f32) -> Self {
        let ray = rig.ray(rig.size * rig.uncovered() / 2.0);
        let focus = floor_point(ray, floor).unwrap_or(ray.get_point(rig.distance));
        let (yaw, pitch, _) = rig.pose.rotation.to_euler(EulerRot::YXZ);
        let width = -rig.to_view_space(focus).z * 2.0 * rig.half_extents().x * rig.uncovered().x;
        Self { focus, yaw, pitch: -pitch, width }
    }
}

fn floor_point(ray: Ray3d, floor: f32) -> Option<Vec3> {
    ray.plane_intersection_point(Vec3::Y * floor, InfinitePlane3d::new(Vec3::Y))
}

/// Runs after the usual camera has been placed.
pub(super) fn place(state: Res<ViewState>, mut orbit: ResMut<Orbit>, mut rig: ResMut<CameraRig>) {
    let input = std::mem::take(&mut orbit.input);
    rig.cutaway = None;
    if orbit.level != state.level.source.name || state.driver != Driver::Human {
        orbit.reset();
        orbit.level.clone_from(&state.level.source.name);
    }
    if !orbit.is_active() && input.turn == Vec2::ZERO && input.zoom == 0.0 {
        return;
    }

    let player = state.local_player();
    if input.turn != Vec2::ZERO {
        orbit.side_plane = None;
    }
    if let Some(player) = player.filter(|player| player.ground.is_some()) {
        orbit.floor = player.foot().y;
    }
    let floor = orbit.floor;
    let view = orbit.view.get_or_insert_with(|| OrbitView::of(&rig, floor));
    view.yaw += input.turn.x;
    view.pitch = (view.pitch + input.turn.y).clamp(*PITCH_RANGE.start(), *PITCH_RANGE.end());
    aim_rig(&mut rig, view);

    // What is under the pointer stays there, so zooming also moves the view about.
    let width = (view.width * ops::powf(ZOOM_STEP, input.zoom))
        .clamp(*WIDTH_RANGE.start(), *WIDTH_RANGE.end());
    let facing = InfinitePlane3d::new(rig.pose.back());
    if let Some(ray) = input.pointer.map(|pixel| rig.ray(pixel))
        && let Some(point) = ray.plane_intersection_point(view.focus, facing)
    {
        // From above the view moves over the floor, and from the side it may rise.
        let point = if view.pitch > 2.0 * SIDE_PITCH {
            floor_point(ray, view.focus.y).unwrap_or(point)
        } else {
            point
        };
        view.focus = point.lerp(view.focus, width / view.width);
        view.focus.y = view.focus.y.max(floor);
    }
    view.width = width;
    if let Some(ball) = player.filter(|player| player.kind == Kind::Ball) {
        // It does not follow a jump, whose height would then not show.
        view.focus =
            ball.position.with_y(view.focus.y.clamp(ball.position.y - 5.0, ball.position.y + 2.0));
    }
    aim_rig(&mut rig, view);
    if let Some(plane) = orbit.side_plane {
        rig.cutaway =
            Some(Cutaway { distance: (rig.distance - SIDE_DEPTH).max(0.0), floor, plane });
    }
}

fn aim_rig(rig: &mut CameraRig, view: &OrbitView) {
    rig.fov = FOV;
    rig.distance = view.width / (2.0 * rig.half_extents().x * rig.uncovered().x);
    let rotation = Quat::from_euler(EulerRot::YXZ, view.yaw, -view.pitch, 0.0);
    // The focus is at the middle of what the panels leave.
    let shift = rig.half_extents() * (1.0 - rig.uncovered()) * vec2(1.0, -1.0) * rig.distance;
    rig.pose = Transform::from_translation(view.focus + rotation * shift.extend(rig.distance))
        .with_rotation(rotation);
}
