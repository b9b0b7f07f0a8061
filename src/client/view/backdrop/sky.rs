//! The sky's gradient and its stars.

use crate::client::view::sprites::SpriteSet;
use std::f32::consts::TAU;

use bevy::{camera::visibility::NoFrustumCulling, light::NotShadowCaster, prelude::*};
use rand::RngExt;

use crate::{
    client::{
        camera::{CameraMode, CameraRig},
        source::ViewState,
        view::{
            Theme,
            material::{FOG_END, MaterialKind, Materials},
            mesh_builder::FlatMeshBuilder,
            paint::celestial,
            palette::{TEXT, ZENITH},
            sprite_style::SpriteStyle,
            sprites::Sprites,
        },
    },
    sim::{SimRng, heading},
};

const STAR_COUNT: usize = 300;
/// One star in this many has rays.
const BRIGHT_STAR_INTERVAL: usize = 20;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_sky)
        .add_systems(Update, (follow_camera, draw_stars).in_set(SpriteSet::Stars));
}

#[derive(Component)]
struct SkyQuad;

/// The sky is a quad behind everything else. It is subdivided because the shader computes its
/// gradient per vertex.
fn spawn_sky(mut commands: Commands, materials: Res<Materials>, mut meshes: ResMut<Assets<Mesh>>) {
    let mut builder = FlatMeshBuilder::default();
    builder.grid([6, 40], |at| ((at * 2.0 - 1.0).extend(-1.0), celestial(ZENITH, 0.0)));
    commands.spawn((
        SkyQuad,
        Mesh3d(meshes.add(builder.finish())),
        materials.get(MaterialKind::Sky),
        NoFrustumCulling,
        NotShadowCaster,
    ));
}

fn follow_camera(rig: Res<CameraRig>, mut sky: Single<&mut Transform, With<SkyQuad>>) {
    **sky = rig
        .pose
        .with_scale((rig.half_extents() * 1.15).extend(1.0) * (rig.distance + FOG_END + 40.0));
}

fn draw_stars(
    time: Res<Time>,
    rig: Res<CameraRig>,
    view: Res<ViewState>,
    mut sprites: ResMut<Sprites>,
) {
    // A fixed seed gives the same stars in every frame.
    let mut rng = SimRng::new(11);
    let in_space = Theme::of(&view.level).look().in_space;
    for star in 0..STAR_COUNT {
        let direction = match rig.mode {
            CameraMode::Overview => return,
            CameraMode::Chase => {
                heading(rng.random_range(0.0..TAU)) + Vec3::Y * rng.random_range(0.0..0.4)
            }
            CameraMode::Front => (rng.signed_vec3().xy() * rig.half_extents()).extend(-1.0),
        };
        let twinkle =
            0.75 + 0.25 * ops::sin(time.elapsed_secs_wrapped() * rng.random_range(0.5..3.0));
        let brightness = if in_space { 0.6 } else { (0.15 + direction.y * 2.0).max(0.0) };

        let at = rig.pose.translation + direction.normalize() * (rig.distance + FOG_END - 8.0);
        let style = SpriteStyle::additive(TEXT, twinkle * brightness);
        sprites.billboard(at, rng.random_range(0.3..0.7), style);
        if star % BRIGHT_STAR_INTERVAL == 0 {
            let (right, up) = sprites.camera_axes();
            sprites.ellipse(at, right * 2.4 * twinkle, up * 0.25, style);
            sprites.ellipse(at, up * 2.4 * twinkle, right * 0.25, style);
        }
    }
}
