//! Puts blocks and objects into the world, each with the mechanics that make it what it is.
//!
//! What a thing keeps for life is given here. What the tuning decides is given in `fit`.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{
    Blame, Clock, Controls, DT, Fixed, Id, Layer, Seat, Side, Size, fit,
    mechanics::{Age, BoostPad, Bruise, Bumper, Collectible, Marker, Mover, Respawn},
    physics::{Footing, block_collider},
    vehicles::{Cannon, Roller},
    yaw_of,
};
use crate::data::{
    Enemy, Kind, Shot,
    level::{Block, Object},
};

/// A body that covers more than this in a tick could skip a moving one, and so is swept.
const SWEPT_STRIDE: f32 = 0.3;

/// The start-up systems that put a level into the world.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct Populate;

/// Whose a new object is.
#[derive(Debug, Clone, Copy, Default)]
pub enum Owner {
    /// The level's own.
    #[default]
    Nobody,
    /// A vehicle for this seat, on this side.
    Player(Seat, Side),
    /// Fired by someone.
    Firer(Blame),
}

/// Adds fixed scenery.
pub fn spawn_block(world: &mut World, block: Block) -> Entity {
    let id = Id::next(world);
    let pose = Transform::from_translation(block.position).with_rotation(block.rotation);
    let collider = block_collider(&block.shape);
    let mut entity = world.spawn((id, pose, collider, Layer::Scenery.groups(), block, Fixed));
    fit::to_tuning(&mut entity);
    entity.id()
}

/// Adds an object that belongs to no player.
pub fn spawn(world: &mut World, object: &Object) -> Entity {
    spawn_owned(world, object, Owner::Nobody)
}

/// Adds an object.
pub fn spawn_owned(world: &mut World, object: &Object, owner: Owner) -> Entity {
    let Object { kind, position, rotation, velocity, size, .. } = *object;
    let (side, blame) = match owner {
        Owner::Nobody => (matches!(kind, Kind::Enemy(_)).then_some(Side::Enemy), Blame::default()),
        Owner::Player(_, side) => (Some(side), Blame::default()),
        Owner::Firer(blame) => (blame.side, blame),
    };
    let now = world.resource::<Clock>().now;
    let id = Id::next(world);
    let pose = Transform::from_translation(position).with_rotation(rotation);
    let mut entity = world.spawn((id, kind, pose, Size(size), layer(kind, side).groups()));

    let swept = kind == Kind::Shot(Shot::Bullet) || velocity.length() * DT > SWEPT_STRIDE;
    let dynamic = (
        RigidBody::Dynamic,
        Velocity::linear(velocity),
        ActiveEvents::COLLISION_EVENTS,
        Ccd { enabled: swept },
        blame,
    );
    let pushed = ExternalImpulse::default();
    let vehicle = (
        Controls::default(),
        Footing::default(),
        Bruise::default(),
        ActiveHooks::MODIFY_SOLVER_CONTACTS,
        pushed,
    );
    match kind {
        Kind::Tank | Kind::Enemy(_) => {
            let yaw = yaw_of(rotation * Vec3::NEG_Z);
            let upright = pose.with_rotation(Quat::from_rotation_y(yaw));
            let locks = match kind {
                Kind::Enemy(Enemy::Turret) => LockedAxes::all() - LockedAxes::TRANSLATION_LOCKED_Y,
                _ => LockedAxes::ROTATION_LOCKED_X | LockedAxes::ROTATION_LOCKED_Z,
            };
            entity.insert((dynamic, vehicle, upright, locks, Cannon::new(yaw)))
        }
        Kind::Ball => entity.insert((dynamic, vehicle, Roller::default(), Respawn::at(position))),
        Kind::Shot(_) => entity.insert((dynamic, Age::default())),
        Kind::Debris => {
            entity.insert((dynamic, pushed, Age::default())).insert(ActiveEvents::empty())
        }
        Kind::Crate | Kind::Barrel | Kind::LooseBox => entity.insert((dynamic, pushed)),
        Kind::Box | Kind::Platform => match object.motion {
            Some(motion) => {
                let mover = Mover { home: pose.to_isometry(), motion };
                let start = Transform::from_isometry(mover.pose(now.as_seconds()));
                entity.insert((start, mover, RigidBody::KinematicVelocityBased, Velocity::zero()))
            }
            None => entity.insert(Fixed),
        },
        Kind::Ruler => entity.insert((Sensor, Fixed)),
        Kind::Bumper => entity.insert(Bumper),
        Kind::Boost => entity.insert((Sensor, BoostPad)),
        Kind::Checkpoint | Kind::Gate | Kind::Goal => entity.insert((Sensor, Marker::default())),
        Kind::Pickup(pickup) => entity.insert((Sensor, Collectible(pickup))),
    };
    if let Some(side) = side {
        entity.insert(side);
    }
    if let Owner::Player(seat, _) = owner {
        entity.insert(seat);
    }
    if let Some(name) = &object.name {
        entity.insert(Name::new(name.clone()));
    }
    fit::to_tuning(&mut entity);
    entity.id()
}

fn layer(kind: Kind, side: Option<Side>) -> Layer {
    match kind {
        Kind::Tank | Kind::Ball | Kind::Enemy(_) => Layer::Body(side.unwrap_or(Side::Enemy)),
        Kind::Shot(_) => side.map_or(Layer::Stray, Layer::Shot),
        Kind::Crate | Kind::Barrel | Kind::LooseBox => Layer::Prop,
        Kind::Box | Kind::Platform | Kind::Bumper => Layer::Scenery,
        Kind::Boost | Kind::Checkpoint | Kind::Gate | Kind::Goal | Kind::Ruler => Layer::Trigger,
        Kind::Pickup(_) => Layer::Pickup,
        Kind::Debris => Layer::Debris,
    }
}
