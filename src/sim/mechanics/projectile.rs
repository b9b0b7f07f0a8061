//! Projectiles: hits, banks, sticking to a target, and proximity fuses.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use serde::Serialize;

use super::{Age, Credit, Damage, Despawning, Health};
use crate::{
    data::{Kind, Projectile, tuning::Tuning},
    sim::{
        Attribution, Cause, CollisionLayer, Controls, DT, Id, LayerMask, Side, SimEvent, SimEvents,
        Size, Ticks,
        machines::Switch,
        physics::{Contact, PhysicsQuery},
        shot_path::{BANK_MARGIN, banked_position},
    },
};

/// A surface whose normal has a smaller vertical component than this is a wall.
const MAX_WALL_NORMAL_Y: f32 = 0.5;

/// A grenade that only rolls up against a wall has not banked.
const MIN_BANK_SPEED: f32 = 1.5;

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

/// Whether a lobbed shot that comes off a surface with this normal has banked.
pub(crate) fn is_wall(normal: Vec3) -> bool {
    normal.y.abs() < MAX_WALL_NORMAL_Y
}

/// What a shot cannot bank off.
type StopsShots = Or<(With<Health>, With<Switch>)>;

/// Mirrors each straight shot that would meet a wall in this step, so that it leaves exactly where
/// the aim line showed. Rapier's own rebound would slide it along the wall first.
pub(super) fn bank_straight_shots(
    physics: PhysicsQuery,
    mut shots: Query<(
        &Projectile,
        &Id,
        &Size,
        &CollisionGroups,
        &ColliderMassProperties,
        &mut Transform,
        &mut Velocity,
        &mut Attribution,
    )>,
    stops: Query<(), StopsShots>,
    mut walls: Query<(&Transform, &mut ExternalImpulse), Without<Projectile>>,
    mut credit: MessageWriter<Credit>,
    mut events: ResMut<SimEvents>,
) {
    for (&projectile, &id, size, &groups, mass, mut pose, mut velocity, mut attribution) in
        &mut shots
    {
        let Projectile::Striking { banking, .. } = projectile else { continue };
        // A corner may take two banks in one tick.
        while u32::from(attribution.banks) < banking.ricochets {
            let from = pose.translation;
            let direction = velocity.linear.normalize_or_zero();
            let to = from + velocity.linear * DT + direction * BANK_MARGIN;
            let layers = LayerMask::colliding_with(groups);
            let hit = physics.spatial_query().sphere_cast(from, to, size.radius(), layers);
            let Some(hit) =
                hit.filter(|hit| !stops.contains(hit.entity) && hit.normal.dot(direction) < 0.0)
            else {
                break;
            };

            let before = velocity.linear;
            pose.translation = banked_position(from, direction, hit.distance);
            velocity.linear = before.reflect(hit.normal);
            if let (Ok((wall, mut push)), &ColliderMassProperties::Mass(mass)) =
                (walls.get_mut(hit.entity), mass)
            {
                *push += ExternalImpulse::at_point(
                    (before - velocity.linear) * mass,
                    hit.point,
                    wall.translation,
                );
                credit.write(Credit { target: hit.entity, attribution: *attribution });
            }
            attribution.banks += 1;
            events.push(SimEvent::Banked {
                id,
                banks: attribution.banks,
                at: hit.point,
                normal: hit.normal,
            });
        }
    }
}

pub(super) fn handle_hits(
    mut commands: Commands,
    tuning: Res<Tuning>,
    mut contacts: MessageReader<Contact>,
    mut shots: Query<(&Projectile, &Id, &Kind, &Transform, &mut Attribution), Without<Stuck>>,
    others: Query<(&Transform, Has<Controls>)>,
    stops: Query<(), StopsShots>,
    mut damage: MessageWriter<Damage>,
    mut events: ResMut<SimEvents>,
) {
    let mut already_hit = Vec::new();
    let mut already_banked = Vec::new();
    for &Contact { this, other, normal, speed, .. } in contacts.read() {
        let Ok((&projectile, &id, &kind, pose, mut attribution)) = shots.get_mut(this) else {
            continue;
        };
        let Ok((host, is_vehicle)) = others.get(other) else { continue };
        // Two flush walls give two contacts for one bounce.
        if already_hit.contains(&this) || already_banked.contains(&this) && !stops.contains(other) {
            continue;
        }

        let can_bank =
            u32::from(attribution.banks) < projectile.banking().ricochets && !stops.contains(other);
        let (bounces, banks) = match projectile {
            Projectile::Bouncing(_) => {
                (!is_vehicle, can_bank && is_wall(normal) && speed > MIN_BANK_SPEED)
            }
            // It is already leaving the wall that it was mirrored at.
            Projectile::Striking { .. }
                if speed == 0.0 && attribution.banks > 0 && !stops.contains(other) =>
            {
                (true, false)
            }
            // Something moved into its way after it was swept.
            Projectile::Striking { .. } => (can_bank, can_bank),
            Projectile::Sticking => (false, false),
        };
        if banks {
            already_banked.push(this);
            attribution.banks += 1;
            events.push(SimEvent::Banked {
                id,
                banks: attribution.banks,
                at: pose.translation,
                normal,
            });
        }
        if bounces {
            continue;
        }

        already_hit.push(this);
        if let Projectile::Striking { damage: amount, banking } = projectile {
            damage.write(Damage {
                target: other,
                amount: amount * attribution.bank_strength(banking, &tuning),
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
