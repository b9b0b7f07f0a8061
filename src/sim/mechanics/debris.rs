//! What is destroyed breaks into pieces.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use serde::Serialize;

use super::Despawning;
use crate::{
    data::{Kind, level::Object, tuning::Tuning},
    sim::{SimRng, Size, spawn},
};

/// No new pieces are made while this many lie about.
const MAX_PIECES: usize = 120;

/// Leaves debris when it meets a violent [`Despawning`].
#[derive(Component, Debug)]
pub(crate) struct Breakable;

/// What a piece of debris came from.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct PieceOf(pub Kind);

pub(super) fn shatter(
    mut commands: Commands,
    tuning: Res<Tuning>,
    mut rng: ResMut<SimRng>,
    broken: Query<(&Despawning, &Kind, &Transform, &Size, Option<&Velocity>), With<Breakable>>,
    pieces: Query<(), With<PieceOf>>,
) {
    let broken = broken.iter().filter(|(despawning, ..)| **despawning != Despawning::Silent);
    let each =
        broken.flat_map(|thing| std::iter::repeat_n(thing, tuning.combat.debris_pieces as usize));
    for (_, &kind, pose, size, velocity) in each.take(MAX_PIECES.saturating_sub(pieces.count())) {
        let mut scatter = || rng.signed_vec3();
        let offset = scatter();
        let thrown = Velocity {
            linear: velocity.map_or(Vec3::ZERO, |velocity| velocity.linear * 0.5)
                + offset.with_y(offset.y.abs() + 0.9) * 5.0,
            angular: scatter() * 12.0,
        };
        let piece = Object {
            size: size.0.min_element() * (Vec3::new(0.42, 0.14, 0.28) + scatter() * 0.07),
            ..Object::new(Kind::Debris, pose.translation + offset * size.0 * 0.2)
        };
        commands.queue(move |world: &mut World| {
            let entity = spawn(world, &piece);
            world.entity_mut(entity).insert((thrown, PieceOf(kind)));
        });
    }
}
