//! Puts blocks and objects into the world, each with the mechanics that make it what it is.
//!
//! What a thing keeps for life is given here. What the tuning decides is given in `fit`.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{
    Blame, Clock, Controls, DT, Dice, Fixed, Id, Layer, Seat, Side, Size, fit,
    mechanics::{Age, BoostPad, Bruise, Bumper, Collectible, Field, Marker, Mover, Respawn},
    physics::{Footing, Solid, SweptWhenFast, block_collider},
    vehicles::{Cannon, Facing, Roller},
    weapons::{Armament, Sights},
    yaw_of,
};
use crate::data::{
    Enemy, Flyer, Kind, Shot, Weapon,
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
    let mut entity =
        world.spawn((id, pose, collider, Layer::Scenery.groups(), Solid, block, Fixed));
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
        Owner::Nobody => (kind.is_hostile().then_some(Side::Enemy), Blame::default()),
        Owner::Player(_, side) => (Some(side), Blame::default()),
        Owner::Firer(blame) => (blame.side, blame),
    };
    let now = world.resource::<Clock>().now;
    let id = Id::next(world);
    let pose = Transform::from_translation(position).with_rotation(rotation);
    let layer = layer(kind, side);
    let mut entity = world.spawn((id, kind, pose, Size(size), layer.groups()));
    if layer == Layer::Scenery {
        entity.insert(Solid);
    }

    let floats = entity.world().contains_resource::<Field>()
        && !matches!(kind, Kind::Debris | Kind::Shot(Shot::Wreck));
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
    let armed = (Armament::default(), Sights::default());
    match kind {
        Kind::Tank | Kind::Enemy(_) => {
            let yaw = yaw_of(rotation * Vec3::NEG_Z);
            let upright = pose.with_rotation(Quat::from_rotation_y(yaw));
            let locks = match kind {
                Kind::Enemy(Enemy::Turret) => LockedAxes::all() - LockedAxes::TRANSLATION_LOCKED_Y,
                _ => LockedAxes::ROTATION_LOCKED_X | LockedAxes::ROTATION_LOCKED_Z,
            };
            entity.insert((dynamic, vehicle, upright, locks, armed, Cannon { yaw, pitch: 0.0 }))
        }
        Kind::Orb | Kind::Ship | Kind::Jet | Kind::Flyer(_) => {
            entity.insert((dynamic, Controls::default(), pushed, armed, GravityScale(0.0)));
            rig_craft(&mut entity, kind)
        }
        Kind::Shot(Shot::Mine) => entity.insert((dynamic, pushed, Age::default())),
        Kind::Brick => entity.insert(blame),
        Kind::Ball => entity.insert((dynamic, vehicle, Roller::default(), Respawn::at(position))),
        Kind::Shot(shot) => {
            entity.insert((dynamic, Age::default(), GravityScale(f32::from(shot.falls()))))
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
            None => entity.insert(Fixed),
        },
        Kind::Ruler | Kind::Pad => entity.insert((Sensor, Fixed)),
        Kind::Bumper => entity.insert(Bumper),
        Kind::Boost => entity.insert((Sensor, BoostPad)),
        Kind::Checkpoint | Kind::Gate | Kind::Goal => entity.insert((Sensor, Marker::default())),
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
    if matches!(layer, Layer::Prop | Layer::Body(_)) {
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
    fit::to_tuning(&mut entity);
    entity.id()
}

fn rig_craft<'a, 'w>(entity: &'a mut EntityWorldMut<'w>, kind: Kind) -> &'a mut EntityWorldMut<'w> {
    use Flyer::*;
    match kind {
        Kind::Ship => {
            let mut armament = Armament::default();
            armament.stock(Weapon::Flak, entity.resource());
            entity.insert((LockedAxes::ROTATION_LOCKED, Facing(Vec2::Y), armament))
        }
        Kind::Jet => entity.insert((LockedAxes::ROTATION_LOCKED, Facing(Vec2::X))),
        Kind::Flyer(flyer @ (Drifter | Hulk | Dart | Sentry | Monolith)) => {
            let angular = entity.resource_mut::<Dice>().scatter() * 3.0 / flyer.size().x;
            entity.entry::<Velocity>().and_modify(|mut velocity| velocity.angular = angular);
            entity
        }
        Kind::Flyer(_) => entity.insert(LockedAxes::ROTATION_LOCKED),
        _ => entity,
    }
}

fn layer(kind: Kind, side: Option<Side>) -> Layer {
    match kind {
        Kind::Tank
        | Kind::Ball
        | Kind::Orb
        | Kind::Ship
        | Kind::Jet
        | Kind::Enemy(_)
        | Kind::Flyer(_) => Layer::Body(side.unwrap_or(Side::Enemy)),
        // A mine lies about like any prop, and so can be shot or blasted.
        Kind::Shot(Shot::Mine) | Kind::Bunker => Layer::Prop,
        Kind::Shot(_) => side.map_or(Layer::Stray, Layer::Shot),
        Kind::Crate | Kind::Barrel | Kind::LooseBox => Layer::Prop,
        Kind::Box | Kind::Platform | Kind::Bumper | Kind::Brick => Layer::Scenery,
        Kind::Boost | Kind::Checkpoint | Kind::Gate | Kind::Goal | Kind::Ruler | Kind::Pad => {
            Layer::Trigger
        }
        Kind::Pickup(_) => Layer::Pickup,
        Kind::Debris => Layer::Debris,
    }
}
