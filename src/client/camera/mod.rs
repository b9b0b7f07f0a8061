//! Camera placement. This is geometry only, so that input can use it with no renderer.

mod chase;
mod free;
mod front;
mod orbit;
mod overview;

use bevy::{prelude::*, window::PrimaryWindow};
pub(crate) use chase::Chase;
pub(crate) use free::FreeCamera;
pub(crate) use orbit::Orbit;

use super::{
    common::FrameSet,
    source::{RoundChanged, ViewState},
};
use crate::Kind;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CameraRig>()
        .init_resource::<Chase>()
        .init_resource::<FreeCamera>()
        .init_resource::<Orbit>()
        .add_systems(
            Update,
            (
                measure_window,
                choose_mode,
                chase::follow.run_if(|rig: Res<CameraRig>| rig.mode == CameraMode::Chase),
                front::fit_field.run_if(|rig: Res<CameraRig>| rig.mode == CameraMode::Front),
                overview::fit_floor.run_if(|rig: Res<CameraRig>| rig.mode == CameraMode::Overview),
                orbit::place,
                free::fly,
            )
                .chain()
                .in_set(FrameSet::Camera),
        );
}

/// How the camera is placed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum CameraMode {
    /// The whole floor from above.
    #[default]
    Overview,
    /// From behind a ball.
    Chase,
    /// An arcade field, square on.
    Front,
}

/// The camera, without its shake.
#[derive(Resource, Debug, Clone)]
pub(crate) struct CameraRig {
    pub mode: CameraMode,
    pub pose: Transform,
    /// The vertical field of view, in radians.
    pub fov: f32,
    /// How far away its subject is.
    pub distance: f32,
    /// Set while a side view cuts away what stands before its subject.
    pub cutaway: Option<Cutaway>,
    /// The viewport's size in logical pixels.
    pub size: Vec2,
    /// The fraction of the viewport's width that a panel hides, on the right.
    pub covered_fraction: f32,
    /// The fraction of its height that one hides, at the bottom.
    pub covered_height: f32,
    /// Whether a menu takes up the viewport's left side.
    pub menu_on_left: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Cutaway {
    /// Nothing nearer than this is drawn.
    pub distance: f32,
    /// The height of the floor that it cuts through.
    pub floor: f32,
    /// A point of the upright plane that the view looks square on at.
    pub plane: Vec3,
}

impl Default for CameraRig {
    fn default() -> Self {
        Self {
            mode: default(),
            pose: default(),
            fov: 1.0,
            distance: 1.0,
            cutaway: None,
            size: Vec2::new(1280.0, 720.0),
            covered_fraction: 0.0,
            covered_height: 0.0,
            menu_on_left: false,
        }
    }
}

impl CameraRig {
    /// Half the view frustum's width and height, a metre from the camera.
    pub(crate) fn half_extents(&self) -> Vec2 {
        Vec2::new(self.size.x / self.size.y, 1.0) * ops::tan(self.fov / 2.0)
    }

    /// The fractions of the viewport's width and height that no panel hides.
    fn uncovered(&self) -> Vec2 {
        1.0 - vec2(self.covered_fraction, self.covered_height)
    }

    /// The distance of the near plane.
    pub(crate) fn near(&self) -> f32 {
        (self.distance * 0.02).max(0.05).max(self.cut_distance())
    }

    fn cut_distance(&self) -> f32 {
        self.cutaway.map_or(0.0, |cutaway| cutaway.distance)
    }

    /// The ray from the camera through a pixel.
    pub(crate) fn ray(&self, pixel: Vec2) -> Ray3d {
        let on_plane = (pixel / self.size * 2.0 - 1.0) * Vec2::new(1.0, -1.0) * self.half_extents();
        let direction =
            Dir3::new(self.pose.rotation * on_plane.extend(-1.0)).unwrap_or(self.pose.forward());
        // What is cut away cannot be pointed at.
        let start = direction * self.cut_distance() / direction.dot(*self.pose.forward());
        Ray3d::new(self.pose.translation + start, direction)
    }

    /// A point in the camera's own space, where -Z is ahead.
    pub(crate) fn to_view_space(&self, point: Vec3) -> Vec3 {
        self.pose.rotation.inverse() * (point - self.pose.translation)
    }

    /// The pixel at which a point in front of the camera appears.
    pub(crate) fn project(&self, point: Vec3) -> Option<Vec2> {
        let local = self.to_view_space(point);
        let ndc = local.xy() / -local.z / self.half_extents() * Vec2::new(1.0, -1.0);
        (local.z < 0.0).then(|| (ndc + 1.0) / 2.0 * self.size)
    }

    /// Frustum culling: whether any of a sphere may be in view.
    pub(crate) fn may_see(&self, centre: Vec3, radius: f32) -> bool {
        let local = self.to_view_space(centre);
        let spread = self.half_extents();
        let outside =
            (local.xy().abs() + spread * local.z) / (spread * spread + 1.0).map(f32::sqrt);
        outside.max_element() < radius
    }

    /// The direction on the ground, as X and Z, for a direction on the screen with Y up.
    pub(crate) fn ground_direction(&self, screen: Vec2) -> Vec2 {
        let right = self.pose.right().xz().normalize_or(Vec2::X);
        right * screen.x - right.perp() * screen.y
    }
}

fn measure_window(window: Single<&Window, With<PrimaryWindow>>, mut rig: ResMut<CameraRig>) {
    // A minimised window has no size.
    if window.size().min_element() >= 1.0 {
        rig.size = window.size();
    }
}

fn choose_mode(
    view: Res<ViewState>,
    mut round_changes: MessageReader<RoundChanged>,
    mut rig: ResMut<CameraRig>,
    mut chase: ResMut<Chase>,
) {
    let is_new_round = round_changes.read().count() > 0;
    let mode = if view.level.mode.is_arcade() {
        CameraMode::Front
    } else {
        match view.local_player() {
            Some(player) if player.kind == Kind::Ball => CameraMode::Chase,
            // The camera stays as it is when the player is destroyed.
            None if !is_new_round => rig.mode,
            _ => CameraMode::Overview,
        }
    };
    if is_new_round || mode != rig.mode {
        rig.mode = mode;
        *chase = Chase::default();
    }
}
