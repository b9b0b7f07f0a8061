//! Projectiles: hits, ricochets, sticking to a target, and proximity fuses.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use serde::Serialize;

use super::{Age, Damage, Despawning, Health};
use crate::{
    data::{Kind, Projectile},
    sim::{
        Attribution, Cause, CollisionLayer, Controls, LayerMask, Side, Ticks,
        physics::{Contact, PhysicsQuery},
    },
};

/// A surface whose normal has a smaller vertical component than this is a wall.
const MAX_WALL_NORMAL_Y: f32 = 0.5;

/// Attaches a shot to the entity that it hit.
#[derive(Component, Debug, Serialize)]
pub(crate) struct Stuck {
    #[serde(skip)]
    host: Entity,
    /// In the host's local space.
    offset: Vec3,
}

/// A proximity fuse: sets a shot off when an opponent comes within `radius`.
#[derive(Component, Debug, Serialize)]
pub(crate) struct Proximity {
    pub radius: f32,
    /// The age at which it becomes armed.
    pub arming: Ticks,
}

pub(super) fn handle_hits(
    mut commands: Commands,
    mut contacts: MessageReader<Contact>,
    mut shots: Query<(&Projectile, &Kind, &Transform, &mut Attribution), Without<Stuck>>,
    others: Query<(&Transform, Has<Controls>, Has<Health>)>,
    mut damage: MessageWriter<Damage>,
) {
    let mut already_hit = Vec::new();
    for &Contact { this, other, normal, .. } in contacts.read() {
        let Ok((&projectile, &kind, pose, mut attribution)) = shots.get_mut(this) else { continue };
        let Ok((host, is_vehicle, has_health)) = others.get(other) else { continue };

        let bounces = match projectile {
            Projectile::Bouncing => !is_vehicle,
            Projectile::Striking { ricochets, .. } => {
                !has_health && u32::from(attribution.banks) < ricochets
            }
            Projectile::Sticking => false,
        };
        if bounces || already_hit.contains(&this) {
            let hit_wall = normal.y.abs() < MAX_WALL_NORMAL_Y && !has_health;
            if hit_wall {
                attribution.banks = attribution.banks.saturating_add(1);
            }
            continue;
        }

        already_hit.push(this);
        if let Projectile::Striking { damage: amount, .. } = projectile {
            damage.write(Damage {
                target: other,
                amount,
                cause: Cause::Impact(kind),
                attribution: *attribution,
                from: Some(pose.translation),
            });
        }
        if let Projectile::Sticking = projectile {
            let offset = host.rotation.inverse() * (pose.translation - host.translation);
            commands.entity(this).insert((
                Stuck { host: other, offset },
                RigidBody::KinematicPositionBased,
                CollisionGroups::new(Group::NONE, Group::NONE),
            ));
        } else {
            commands.entity(this).insert(Despawning::Spent);
        }
    }
}

pub(super) fn follow_hosts(
    mut commands: Commands,
    mut stuck: Query<(Entity, &Stuck, &mut Transform)>,
    hosts: Query<&Transform, Without<Stuck>>,
) {
    for (shot, stuck, mut pose) in &mut stuck {
        match hosts.get(stuck.host) {
            Ok(host) => pose.translation = host.transform_point(stuck.offset),
            // The host has despawned, so the shot falls.
            Err(_) => {
                commands
                    .entity(shot)
                    .remove::<Stuck>()
                    .insert((RigidBody::Dynamic, CollisionLayer::Debris.groups()));
            }
        }
    }
}

pub(super) fn trigger_proximity_fuses(
    mut commands: Commands,
    physics: PhysicsQuery,
    mines: Query<(Entity, &Proximity, &Age, &Transform, Option<&Side>)>,
    sides: Query<&Side>,
) {
    for (mine, proximity, age, pose, side) in &mines {
        if age.0 < proximity.arming {
            continue;
        }
        let spatial = physics.spatial_query();
        let nearby = spatial.overlap_sphere(pose.translation, proximity.radius, LayerMask::BODIES);
        if nearby.iter().any(|hit| sides.get(hit.entity).ok() != side) {
            commands.entity(mine).insert(Despawning::Spent);
        }
    }
}
