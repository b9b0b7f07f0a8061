//! The sky's gradient and its stars.

use std::f32::consts::TAU;

use bevy::{camera::visibility::NoFrustumCulling, light::NotShadowCaster, prelude::*};
use rand::RngExt;

use crate::{
    client::{
        Frame, Stage,
        camera::{Lens, Shot},
        view::{
            ink::Ink,
            material::{FOG, Finish, Finishes},
            paint::celestial,
            palette::{TEXT, ZENITH},
            shaper::Shaper,
            sprites::Sprites,
        },
    },
    data::level::Mode,
    sim::{Dice, heading},
};

const STARS: usize = 300;
/// One star in this many has rays.
const BRIGHT: usize = 20;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, (follow_camera, draw_stars).in_set(Frame::Show));
}

#[derive(Component)]
struct Sky;

/// The sky is a sheet behind all else. Its cells give the shader's gradient vertices to work on.
fn spawn(mut commands: Commands, finishes: Res<Finishes>, mut meshes: ResMut<Assets<Mesh>>) {
    let mut shaper = Shaper::default();
    shaper.sheet([6, 40], |at| ((at * 2.0 - 1.0).extend(-1.0), celestial(ZENITH, 0.0)));
    commands.spawn((
        Sky,
        Mesh3d(meshes.add(shaper.finish())),
        finishes.get(Finish::Sky),
        NoFrustumCulling,
        NotShadowCaster,
    ));
}

fn follow_camera(lens: Res<Lens>, mut sky: Single<&mut Transform, With<Sky>>) {
    **sky =
        lens.pose.with_scale((lens.spread() * 1.15).extend(1.0) * (lens.distance + FOG.1 + 40.0));
}

fn draw_stars(time: Res<Time>, lens: Res<Lens>, stage: Res<Stage>, mut sprites: ResMut<Sprites>) {
    let mut dice = Dice::new(11);
    for star in 0..STARS {
        let direction = match lens.shot {
            Shot::Overview => return,
            Shot::Chase => {
                heading(dice.random_range(0.0..TAU)) + Vec3::Y * dice.random_range(0.0..0.4)
            }
            Shot::Front => (dice.scatter().xy() * lens.spread()).extend(-1.0),
        };
        let twinkle =
            0.75 + 0.25 * ops::sin(time.elapsed_secs_wrapped() * dice.random_range(0.5..3.0));
        let haze =
            if stage.mode == Mode::Spacebox { 0.6 } else { (0.15 + direction.y * 2.0).max(0.0) };
        let at = lens.pose.translation + direction.normalize() * (lens.distance + FOG.1 - 8.0);
        let ink = Ink::light(TEXT, twinkle * haze);
        sprites.facing(at, dice.random_range(0.3..0.7), ink);
        if star % BRIGHT == 0 {
            let (right, up) = sprites.axes();
            sprites.ellipse(at, right * 2.4 * twinkle, up * 0.25, ink);
            sprites.ellipse(at, up * 2.4 * twinkle, right * 0.25, ink);
        }
    }
}
