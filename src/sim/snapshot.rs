//! What a round looks like at one tick. The view, the HUD and the bots see nothing else of it.

use crate::data::Delivery;
use bevy::{ecs::query::QueryData, prelude::*};
use bevy_rapier3d::prelude::Velocity;
use serde::{Deserialize, Serialize};

use super::{
    Clock, Controls, Id, MatchState, Seat, Side, Size, StaticGeometry, Ticks,
    mechanics::{
        Age, Checkpoint, Countdown, FrontShield, Health, Lifetime, Mover, PieceOf, Shield, Ward,
    },
    physics::GroundContact,
    vehicles::{Cannon, Thrusters, turn_between},
    weapons::{Burning, Loadout, SlotView, WeaponSlots, WeaponsView},
};
use crate::data::{Kind, tuning::Tuning};

/// Everything that can move or change, at one tick.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Ticks simulated so far.
    pub now: Ticks,
    /// The things, in the order of their ids.
    pub things: Vec<Thing>,
    /// Score and verdict.
    pub match_state: MatchState,
    /// What is left of the countdown, if there is one.
    pub countdown: Option<Ticks>,
}

/// One object in a [`Snapshot`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    /// Which it is.
    pub id: Id,
    /// What it is.
    pub kind: Kind,
    /// Its centre.
    pub position: Vec3,
    /// Its orientation.
    pub rotation: Quat,
    /// Its velocity.
    pub velocity: Vec3,
    /// Its full extent.
    pub size: Vec3,
    /// Whom it fights for.
    pub side: Option<Side>,
    /// Who drives it.
    pub seat: Option<Seat>,
    /// Its health, if it can be hurt.
    pub health: Option<Health>,
    /// How much of it is used up, from 0 to 1: a fuse, a lifetime, or a checkpoint passed.
    pub spent: f32,
    /// How long it has been using up its lifetime.
    pub age: Ticks,
    /// What is left of its shield.
    pub shield: Ticks,
    /// The normal of the ground beneath a vehicle.
    pub ground: Option<Vec3>,
    /// A tank's cannon.
    pub cannon: Option<Cannon>,
    /// A vehicle's weapons.
    pub arms: Option<WeaponsView>,
    /// What a craft's thrusters are doing, no longer than 1.
    pub thrust: Vec2,
    /// Whether it is on fire.
    pub burning: bool,
    /// Whether it has a front shield, or a ward raised.
    pub guarded: bool,
    /// The path that it repeats.
    pub mover: Option<Mover>,
    /// What a piece of debris came from.
    pub piece_of: Option<Kind>,
}

impl Thing {
    /// Whether both are vehicles, on different sides.
    pub fn opposes(&self, other: &Self) -> bool {
        self.kind.is_vehicle() && other.kind.is_vehicle() && self.side != other.side
    }

    /// The point on the ground beneath it.
    pub fn foot(&self) -> Vec3 {
        self.position - Vec3::Y * self.size.y / 2.0
    }

    /// Whether either of its weapons has this delivery.
    pub(crate) fn can_fire(&self, delivery: Delivery, tuning: &Tuning) -> bool {
        (0..2)
            .filter_map(|index| self.slot(index))
            .any(|slot| slot.weapon.def(tuning).delivery == delivery)
    }

    /// What its primary (0) or secondary (1) button fires.
    pub fn slot(&self, index: usize) -> Option<SlotView> {
        self.arms?.slots[index]
    }
}

impl Snapshot {
    /// The thing with this id.
    pub fn thing(&self, id: Id) -> Option<&Thing> {
        let index = self.things.binary_search_by_key(&id, |thing| thing.id);
        index.ok().map(|index| &self.things[index])
    }

    /// The vehicle in this seat.
    pub fn player(&self, seat: Seat) -> Option<&Thing> {
        self.things.iter().find(|thing| thing.seat == Some(seat))
    }

