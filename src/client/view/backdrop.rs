//! The sky, and the distant city that every level floats over.

use bevy::{camera::visibility::NoFrustumCulling, light::NotShadowCaster, prelude::*};
use rand::RngExt;

use super::{
    material::{FOG, Finish, Finishes},
    palette::{self, Theme, hex},
    shaper::{Shaper, matt},
    sprites::{Ink, Sprites},
};
use crate::{
    client::{
        Frame, Session, Stage,
        camera::{Lens, Shot},
        stage::Opened,
    },
    sim::{Dice, heading},
};

/// The city repeats after this many metres, in a grid that follows the camera.
const DISTRICT: f32 = 110.0;
const DISTRICTS_OUT: i8 = 2;
const LOTS: u8 = 5;
/// How far below the level the highest roof is.
const HEADROOM: f32 = 16.0;
const SKY_BANDS: u8 = 24;
const STARS: usize = 260;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_sky).add_systems(
        Update,
        (rebuild_city.run_if(on_message::<Opened>), follow_camera, draw_stars)
            .chain()
            .in_set(Frame::Show),
    );
}

#[derive(Component)]
struct Sky;

#[derive(Component)]
struct District(Vec2);

/// The sky is a sheet beyond the fog. Its bands give the shader's gradient vertices to work on.
fn spawn_sky(mut commands: Commands, finishes: Res<Finishes>, mut meshes: ResMut<Assets<Mesh>>) {
    let mut shaper = Shaper::default();
    for band in 0..SKY_BANDS {
        let [low, high] =
            [band, band + 1].map(|edge| f32::from(edge) / f32::from(SKY_BANDS) * 2.0 - 1.0);
        shaper.face(
            &[
                vec3(-1.0, low, -1.0),
                vec3(1.0, low, -1.0),
                vec3(1.0, high, -1.0),
                vec3(-1.0, high, -1.0),
            ],
            matt(palette::ZENITH),
        );
    }
    commands.spawn((
        Sky,
        Mesh3d(meshes.add(shaper.finish())),
        finishes.get(Finish::Distant),
        NoFrustumCulling,
        NotShadowCaster,
    ));
}

fn rebuild_city(
    mut commands: Commands,
    session: Res<Session>,
    old: Query<Entity, With<District>>,
    finishes: Res<Finishes>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    old.iter().for_each(|district| commands.entity(district).despawn());
    let mesh = meshes.add(district(Theme::from(session.round.setup().level.mode)));
    for x in -DISTRICTS_OUT..=DISTRICTS_OUT {
        for z in -DISTRICTS_OUT..=DISTRICTS_OUT {
            commands.spawn((
                District(vec2(x.into(), z.into())),
                Mesh3d(mesh.clone()),
                finishes.get(Finish::Distant),
                NotShadowCaster,
            ));
        }
    }
}

fn district(theme: Theme) -> Mesh {
    let mut dice = Dice::new(7);
    let mut shaper = Shaper::default();
    let lot = DISTRICT / f32::from(LOTS);
    for index in 0..LOTS * LOTS {
        let centre = (vec2((index % LOTS).into(), (index / LOTS).into()) + 0.5) * lot
            - DISTRICT / 2.0
            + dice.scatter().xy() * 3.0;
        let half = vec2(dice.random_range(2.0..4.2), dice.random_range(2.0..4.2));
        let roof = -dice.random_range(0.0f32..6.5).powi(2);
        let place =
            Transform::from_xyz(centre.x, roof, centre.y).with_rotation(Quat::from_rotation_y(0.5));
        shaper.within(place, |shaper| tower(shaper, half, theme, &mut dice));
    }
    shaper.finish()
}

/// A tower whose roof is at the origin, and whose foot is lost in the fog.
fn tower(shaper: &mut Shaper, half: Vec2, theme: Theme, dice: &mut Dice) {
    let wall = matt(theme.horizon).shade(0.42).glowing(0.55);
    let mut roof = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0), vec2(-1.0, 1.0)]
        .map(|signs| (signs * half).extend(0.0).xzy());
    shaper.face(&roof, wall.shade(1.7));
    for _ in 0..4 {
        let (left, right) = (roof[0], roof[1]);
        shaper.face(&[left, left - Vec3::Y * FOG.1, right - Vec3::Y * FOG.1, right], wall);
        let (along, out) = ((right - left).normalize(), (left + right).normalize() * 0.05);
        for _ in 0..5 {
            let corner = left
                + along * dice.random_range(0..(left.distance(right) - 1.0) as u8) as f32
                + along * 0.6
                + out
                - Vec3::Y * 1.6 * f32::from(dice.random_range(1..16u8));
            let colour = if dice.random_bool(0.35) { theme.trim } else { hex(0xFFD9A0) };
            let pane = [Vec3::ZERO, Vec3::NEG_Y * 0.7, along * 0.5 - Vec3::Y * 0.7, along * 0.5]
                .map(|offset| corner + offset);
            shaper.face(&pane, matt(colour).shade(dice.random_range(0.08..0.3)).glowing(1.0));
        }
        roof.rotate_left(1);
    }
}

fn follow_camera(
    lens: Res<Lens>,
    stage: Res<Stage>,
    mut sky: Single<&mut Transform, With<Sky>>,
    mut districts: Query<(&District, &mut Transform), Without<Sky>>,
) {
    let depth = lens.distance + FOG.1 + 30.0;
    **sky = lens.pose.with_scale((lens.spread() * 1.15).extend(1.0) * depth);
    let roofs = stage.scenery.bounds.map_or(0.0, |(low, _)| low.y) - HEADROOM;
    let looked_at = lens.pose.translation + lens.pose.forward() * (lens.distance + 40.0);
    let middle = (looked_at.xz() / DISTRICT).round();
    for (district, mut pose) in &mut districts {
        pose.set_if_neq(Transform::from_translation(
            ((middle + district.0) * DISTRICT).extend(roofs).xzy(),
        ));
    }
}

fn draw_stars(time: Res<Time>, lens: Res<Lens>, mut sprites: ResMut<Sprites>) {
    if lens.shot == Shot::Overview {
        return;
    }
    let mut dice = Dice::new(11);
    let mut place = |direction: Vec3, size: f32, ink| {
        sprites.facing(lens.pose.translation + direction.normalize() * FOG.1, size, ink)
    };
    for _ in 0..STARS {
        let direction = heading(dice.random_range(0.0..std::f32::consts::TAU))
            + Vec3::Y * dice.random_range(0.0..0.5);
        let twinkle =
            0.75 + 0.25 * ops::sin(time.elapsed_secs_wrapped() * dice.random_range(0.5..3.0));
        place(
            direction,
            dice.random_range(0.35..0.8),
            Ink::light(palette::TEXT, twinkle * (0.15 + direction.y * 2.0)),
        );
    }
    let moon = vec3(-0.5, 0.2, -1.0);
    place(moon, 20.0, Ink::light(palette::ENERGY, 0.1));
    place(moon, 7.0, Ink::light(palette::TEXT, 0.7).edged(0.06));
}
