//! The stands behind an arena, whose crowd jumps at each kill.

use bevy::{light::NotShadowCaster, prelude::*};
use rand::RngExt;

use crate::{
    client::{
        common::FrameSet,
        source::{RoundChanged, SimEventMessage, ViewState},
        view::{
            Theme,
            material::{MaterialKind, Materials},
            mesh_builder::MeshBuilder,
            paint::{matt, neon},
            palette::{STEEL, TEXT, WALL},
        },
    },
    sim::SimEvent,
};

const TIERS: u8 = 2;
/// The rise and the depth of a tier.
const TIER: Vec3 = Vec3::new(0.0, 0.55, -1.0);
const SEATS: u8 = 9;
const SEAT: f32 = 0.8;
/// From the middle of one stand to that of the next.
const PITCH: f32 = 9.0;
const MAX_STANDS: f32 = 7.0;
/// Seconds that a cheer lasts.
const CHEER: f32 = 1.6;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (rebuild.run_if(on_message::<RoundChanged>), cheer).chain().in_set(FrameSet::Show),
    );
}

/// A part of the crowd that jumps together.
#[derive(Component)]
struct Fans {
    seat_height: f32,
    phase: f32,
}

fn rebuild(
    mut commands: Commands,
    view: Res<ViewState>,

    materials: Res<Materials>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let theme = Theme::of(&view.level);
    let (true, Some((low, high))) = (theme.look().is_stadium, view.scenery.bounds) else { return };
    let (mut rng, mut frame, mut crowds) =
        (theme.rng(), MeshBuilder::default(), [(); 3].map(|()| MeshBuilder::default()));
    let count = ((high.x - low.x) / PITCH).floor().min(MAX_STANDS);
    for stand in 0..count as u8 {
        let middle = Vec3::X * (f32::from(stand) - (count - 1.0) / 2.0) * PITCH;
        frame.within(Transform::from_translation(middle), |builder| tiers(builder, theme));
        for (tier, seat) in (0..TIERS).flat_map(|tier| (0..SEATS).map(move |seat| (tier, seat))) {
            let along =
                (f32::from(seat) - f32::from(SEATS - 1) / 2.0) * SEAT + rng.random_range(-0.1..0.1);
            let foot = middle + TIER * f32::from(tier) + Vec3::X * along;
            // Muted, so that nobody in the stands is taken for something in play.
            let shirt = matt(Color::hsl(
                rng.random_range(150.0..340.0),
                0.35,
                rng.random_range(0.25..0.42),
            ));
            if tier == 0 || rng.random_bool(0.8) {
                let crowd = &mut crowds[usize::from(seat + tier) % 3];
                crowd.cuboid(foot + Vec3::Y * 0.22, [0.46, 0.44, 0.3], shirt);
                crowd.cuboid(
                    foot + Vec3::Y * 0.6,
                    [0.28, 0.28, 0.26],
                    matt(STEEL).shade(rng.random_range(0.2..0.5)),
                );
            }
        }
    }
    let place = vec3(low.x.midpoint(high.x), low.y + 1.9, low.z - 1.2);
    let mut spawn = |builder: MeshBuilder| {
        let mesh = Mesh3d(meshes.add(builder.finish()));
        (
            view.scope(),
            mesh,
            materials.get(MaterialKind::Plain),
            Transform::from_translation(place),
            NotShadowCaster,
        )
    };
    if count >= 1.0 {
        commands.spawn(spawn(frame));
        for (phase, crowd) in [0.0, 1.0, 2.0].into_iter().zip(crowds) {
            commands.spawn((spawn(crowd), Fans { seat_height: place.y, phase }));
        }
    }
}

fn tiers(builder: &mut MeshBuilder, theme: Theme) {
    let (width, stone) = (f32::from(SEATS) * SEAT + 0.3, matt(WALL));
    for tier in 0..TIERS {
        builder.cuboid(TIER * f32::from(tier) - Vec3::Y * 0.6, [width, 1.2, 1.0], stone.shade(1.1));
    }
    let back = TIER * (f32::from(TIERS) - 0.4);
    builder.bevelled_cuboid(back - Vec3::Y * 0.5, [width + 0.3, 1.6, 0.3], stone.shade(1.6));
    builder.cuboid(back + Vec3::Y * 0.32, [width - 1.4, 0.08, 0.12], neon(theme.glow).shade(0.7));
    builder.mirrored(|builder, side| {
        let mast = back + Vec3::X * side * width / 2.0;
        builder.cuboid(mast + Vec3::Y * 0.4, [0.16, 1.0, 0.16], stone.shade(3.0));
        builder.bevelled(
            mast + Vec3::Y * 1.0,
            vec3(0.7, 0.45, 0.3),
            0.08,
            neon(TEXT).shade(0.7),
            stone.shade(3.0),
        );
    });
}

fn cheer(
    time: Res<Time>,
    mut happened: MessageReader<SimEventMessage>,
    mut fans: Query<(&Fans, &mut Transform)>,
    mut excitement: Local<f32>,
) {
    let kills = happened
        .read()
        .filter(|event| matches!(***event, SimEvent::Destroyed { kind, .. } if kind.is_vehicle()));
    *excitement =
        if kills.count() > 0 { 1.0 } else { (*excitement - time.delta_secs() / CHEER).max(0.0) };
    for (fans, pose) in &mut fans {
        let hop = ops::sin(time.elapsed_secs_wrapped() * 9.0 + fans.phase).abs();
        pose.map_unchanged(|pose| &mut pose.translation.y)
            .set_if_neq(fans.seat_height + 0.5 * hop * excitement.sqrt());
    }
}
