//! The upright rectangle that the arcade modes are played in, and what happens at its edges.

use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    prelude::*,
};
use bevy_rapier3d::prelude::{ImpulseJoint, Velocity};
use pathfinding::directed::bfs::bfs_reach;
use serde::Serialize;

use super::Despawning;
use crate::{
    data::Kind,
    sim::{DT, Seat, machines::Jointed},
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
    mut bodies: Query<(Entity, &Kind, &mut Transform, &Velocity), Without<Jointed>>,
) {
    for (entity, &kind, mut pose, velocity) in &mut bodies {
        let at = pose.translation.xy();
        if field.wraps && kind != Kind::Debris {
            if !Field::WHOLE.contains(at) {
                pose.translation = Field::wrapped(at).extend(pose.translation.z);
            }
        } else {
            if has_left(kind, at, velocity) {
                commands.entity(entity).insert_if_new(Despawning::Silent);
            }
        }
    }
}

/// What is still on its way in has not left.
fn has_left(kind: Kind, at: Vec2, velocity: &Velocity) -> bool {
    let margin = if matches!(kind, Kind::Shot(_)) { SHOT_EXIT_MARGIN } else { EXIT_MARGIN };
    (at.abs().cmpgt(Field::HALF + margin) & (at * velocity.linear.xy()).cmpgt(Vec2::ZERO)).any()
}

/// Bodies that are joined wrap or leave as one, by their middle. Those that are held by the world stay.
pub(super) fn wrap_or_despawn_joined(
    mut commands: Commands,
    field: Res<Field>,
    joints: Query<(&ImpulseJoint, &ChildOf)>,
    mut bodies: Query<(Entity, &Kind, &mut Transform, &Velocity), With<Jointed>>,
) {
    let outside =
        bodies.iter().filter(|(_, _, pose, _)| !Field::WHOLE.contains(pose.translation.xy()));
    let outside: Vec<Entity> = outside.map(|(entity, ..)| entity).collect();
    if outside.is_empty() {
        return;
    }
    let mut neighbours: EntityHashMap<Vec<Entity>> = default();
    for (joint, body) in &joints {
        neighbours.entry(joint.parent).or_default().push(body.parent());
        neighbours.entry(body.parent()).or_default().push(joint.parent);
    }

    let mut seen = EntityHashSet::new();
    for start in outside {
        if seen.contains(&start) {
            continue;
        }
        let group: Vec<_> =
            bfs_reach(start, |body| neighbours.get(body).cloned().unwrap_or_default()).collect();
        seen.extend(&group);
        let members: Vec<_> = bodies.iter_many(&group).collect();
        if members.len() < group.len() {
            continue;
        }

        let middle = members.iter().map(|(_, _, pose, _)| pose.translation.xy()).sum::<Vec2>()
            / group.len() as f32;
        let all_left = members
            .iter()
            .all(|&(_, &kind, pose, velocity)| has_left(kind, pose.translation.xy(), velocity));
        for body in group {
            if !field.wraps && all_left {
                commands.entity(body).insert_if_new(Despawning::Silent);
            } else if field.wraps
                && !Field::WHOLE.contains(middle)
                && let Ok((_, _, mut pose, _)) = bodies.get_mut(body)
            {
                pose.translation += (Field::wrapped(middle) - middle).extend(0.0);
            }
        }
    }
}
