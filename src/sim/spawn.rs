//! Puts blocks and objects into the world, each with the mechanics that make it what it is.
//!
//! What a thing keeps for life is given here. What the tuning decides is given in `archetypes`.

use crate::data::{FlightPattern, Gravity};
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{
    Attribution, Clock, CollisionLayer, Controls, DT, Id, Seat, Side, SimRng, Size, StaticGeometry,
    archetypes,
    mechanics::{
        Age, BoostPad, Bumper, Checkpoint, Collectible, Field, ImpactCooldown, Mover, Respawn,
    },
    physics::{GroundContact, Solid, SweptWhenFast, block_collider},
    vehicles::{BallController, Cannon, Facing},
    weapons::{Aim, WeaponSlots},
    yaw_of,
};
use crate::data::{
    Kind, Weapon,
    level::{Block, Object},
};

/// A body that covers more than this in a tick could skip a moving one, and so is swept.
const SWEPT_STRIDE: f32 = 0.3;

/// The start-up systems that put a level into the world.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Populate;

/// Whose a new object is.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum Owner {
    /// The level's own.
    #[default]
    Nobody,
    /// A vehicle for this seat, on this side.
    Player(Seat, Side),
    /// Fired by someone.
    Firer(Attribution),
}

/// Adds fixed scenery.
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

/// Adds an object that belongs to no player.
pub fn spawn(world: &mut World, object: &Object) -> Entity {
    spawn_owned(world, object, Owner::Nobody)
}

/// Adds an object.
pub(crate) fn spawn_owned(world: &mut World, object: &Object, owner: Owner) -> Entity {
    let Object { kind, position, rotation, velocity, size, .. } = *object;
    let (side, attribution) = match owner {
        Owner::Nobody => (kind.is_hostile().then_some(Side::Enemy), Attribution::default()),
        Owner::Player(_, side) => (Some(side), Attribution::default()),
        Owner::Firer(attribution) => (attribution.side, attribution),
    };
    let now = world.resource::<Clock>().now;
    let id = Id::next(world);
    let pose = Transform::from_translation(position).with_rotation(rotation);
    let layer = CollisionLayer::of_kind(kind, side);
    let shot_def =
        if let Kind::Shot(shot) = kind { Some(shot.def(world.resource())) } else { None };
    let mut entity = world.spawn((id, kind, pose, Size(size), layer.groups()));
    if layer == CollisionLayer::Scenery {
        entity.insert(Solid);
    }

    let always_falls =
        kind == Kind::Debris || shot_def.is_some_and(|def| def.gravity == Gravity::Always);
    let floats = entity.world().contains_resource::<Field>() && !always_falls;
    let swept = shot_def.is_some_and(|def| def.always_ccd) || velocity.length() * DT > SWEPT_STRIDE;
    let dynamic = (
        RigidBody::Dynamic,
        Velocity::linear(velocity),
        ActiveEvents::COLLISION_EVENTS,
        Ccd { enabled: swept },
        attribution,
    );
    let pushed = ExternalImpulse::default();
    let vehicle = (
        Controls::default(),
        GroundContact::default(),
        ImpactCooldown::default(),
        ActiveHooks::MODIFY_SOLVER_CONTACTS,
        pushed,
    );
    let craft = (Controls::default(), pushed, GravityScale(0.0));
    let armed = (WeaponSlots::default(), Aim::default());
    match kind {
        Kind::Tank | Kind::Enemy(_) => {
            let yaw = yaw_of(rotation * Vec3::NEG_Z);
            let upright = pose.with_rotation(Quat::from_rotation_y(yaw));
            let is_bolted = matches!(kind, Kind::Enemy(enemy) if enemy.def(entity.resource()).engage_at.is_none());
            let locks = if is_bolted {
                LockedAxes::all() - LockedAxes::TRANSLATION_LOCKED_Y
            } else {
                LockedAxes::ROTATION_LOCKED_X | LockedAxes::ROTATION_LOCKED_Z
            };
            entity.insert((dynamic, vehicle, upright, locks, armed, Cannon { yaw, pitch: 0.0 }))
        }
        Kind::Orb => entity.insert((dynamic, craft, armed)),
        Kind::Ship => {
            let mut slots = WeaponSlots::default();
            slots.stock(Weapon::Flak, entity.resource());
            entity.insert((dynamic, craft, armed)).insert((
                LockedAxes::ROTATION_LOCKED,
                Facing(Vec2::Y),
                slots,
            ))
        }
        Kind::Jet => entity
            .insert((dynamic, craft, armed))
            .insert((LockedAxes::ROTATION_LOCKED, Facing(Vec2::X))),
        Kind::Flyer(flyer) => {
            let def = flyer.def(entity.resource());
            entity.insert((dynamic, craft, armed));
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
                entity.insert((dynamic, pushed, Age::default()))
            } else {
                entity.insert((dynamic, Age::default(), gravity))
            }
        }
        Kind::Debris => {
            entity.insert((dynamic, pushed, Age::default())).insert(ActiveEvents::empty())
        }
        Kind::Crate | Kind::Barrel | Kind::LooseBox | Kind::Bunker => {
            entity.insert((dynamic, pushed))
        }
        Kind::Box | Kind::Platform => match object.motion {
            Some(motion) => {
                let mover = Mover { home: pose.to_isometry(), motion };
                let start = Transform::from_isometry(mover.pose(now.as_seconds()));
                entity.insert((start, mover, RigidBody::KinematicVelocityBased, Velocity::zero()))
            }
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
    if floats && entity.contains::<Velocity>() {
        let locks = entity.get::<LockedAxes>().copied().unwrap_or_default();
        entity.insert((GravityScale(0.0), locks | LockedAxes::TRANSLATION_LOCKED_Z));
    }
    if matches!(layer, CollisionLayer::Prop | CollisionLayer::Body(_)) {
        entity.insert(SweptWhenFast);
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
