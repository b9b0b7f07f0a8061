//! Spawns blocks and objects, with the components that each kind needs.
//!
//! Components that never change are inserted here. Those that depend on the tuning are inserted in
//! `archetypes`.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{
    Attribution, Clock, CollisionLayer, Controls, DT, Id, Seat, Side, SimRng, Size, StaticGeometry,
    Ticks, archetypes,
    machines::Switch,
    mechanics::{
        Age, BoostPad, Bumper, Checkpoint, Collectible, Field, ImpactCooldown, LastHit, Mover,
        Respawn,
    },
    physics::{GroundContact, Solid, SweptWhenFast, block_collider},
    vehicles::{BallController, Cannon, Facing},
    weapons::{Aim, WeaponSlots},
    yaw_of,
};
use crate::data::{
    FlightPattern, Gravity, Kind, Weapon,
    level::{Block, Object, Properties},
};

/// A body spawned faster than this, in metres a tick, gets CCD: it could tunnel through another.
const CCD_STEP_DISTANCE: f32 = 0.3;

/// A plate stays on for a moment, so that a load which bounces does not make it flicker.
const PLATE_HOLD: Ticks = Ticks(12);

/// The startup systems that spawn a level.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct SpawnLevel;

/// Who a new object belongs to.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum Owner {
    /// Part of the level.
    #[default]
    Nobody,
    /// A vehicle for this seat, on this side.
    Player(Seat, Side),
    /// Fired by someone.
    Firer(Attribution),
}

/// Spawns a block of static scenery.
pub(crate) fn spawn_block(world: &mut World, block: Block) -> Entity {
    let id = Id::next(world);
    let pose = Transform::from_translation(block.position).with_rotation(block.rotation);
    let collider = block_collider(&block.shape);
    let mut entity = world.spawn((
        id,
        pose,
        collider,
        CollisionLayer::Scenery.groups(),
        Solid,
        block,
        StaticGeometry,
    ));
    archetypes::apply_tuning(&mut entity);
    entity.id()
}

/// Spawns an object that belongs to no player.
pub fn spawn(world: &mut World, object: &Object) -> Entity {
    spawn_owned(world, object, Owner::Nobody)
}

/// Spawns an object, whose side, seat and attribution come from `owner`.
pub(crate) fn spawn_owned(world: &mut World, object: &Object, owner: Owner) -> Entity {
    let kind = object.kind;
    let (side, attribution) = match owner {
        Owner::Nobody => (kind.is_hostile().then_some(Side::Enemy), Attribution::default()),
        Owner::Player(_, side) => (Some(side), Attribution::default()),
        Owner::Firer(attribution) => (attribution.side, attribution),
    };
    let id = Id::next(world);
    let pose = Transform::from_translation(object.position).with_rotation(object.rotation);
    let layer = CollisionLayer::of_object(kind, side, object.properties.is_fixed);

    let mut entity = world.spawn((id, kind, pose, Size(object.size), layer.groups()));
    if layer == CollisionLayer::Scenery {
        entity.insert(Solid);
    }
    insert_kind_components(&mut entity, object, pose, attribution);
    if object.properties != Properties::default() {
        entity.insert(object.properties.clone());
    }
    if let Some(&field) = entity.world().get_resource::<Field>() {
        lock_to_field_plane(&mut entity, kind, field);
    }
    if matches!(layer, CollisionLayer::Prop | CollisionLayer::Body(_)) {
        entity.insert((SweptWhenFast, LastHit::default()));
    }
    if let Some(side) = side {
        entity.insert(side);
    }
    if let Owner::Player(seat, _) = owner {
        entity.insert(seat);
    }
    if let Some(name) = &object.name {
        entity.insert(Name::new(name.clone()));
    }
    archetypes::apply_tuning(&mut entity);
    entity.id()
}

