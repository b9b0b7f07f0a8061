//! What a shot does when it touches something, or when something comes near.

use crate::data::Projectile;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use serde::Serialize;

use super::{Age, Damage, Despawning, Health};
use crate::{
    data::Kind,
    sim::{
        Attribution, Cause, CollisionLayer, Controls, LayerMask, Side, Ticks,
        physics::{Contact, PhysicsQuery},
    },
};

/// A surface whose normal has less of an upward part than this is a wall.
const WALL: f32 = 0.5;

/// Holds a shot to the thing that it hit.
#[derive(Component, Debug, Serialize)]
pub(crate) struct Stuck {
    #[serde(skip)]
    host: Entity,
    offset: Vec3,
}

/// Spends a shot when an opponent comes near.
#[derive(Component, Debug, Serialize)]
pub(crate) struct Proximity {
    /// How near.
    pub radius: f32,
    /// How old it must be.
    pub arming: Ticks,
}

pub(super) fn strike(
    mut commands: Commands,
    mut contacts: MessageReader<Contact>,
    mut shots: Query<(&Projectile, &Kind, &Transform, &mut Attribution), Without<Stuck>>,
    others: Query<(&Transform, Has<Controls>, Has<Health>)>,
    mut damage: MessageWriter<Damage>,
) {
    let mut done = Vec::new();
    for &Contact { this, other, normal, .. } in contacts.read() {
        let (Ok((&projectile, &kind, pose, mut attribution)), Ok((host, is_vehicle, can_be_hurt))) =
            (shots.get_mut(this), others.get(other))
        else {
            continue;
        };
        let bounces = match projectile {
            Projectile::Bouncing => !is_vehicle,
            Projectile::Striking { ricochets, .. } => {
                !can_be_hurt && u32::from(attribution.banks) < ricochets
            }
            Projectile::Sticking => false,
        };
        if bounces || done.contains(&this) {
            attribution.banks =
                attribution.banks.saturating_add(u8::from(normal.y.abs() < WALL && !can_be_hurt));
            continue;
        }
        done.push(this);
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

pub(super) fn cling(
    mut commands: Commands,
    mut stuck: Query<(Entity, &Stuck, &mut Transform)>,
    hosts: Query<&Transform, Without<Stuck>>,
) {
    for (shot, stuck, mut pose) in &mut stuck {
        match hosts.get(stuck.host) {
            Ok(host) => pose.translation = host.transform_point(stuck.offset),
            Err(_) => {
                _ = commands
                    .entity(shot)
                    .remove::<Stuck>()
                    .insert((RigidBody::Dynamic, CollisionLayer::Debris.groups()))
            }
        }
    }
}

pub(super) fn sense_opponents(
    mut commands: Commands,
    physics: PhysicsQuery,
    mines: Query<(Entity, &Proximity, &Age, &Transform, Option<&Side>)>,
    sides: Query<&Side>,
) {
    for (mine, proximity, age, pose, side) in &mines {
        let near = || {
            physics.spatial_query().overlap_sphere(
                pose.translation,
                proximity.radius,
                LayerMask::BODIES,
            )
        };
        if age.0 >= proximity.arming && near().iter().any(|hit| sides.get(hit.entity).ok() != side)
        {
            commands.entity(mine).insert(Despawning::Spent);
        }
    }
}