    /// The things of one kind.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Thing> {
        self.things.iter().filter(move |thing| thing.kind == kind)
    }

    /// The thing nearest to `from` that is `wanted`.
    pub fn nearest(&self, from: &Thing, wanted: impl Fn(&Thing) -> bool) -> Option<&Thing> {
        let distance = |thing: &Thing| thing.position.distance_squared(from.position);
        self.things
            .iter()
            .filter(|thing| thing.id != from.id && wanted(thing))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Moves each thing `share` of the way to where it is in `other`, which is `apart` from this one.
    pub fn blend_toward(&mut self, other: &Self, share: f32, apart: Ticks) {
        for thing in &mut self.things {
            // What jumped further than it could have moved is not dragged across the screen.
            let reach = thing.velocity.length() * apart.as_seconds() * 1.5 + 1.0;
            let Some(there) = other
                .thing(thing.id)
                .filter(|there| there.position.distance(thing.position) < reach)
            else {
                continue;
            };
            thing.position = thing.position.lerp(there.position, share);
            thing.rotation = thing.rotation.lerp(there.rotation, share);
            if let (Some(cannon), Some(theirs)) = (&mut thing.cannon, there.cannon) {
                cannon.yaw += turn_between(cannon.yaw, theirs.yaw) * share;
            }
        }
    }

    /// The hostile vehicles.
    pub fn enemies(&self) -> impl Iterator<Item = &Thing> {
        self.things.iter().filter(|thing| thing.kind.is_hostile())
    }
}

#[derive(QueryData)]
struct Seen {
    id: &'static Id,
    kind: &'static Kind,
    pose: &'static Transform,
    size: &'static Size,
    velocity: Option<&'static Velocity>,
    side: Option<&'static Side>,
    seat: Option<&'static Seat>,
    health: Option<&'static Health>,
    life: Option<(&'static Age, &'static Lifetime)>,
    marker: Option<&'static Checkpoint>,
    shield: Option<&'static Shield>,
    ground_contact: Option<&'static GroundContact>,
    cannon: Option<&'static Cannon>,
    arms: Option<(&'static WeaponSlots, &'static Loadout)>,
    thrusters: Option<(&'static Thrusters, &'static Controls)>,
    burning: Option<&'static Burning>,
    guard: Has<FrontShield>,
    ward: Has<Ward>,
    mover: Option<&'static Mover>,
    piece_of: Option<&'static PieceOf>,
}

/// Takes snapshots of one world.
pub(crate) struct SnapshotQuery(QueryState<Seen, Without<StaticGeometry>>);

impl FromWorld for SnapshotQuery {
    fn from_world(world: &mut World) -> Self {
        Self(world.query_filtered())
    }
}

impl SnapshotQuery {
    /// Learns of new kinds of entity. Call it after the world has changed.
    pub(crate) fn refresh(&mut self, world: &World) {
        self.0.update_archetypes(world);
    }

    /// The world as it is.
    pub(crate) fn snapshot(&self, world: &World) -> Snapshot {
        let (now, tuning) = (world.resource::<Clock>().now, world.resource::<Tuning>());
        let mut things: Vec<_> =
            self.0.iter_manual(world).map(|seen| seen.thing(now, tuning)).collect();
        things.sort_by_cached_key(|thing| thing.id);
        Snapshot {
            now,
            things,
            match_state: world.resource::<MatchState>().clone(),
            countdown: world.get_resource::<Countdown>().map(|countdown| countdown.0),
        }
    }
}

impl SeenItem<'_, '_> {
    fn thing(&self, now: Ticks, tuning: &Tuning) -> Thing {
        let aged = self.life.map(|(age, lifetime)| age.0.as_seconds() / lifetime.0.as_seconds());
        let passed = self.marker.map(|marker| f32::from(marker.passed()));
        Thing {
            id: *self.id,
            kind: *self.kind,
            position: self.pose.translation,
            rotation: self.pose.rotation,
            velocity: self.velocity.map_or(Vec3::ZERO, |velocity| velocity.linear),
            size: self.size.0,
            side: self.side.copied(),
            seat: self.seat.copied(),
            health: self.health.copied(),
            spent: aged.or(passed).unwrap_or(0.0),
            age: self.life.map_or(Ticks(0), |(age, _)| age.0),
            shield: self.shield.map_or(Ticks(0), |shield| shield.until - now),
            ground: self
                .ground_contact
                .and_then(|ground_contact| ground_contact.ground)
                .map(|ground| ground.normal),
            cannon: self.cannon.copied(),
            arms: self.arms.map(|(slots, &loadout)| slots.view(loadout, now, tuning)),
            thrust: self.thrusters.map_or(Vec2::ZERO, |(thrusters, controls)| {
                thrusters.effort(controls.0, self.pose.translation)
            }),
            burning: self.burning.is_some_and(|fire| now <= fire.until),
            guarded: self.guard || self.ward,
            mover: self.mover.copied(),
            piece_of: self.piece_of.map(|piece| piece.0),
        }
    }
}