/// Inserts the rigid body or sensor, and the mechanics, of the object's kind.
fn insert_kind_components(
    entity: &mut EntityWorldMut,
    object: &Object,
    pose: Transform,
    attribution: Attribution,
) {
    let Object { kind, position, rotation, velocity, .. } = *object;
    let always_ccd = matches!(kind, Kind::Shot(shot) if shot.def(entity.resource()).always_ccd);
    let needs_ccd = always_ccd || velocity.length() * DT > CCD_STEP_DISTANCE;
    let dynamic = (
        RigidBody::Dynamic,
        Velocity { linear: velocity, angular: object.angular_velocity },
        ActiveEvents::COLLISION_EVENTS,
        Ccd { enabled: needs_ccd },
        attribution,
    );
    let impulse = ExternalImpulse::default();
    let vehicle = (
        Controls::default(),
        GroundContact::default(),
        ImpactCooldown::default(),
        ActiveHooks::MODIFY_SOLVER_CONTACTS,
        impulse,
    );
    let craft = (Controls::default(), impulse, GravityScale(0.0));
    let weapons = (WeaponSlots::default(), Aim::default());

    match kind {
        Kind::Tank | Kind::Enemy(_) => {
            let yaw = yaw_of(rotation * Vec3::NEG_Z);
            let upright = pose.with_rotation(Quat::from_rotation_y(yaw));
            let tuning = entity.resource();
            let is_stationary =
                matches!(kind, Kind::Enemy(enemy) if enemy.def(tuning).range_fraction.is_none());
            let locks = if is_stationary {
                LockedAxes::all() - LockedAxes::TRANSLATION_LOCKED_Y
            } else {
                LockedAxes::ROTATION_LOCKED_X | LockedAxes::ROTATION_LOCKED_Z
            };
            entity.insert((dynamic, vehicle, upright, locks, weapons, Cannon { yaw, pitch: 0.0 }))
        }
        Kind::Orb => entity.insert((dynamic, craft, weapons)),
        Kind::Ship => {
            let mut slots = WeaponSlots::default();
            slots.stock(Weapon::Flak, entity.resource());
            entity.insert((dynamic, craft, weapons)).insert((
                LockedAxes::ROTATION_LOCKED,
                Facing(Vec2::Y),
                slots,
            ))
        }
        Kind::Jet => entity
            .insert((dynamic, craft, weapons))
            .insert((LockedAxes::ROTATION_LOCKED, Facing(Vec2::X))),
        Kind::Flyer(flyer) => {
            let def = flyer.def(entity.resource());
            entity.insert((dynamic, craft, weapons));
            if let FlightPattern::Tumble { .. } = def.flight {
                let angular = entity.resource_mut::<SimRng>().signed_vec3() * 3.0 / def.size.x;
                entity.insert(Velocity { linear: velocity, angular })
            } else {
                entity.insert(LockedAxes::ROTATION_LOCKED)
            }
        }
        Kind::Brick => entity.insert(attribution),
        Kind::Ball => {
            entity.insert((dynamic, vehicle, BallController::default(), Respawn::at(position)))
        }
        Kind::Shot(shot) => {
            let def = shot.def(entity.resource());
            let gravity = GravityScale(if def.gravity == Gravity::None { 0.0 } else { 1.0 });
            if def.is_prop() {
                entity.insert((dynamic, impulse, Age::default()))
            } else {
                entity.insert((dynamic, Age::default(), gravity))
            }
        }
        Kind::Debris => {
            entity.insert((dynamic, impulse, Age::default())).insert(ActiveEvents::empty())
        }
        Kind::Crate | Kind::Barrel | Kind::LooseBox | Kind::Bunker => {
            entity.insert((dynamic, impulse))
        }
        Kind::Sphere | Kind::Slab | Kind::Cylinder if object.is_loose() => {
            entity.insert((dynamic, impulse))
        }
        Kind::Plate => entity.insert((Sensor, Switch { hold: PLATE_HOLD, last_touch: None })),
        Kind::Target => {
            entity.insert((attribution, Switch { hold: Ticks(u32::MAX), last_touch: None }))
        }
        Kind::Box | Kind::Platform | Kind::Sphere | Kind::Slab | Kind::Cylinder => match object
            .motion
        {
            Some(motion) => {
                let mover = Mover { home: pose.to_isometry(), motion };
                let now = entity.resource::<Clock>().now;
                let start = Transform::from_isometry(mover.pose(now.as_seconds()));
                entity.insert((start, mover, RigidBody::KinematicVelocityBased, Velocity::zero()))
            }
            // What can be hurt or can expire is in each snapshot, as a brick is.
            None if kind.is_part() || object.properties.can_end() => entity.insert(attribution),
            None => entity.insert(StaticGeometry),
        },
        Kind::Ruler | Kind::Pad => entity.insert((Sensor, StaticGeometry)),
        Kind::Bumper => entity.insert(Bumper),
        Kind::Boost => entity.insert((Sensor, BoostPad)),
        Kind::Checkpoint | Kind::Gate | Kind::Goal => {
            entity.insert((Sensor, Checkpoint::default()))
        }
        Kind::Pickup(pickup) if velocity == Vec3::ZERO => {
            entity.insert((Sensor, Collectible(pickup)))
        }
        Kind::Pickup(pickup) => entity.insert((
            Sensor,
            Collectible(pickup),
            RigidBody::KinematicVelocityBased,
            Velocity::linear(velocity),
        )),
    };
}

/// Keeps a moving body in the plane z = 0 with no gravity, unless its kind always falls.
/// Parts fall too, where the field has a bottom.
fn lock_to_field_plane(entity: &mut EntityWorldMut, kind: Kind, field: Field) {
    let tuning = entity.resource();
    let always_falls = kind == Kind::Debris
        || matches!(kind, Kind::Shot(shot) if shot.def(tuning).gravity == Gravity::Always);
    if !always_falls && entity.contains::<Velocity>() {
        let locks = entity.get::<LockedAxes>().copied().unwrap_or_default();
        let gravity = GravityScale(if kind.is_part() && !field.wraps { 1.0 } else { 0.0 });
        entity.insert((gravity, locks | LockedAxes::TRANSLATION_LOCKED_Z));
    }
}
