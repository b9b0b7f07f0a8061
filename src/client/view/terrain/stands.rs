//! The spectator stands behind an arena, whose crowd jumps at each kill.

use bevy::{light::NotShadowCaster, prelude::*};
use rand::RngExt;

use crate::{
    client::{
        common::FrameSet,
        source::{RoundChanged, SimEventMessage, ViewState},
        view::{
            Theme,
            material::{MaterialKind, Materials},
            mesh_builder::FlatMeshBuilder,
            paint::{emissive, matte},
            palette::{STEEL, TEXT, WALL},
        },
    },
    sim::{SimEvent, SimRng},
};

const TIERS: u8 = 2;
/// The rise and the depth of a tier.
const TIER_STEP: Vec3 = Vec3::new(0.0, 0.55, -1.0);
const SEATS_PER_TIER: u8 = 9;
const SEAT_WIDTH: f32 = 0.8;
/// From the middle of one stand to that of the next.
const STAND_SPACING: f32 = 9.0;
const MAX_STANDS: f32 = 7.0;
const CHEER_SECONDS: f32 = 1.6;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_stands.run_if(on_message::<RoundChanged>), cheer).chain().in_set(FrameSet::Show),
    );
}

/// A part of the crowd that jumps together.
#[derive(Component)]
struct CrowdGroup {
    seat_height: f32,
    phase: f32,
}

fn spawn_stands(
    mut commands: Commands,
    view: Res<ViewState>,
    materials: Res<Materials>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let theme = Theme::of(&view.level);
    if !theme.look().is_stadium {
        return;
    }
    let Some((low, high)) = view.scenery.bounds else { return };
    let count = ((high.x - low.x) / STAND_SPACING).floor().min(MAX_STANDS);
    if count < 1.0 {
        return;
    }

    let mut rng = theme.rng();
    let mut structure = FlatMeshBuilder::default();
    let mut crowds: [FlatMeshBuilder; 3] = default();
    for stand in 0..count as u8 {
        let middle = Vec3::X * (f32::from(stand) - (count - 1.0) / 2.0) * STAND_SPACING;
        structure
            .with_transform(Transform::from_translation(middle), |builder| tiers(builder, theme));
        spectators(&mut crowds, middle, &mut rng);
    }

    let position = vec3(low.x.midpoint(high.x), low.y + 1.9, low.z - 1.2);
    let mut bundle = |builder: FlatMeshBuilder| {
        (
            view.scope(),
            Mesh3d(meshes.add(builder.finish())),
            materials.get(MaterialKind::Plain),
            Transform::from_translation(position),
            NotShadowCaster,
        )
    };
    commands.spawn(bundle(structure));
    for (phase, crowd) in [0.0, 1.0, 2.0].into_iter().zip(crowds) {
        commands.spawn((bundle(crowd), CrowdGroup { seat_height: position.y, phase }));
    }
}

/// Fills the stand at `middle`. Neighbours go into different meshes, so that they jump out of step.
fn spectators(crowds: &mut [FlatMeshBuilder; 3], middle: Vec3, rng: &mut SimRng) {
    for tier in 0..TIERS {
        for seat in 0..SEATS_PER_TIER {
            let along = (f32::from(seat) - f32::from(SEATS_PER_TIER - 1) / 2.0) * SEAT_WIDTH
                + rng.random_range(-0.1..0.1);
            let foot = middle + TIER_STEP * f32::from(tier) + Vec3::X * along;
            // Muted, so that nobody in the stands is taken for something in play.
            let shirt = matte(Color::hsl(
                rng.random_range(150.0..340.0),
                0.35,
                rng.random_range(0.25..0.42),
            ));

            if tier == 0 || rng.random_bool(0.8) {
                let head = matte(STEEL).shade(rng.random_range(0.2..0.5));
                let crowd = &mut crowds[usize::from(seat + tier) % 3];
                crowd.cuboid(foot + Vec3::Y * 0.22, [0.46, 0.44, 0.3], shirt);
                crowd.cuboid(foot + Vec3::Y * 0.6, [0.28, 0.28, 0.26], head);
            }
        }
    }
}

fn tiers(builder: &mut FlatMeshBuilder, theme: Theme) {
    let width = f32::from(SEATS_PER_TIER) * SEAT_WIDTH + 0.3;
    let stone = matte(WALL);
    for tier in 0..TIERS {
        builder.cuboid(
            TIER_STEP * f32::from(tier) - Vec3::Y * 0.6,
            [width, 1.2, 1.0],
            stone.shade(1.1),
        );
    }

    let back = TIER_STEP * (f32::from(TIERS) - 0.4);
    builder.bevelled_cuboid(back - Vec3::Y * 0.5, [width + 0.3, 1.6, 0.3], stone.shade(1.6));
    builder.cuboid(
        back + Vec3::Y * 0.32,
        [width - 1.4, 0.08, 0.12],
        emissive(theme.glow).shade(0.7),
    );
    builder.mirrored(|builder, side| {
        let mast = back + Vec3::X * side * width / 2.0;
        builder.cuboid(mast + Vec3::Y * 0.4, [0.16, 1.0, 0.16], stone.shade(3.0));
        builder.bevelled(
            mast + Vec3::Y * 1.0,
            vec3(0.7, 0.45, 0.3),
            0.08,
            emissive(TEXT).shade(0.7),
            stone.shade(3.0),
        );
    });
}

fn cheer(
    time: Res<Time>,
    mut events: MessageReader<SimEventMessage>,
    mut groups: Query<(&CrowdGroup, &mut Transform)>,
    mut excitement: Local<f32>,
) {
    let kills = events
        .read()
        .filter(|event| matches!(***event, SimEvent::Destroyed { kind, .. } if kind.is_vehicle()));
    *excitement = if kills.count() > 0 {
        1.0
    } else {
        (*excitement - time.delta_secs() / CHEER_SECONDS).max(0.0)
    };

    for (group, transform) in &mut groups {
        let hop = ops::sin(time.elapsed_secs_wrapped() * 9.0 + group.phase).abs();
        transform
            .map_unchanged(|transform| &mut transform.translation.y)
            .set_if_neq(group.seat_height + 0.5 * hop * excitement.sqrt());
    }
}
