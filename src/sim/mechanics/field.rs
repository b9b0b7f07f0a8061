//! The upright rectangle that the arcade modes are played in, and what happens at its edges.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use serde::Serialize;

use super::Despawning;
use crate::{
    data::Kind,
    sim::{DT, Seat},
};

/// How far past an edge a thing goes before it is despawned.
const EXIT_MARGIN: f32 = 4.0;
const SHOT_EXIT_MARGIN: f32 = 0.5;

/// While a round has a field, its bodies are held to the plane z = 0 and float there.
#[derive(Resource, Debug, Clone, Copy, Serialize)]
pub struct Field {
    /// Whether what leaves by one edge comes in at the opposite one. If not, it is despawned.
    pub wraps: bool,
    /// Where players may go.
    pub player_area: Rect,
}

impl Field {
    /// Half the field's width and height.
    pub const HALF: Vec2 = Vec2::new(24.0, 13.5);
    /// The whole field.
    pub const WHOLE: Rect = Rect { min: Vec2::new(-Self::HALF.x, -Self::HALF.y), max: Self::HALF };
    /// Where a jet may fly.
    pub const INNER: Rect = Self::WHOLE.inflate(-1.0);
    /// Where a ship may fly. Its lower edge is the ground.
    pub const LOWER: Rect =
        Rect { min: Vec2::new(Self::INNER.min.x, -12.0), max: Vec2::new(Self::INNER.max.x, -3.0) };

    /// The same point, or the shortest such offset, on a field whose edges wrap.
    pub fn wrapped(at: Vec2) -> Vec2 {
        (at + Self::HALF).rem_euclid(2.0 * Self::HALF) - Self::HALF
    }
}

/// Runs before the step, so that a player stops at the edge and not past it.
pub(super) fn confine_players(
    field: Res<Field>,
    mut players: Query<(&Transform, &mut Velocity), With<Seat>>,
) {
    if field.wraps {
        return;
    }
    for (pose, mut velocity) in &mut players {
        let min_velocity = (field.player_area.min - pose.translation.xy()) / DT;
        let max_velocity = (field.player_area.max - pose.translation.xy()) / DT;
        velocity.linear = velocity.linear.xy().max(min_velocity).min(max_velocity).extend(0.0);
    }
}

pub(super) fn wrap_or_despawn_at_edges(
    mut commands: Commands,
    field: Res<Field>,
    mut bodies: Query<(Entity, &Kind, &mut Transform, &Velocity)>,
) {
    for (entity, &kind, mut pose, velocity) in &mut bodies {
        let at = pose.translation.xy();
        if field.wraps && kind != Kind::Debris {
            if !Field::WHOLE.contains(at) {
                pose.translation = Field::wrapped(at).extend(pose.translation.z);
            }
        } else {
            // What is still on its way in has not left.
            let margin = if matches!(kind, Kind::Shot(_)) { SHOT_EXIT_MARGIN } else { EXIT_MARGIN };
            let leaving = at.abs().cmpgt(Field::HALF + margin)
                & (at * velocity.linear.xy()).cmpgt(Vec2::ZERO);
            if leaving.any() {
                commands.entity(entity).insert_if_new(Despawning::Silent);
            }
        }
    }
}
