//! The distant city that levels float over, and that Skyline flies past.

use bevy::{light::NotShadowCaster, prelude::*};
use rand::RngExt;

use super::{
    material::{FOG, Finish, Finishes},
    palette::{Theme, hex},
    shaper::{Shaper, matt},
};
use crate::{
    client::{Frame, Stage, camera::Lens, stage::Opened},
    data::level::Mode,
    sim::Dice,
};

/// The city repeats after this many metres, in a grid that follows the camera.
const DISTRICT: f32 = 110.0;
const DISTRICTS_OUT: i8 = 2;
const LOTS: u8 = 5;
/// How far below the level the highest roof is.
const HEADROOM: f32 = 16.0;
/// Metres a second at which the city goes by in Skyline, and the nearest that it comes.
const SCROLL: f32 = 14.0;
const SETBACK: f32 = 22.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (rebuild.run_if(on_message::<Opened>), follow_camera).chain().in_set(Frame::Show),
    );
}

#[derive(Component)]
struct District(Vec2);

fn rebuild(
    mut commands: Commands,
    stage: Res<Stage>,
    old: Query<Entity, With<District>>,
    finishes: Res<Finishes>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    old.iter().for_each(|district| commands.entity(district).despawn());
    let rows = match stage.mode {
        Mode::Spacebox | Mode::Invaders => return,
        Mode::Skyline => -1..=0,
        _ => -DISTRICTS_OUT..=DISTRICTS_OUT,
    };
    let mesh = meshes.add(district(Theme::from(&*stage)));
    for (x, z) in rows.flat_map(|z| (-DISTRICTS_OUT..=DISTRICTS_OUT).map(move |x| (x, z))) {
        commands.spawn((
            District(vec2(x.into(), z.into())),
            Mesh3d(mesh.clone()),
            finishes.get(Finish::Distant),
            NotShadowCaster,
        ));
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
        let roof = -dice.random_range(0.0f32..1.0).powi(2) * theme.relief;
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
        for _ in 0..theme.windows {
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
    time: Res<Time>,
    lens: Res<Lens>,
    stage: Res<Stage>,
    mut districts: Query<(&District, &mut Transform)>,
) {
    let middle = if stage.mode == Mode::Skyline {
        let scrolled = (time.elapsed_secs_f64() * f64::from(SCROLL) % f64::from(DISTRICT)) as f32;
        vec3(DISTRICT / 2.0 - scrolled, 4.0, -SETBACK - DISTRICT / 2.0)
    } else {
        let looked_at = lens.pose.translation + lens.pose.forward() * (lens.distance + 40.0);
        ((looked_at / DISTRICT).round() * DISTRICT)
            .with_y(stage.scenery.bounds.map_or(0.0, |(low, _)| low.y) - HEADROOM)
    };
    for (district, mut pose) in &mut districts {
        pose.set_if_neq(Transform::from_translation(
            middle + (district.0 * DISTRICT).extend(0.0).xzy(),
        ));
    }
}
