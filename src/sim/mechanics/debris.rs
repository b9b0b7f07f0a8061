//! Debris: the pieces that a destroyed thing breaks into.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use serde::Serialize;

use super::Despawning;
use crate::{
    data::{Kind, level::Object, tuning::Tuning},
    sim::{SimRng, Size, spawn},
};

/// No new pieces are spawned while this many exist.
const MAX_PIECES: usize = 120;

/// Leaves debris when it despawns, unless that is [`Despawning::Silent`].
#[derive(Component, Debug)]
pub(crate) struct Breakable;

/// The kind that a piece of debris came from.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct PieceOf(pub Kind);

pub(super) fn spawn_debris(
    mut commands: Commands,
    tuning: Res<Tuning>,
    mut rng: ResMut<SimRng>,
    broken: Query<(&Despawning, &Kind, &Transform, &Size, Option<&Velocity>), With<Breakable>>,
    pieces: Query<(), With<PieceOf>>,
) {
    let mut budget = MAX_PIECES.saturating_sub(pieces.count());
    for (&despawning, &kind, pose, size, velocity) in &broken {
        if despawning == Despawning::Silent {
            continue;
        }
        let count = budget.min(tuning.combat.debris_pieces as usize);
        budget -= count;

        // A pane or a tile is thin, and its pieces would be specks.
        let scale = size.0.min_element().max((size.0.max_element() / 2.0).min(1.4));
        for _ in 0..count {
            let offset = rng.signed_vec3();
            let piece_velocity = Velocity {
                linear: velocity.map_or(Vec3::ZERO, |velocity| velocity.linear * 0.5)
                    + offset.with_y(offset.y.abs() + 0.9) * 5.0,
                angular: rng.signed_vec3() * 12.0,
            };
            let piece = Object {
                size: scale * (Vec3::new(0.42, 0.14, 0.28) + rng.signed_vec3() * 0.07),
                ..Object::new(Kind::Debris, pose.translation + offset * size.0 * 0.2)
            };
            commands.queue(move |world: &mut World| {
                let entity = spawn(world, &piece);
                world.entity_mut(entity).insert((piece_velocity, PieceOf(kind)));
            });
        }
    }
}
