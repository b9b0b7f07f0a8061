//! The Bevy camera and directional light: quality settings, screen shake and shadow cascades.

use super::sprites::SpriteSet;
use std::ops::Range;

use bevy::{
    anti_alias::fxaa::Fxaa,
    camera::{Hdr, RenderTarget},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::{
        CascadeShadowConfigBuilder, DirectionalLightShadowMap, ShadowFilteringMethod,
        cluster::{ClusterConfig, GlobalClusterSettings},
    },
    post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter},
    prelude::*,
    render::{render_resource::TextureFormat, view::NoIndirectDrawing},
};

use super::{
    material::{FOG_END, MOON_DIRECTION},
    palette,
};
use crate::client::{
    camera::{CameraMode, CameraRig},
    common::FrameSet,
    menu::Menu,
    profile::{Quality, Settings},
    source::RoundScoped,
};

/// Trauma lost per second.
const TRAUMA_DECAY: f32 = 1.6;
const MENU_EXPOSURE: f32 = 0.35;

pub(crate) fn plugin(app: &mut App) {
    app.init_round_resource::<Trauma>()
        .insert_resource(Exposure(1.0))
        .insert_resource(ClearColor(palette::ZENITH))
        .add_systems(Startup, spawn_camera_and_moon)
        .add_systems(
            Update,
            (
                apply_quality.run_if(resource_changed::<Quality>),
                // After the effects, so that a blast shakes the frame that it goes off in.
                follow_rig.after(SpriteSet::Effects),
                fit_shadow_cascades,
                dim_behind_menus,
            )
                .in_set(FrameSet::Show),
        );
}

/// The image that is drawn to when there is no window.
#[derive(Resource)]
pub(crate) struct OffscreenTarget(pub Handle<Image>);

impl OffscreenTarget {
    pub(crate) fn new(size: UVec2, images: &mut Assets<Image>) -> Self {
        Self(images.add(Image::new_target_texture(
            size.x,
            size.y,
            TextureFormat::Rgba8UnormSrgb,
            None,
        )))
    }
}

/// The strength of the screen shake, from 0 to 1. The amplitude is its square.
#[derive(Resource, Default)]
pub(crate) struct Trauma(f32);

impl Trauma {
    pub(crate) fn add(&mut self, amount: f32) {
        self.0 = (self.0 + amount).min(1.0);
    }
}

/// Scales the scene's brightness, to dim it behind menus. That costs less than an overlay.
#[derive(Resource)]
pub(crate) struct Exposure(pub f32);

fn dim_behind_menus(time: Res<Time<Real>>, menu: Res<Menu>, mut exposure: ResMut<Exposure>) {
    let covered = menu.page().is_some() && !menu.is_side_panel();
    let step = time.delta_secs() * if covered { -4.0 } else { 8.0 };
    exposure.0 = (exposure.0 + step).clamp(MENU_EXPOSURE, 1.0);
}

fn spawn_camera_and_moon(
    mut commands: Commands,
    offscreen: Option<Res<OffscreenTarget>>,
    clusters: Option<ResMut<GlobalClusterSettings>>,
) {
    // `SurfaceMaterial` has its own point lights, so Bevy has none to cluster.
    if let Some(mut clusters) = clusters {
        clusters.gpu_clustering = None;
    }
    let mut camera = commands.spawn((
        Camera3d::default(),
        Tonemapping::None,
        DebandDither::Disabled,
        ClusterConfig::Single,
        IsDefaultUiCamera,
        UiPickingCamera,
        // Culling in compute shaders gains nothing with so few meshes, and flickers on some GPUs:
        // https://github.com/bevyengine/bevy/issues/21739
        NoIndirectDrawing,
    ));
    if let Some(offscreen) = offscreen {
        camera.insert(RenderTarget::from(offscreen.0.clone()));
    }
    commands.spawn((
        DirectionalLight::default(),
        Transform::default().looking_to(-MOON_DIRECTION, Vec3::Y),
    ));
}

fn apply_quality(
    mut commands: Commands,
    quality: Res<Quality>,
    camera: Single<Entity, With<Camera3d>>,
    mut moon: Single<&mut DirectionalLight>,
) {
    // Only what is brighter than white blooms, so colours are the same at every quality.
    let bloom = Bloom {
        intensity: 0.3,
        prefilter: BloomPrefilter { threshold: 0.85, threshold_softness: 0.3 },
        composite_mode: BloomCompositeMode::Additive,
        ..Bloom::NATURAL
    };
    let mut camera = commands.entity(*camera);
    camera.remove::<(Bloom, Hdr, Fxaa)>();
    match *quality {
        Quality::Low => camera.insert(Msaa::Off),
        Quality::Medium => {
            camera.insert((Msaa::Off, Fxaa::default(), bloom, ShadowFilteringMethod::Hardware2x2))
        }
        Quality::High => camera.insert((Msaa::Sample4, bloom, ShadowFilteringMethod::Gaussian)),
    };
    moon.shadow_maps_enabled = *quality > Quality::Low;
    commands.insert_resource(DirectionalLightShadowMap {
        size: if *quality == Quality::High { 4096 } else { 2048 },
    });
}

fn follow_rig(
    settings: Res<Settings>,
    time: Res<Time>,
    rig: Res<CameraRig>,
    mut trauma: ResMut<Trauma>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera3d>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    trauma.0 = (trauma.0 - TRAUMA_DECAY * time.delta_secs()).max(0.0);

    let shake = if settings.shake {
        let wobble = (Vec3::new(47.0, 61.0, 37.0) * time.elapsed_secs_wrapped()).map(ops::sin);
        wobble * trauma.0 * trauma.0 * rig.fov * 0.022
    } else {
        Vec3::ZERO
    };
    let shake = Quat::from_euler(EulerRot::YXZ, shake.y, shake.x, shake.z);
    *transform = rig.pose.with_rotation(rig.pose.rotation * shake);

    *projection = Projection::Perspective(PerspectiveProjection {
        fov: rig.fov,
        aspect_ratio: rig.size.x / rig.size.y,
        near: rig.near(),
        far: rig.distance + FOG_END + 60.0,
        ..default()
    });
}

fn fit_shadow_cascades(
    mut commands: Commands,
    rig: Res<CameraRig>,
    moon: Single<Entity, With<DirectionalLight>>,
    mut last_range: Local<Range<f32>>,
) {
    let (range, num_cascades) = if rig.mode == CameraMode::Chase {
        (0.1..90.0, 2)
    } else {
        ((rig.distance * 0.6).floor()..(rig.distance * 1.4).ceil() + 1.0, 1)
    };
    if *last_range == range {
        return;
    }

    let cascades = CascadeShadowConfigBuilder {
        num_cascades,
        minimum_distance: range.start,
        maximum_distance: range.end,
        first_cascade_far_bound: 24.0,
        ..default()
    };
    commands.entity(*moon).insert(cascades.build());
    *last_range = range;
}
