//! The sky, its stars, and what hangs in it behind each arcade mode.

use std::f32::consts::TAU;

use bevy::{camera::visibility::NoFrustumCulling, light::NotShadowCaster, prelude::*};
use rand::RngExt;

use super::{
    material::{FOG, Finish, Finishes},
    palette::{self, Theme},
    shaper::{Shaper, matt, neon},
    sprites::{Ink, Sprites},
};
use crate::{
    client::{
        Frame, Stage,
        camera::{Lens, Shot},
        stage::Opened,
    },
    data::level::Mode,
    sim::{Dice, heading, mechanics::Field},
};

const SKY_BANDS: u8 = 24;
const STARS: usize = 260;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_sky).add_systems(
        Update,
        (rebuild_vista.run_if(on_message::<Opened>), follow_camera, draw_stars).in_set(Frame::Show),
    );
}

#[derive(Component)]
struct Sky;

#[derive(Component)]
struct Vista;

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

fn follow_camera(lens: Res<Lens>, mut sky: Single<&mut Transform, With<Sky>>) {
    **sky =
        lens.pose.with_scale((lens.spread() * 1.15).extend(1.0) * (lens.distance + FOG.1 + 30.0));
}

fn rebuild_vista(
    mut commands: Commands,
    stage: Res<Stage>,
    old: Query<Entity, With<Vista>>,
    finishes: Res<Finishes>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    old.iter().for_each(|vista| commands.entity(vista).despawn());
    let (mut shaper, theme) = (Shaper::default(), Theme::from(&*stage));
    match stage.mode {
        Mode::Spacebox => ringed_planet(&mut shaper, theme),
        Mode::Invaders => moonscape(&mut shaper, theme),
        Mode::Skyline => shaper
            .globe([46.0, 14.0, -130.0], 13.0, 14, |_, _| matt(theme.trim).shade(0.9).glowing(1.0)),
        _ => return,
    }
    // The field's corners, so that its edges are no surprise on a window of another shape.
    for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        for arm in [vec2(3.0, 0.1), vec2(0.1, 3.0)] {
            shaper.brick(
                (corner * (Field::HALF - arm / 2.0)).extend(0.0),
                arm.extend(0.1),
                neon(theme.trim).shade(0.6),
            );
        }
    }
    commands.spawn((
        Vista,
        Mesh3d(meshes.add(shaper.finish())),
        finishes.get(Finish::Plain),
        NotShadowCaster,
    ));
}

fn ringed_planet(shaper: &mut Shaper, theme: Theme) {
    let tilted = Transform::from_xyz(40.0, -16.0, -90.0).with_rotation(Quat::from_euler(
        EulerRot::ZXY,
        0.35,
        0.3,
        0.0,
    ));
    shaper.within(tilted, |shaper| {
        shaper.globe(Vec3::ZERO, 19.0, 14, |ring, _| {
            matt(theme.trim).shade([0.14, 0.2, 0.11][usize::from(ring % 3)])
        });
        for (inner, outer, shade) in [(25.0, 30.0, 0.13), (31.0, 37.0, 0.08)] {
            let point = |step: u8, radius: f32| heading(TAU * f32::from(step) / 48.0) * radius;
            (0..48).for_each(|step| {
                shaper.face(
                    &[
                        point(step, inner),
                        point(step, outer),
                        point(step + 1, outer),
                        point(step + 1, inner),
                    ],
                    matt(theme.trim).shade(shade).glowing(1.0),
                )
            });
        }
    });
    shaper.globe([-42.0, 17.0, -80.0], 4.5, 6, |_, _| matt(palette::STEEL).shade(0.3));
}

fn moonscape(shaper: &mut Shaper, theme: Theme) {
    let (mut dice, ground) = (Dice::new(3), 0.6 - Field::HALF.y);
    shaper.brick([0.0, ground - 20.0, -40.0], [400.0, 40.0, 84.0], matt(theme.horizon).shade(0.8));
    shaper.brick([0.0, ground, 2.0], [400.0, 0.12, 0.12], neon(theme.trim).shade(0.7));
    for _ in 0..70 {
        let (x, z): (f32, f32) =
            (dice.random_range(-130.0..130.0), dice.random_range(-85.0..-25.0));
        let height = dice.random_range(0.3..1.0) * -z * 0.2;
        shaper.lathe(
            [x, ground, z],
            5,
            &[(height * 1.5, 0.0), (height * 0.6, height * 0.6), (0.0, height)],
            matt(theme.horizon).shade(dice.random_range(0.8..1.5)),
        );
    }
    shaper.globe([-44.0, 22.0, -110.0], 9.0, 10, |ring, segment| {
        matt(if (ring * 7 + segment * 3) % 11 < 4 { theme.trim } else { palette::ENERGY })
            .shade(0.16)
    });
}

fn draw_stars(time: Res<Time>, lens: Res<Lens>, stage: Res<Stage>, mut sprites: ResMut<Sprites>) {
    let mut dice = Dice::new(11);
    let mut place = |direction: Vec3, size: f32, ink| {
        sprites.facing(
            lens.pose.translation + direction.normalize() * (lens.distance + FOG.1),
            size,
            ink,
        )
    };
    for _ in 0..STARS {
        let direction = match lens.shot {
            Shot::Overview => return,
            Shot::Chase => {
                heading(dice.random_range(0.0..TAU)) + Vec3::Y * dice.random_range(0.0..0.5)
            }
            Shot::Front => (dice.scatter().xy() * lens.spread()).extend(-1.0),
        };
        let twinkle =
            0.75 + 0.25 * ops::sin(time.elapsed_secs_wrapped() * dice.random_range(0.5..3.0));
        let haze =
            if stage.mode == Mode::Spacebox { 0.6 } else { (0.15 + direction.y * 2.0).max(0.0) };
        place(direction, dice.random_range(0.3..0.7), Ink::light(palette::TEXT, twinkle * haze));
    }
    if lens.shot == Shot::Chase {
        let moon = vec3(-0.45, 0.11, -1.0);
        place(moon, 20.0, Ink::light(palette::ENERGY, 0.1));
        place(moon, 7.0, Ink::light(palette::TEXT, 0.7).edged(0.06));
    }
}
