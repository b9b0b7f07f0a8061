//! Snapshots: the visible state of a round at one tick. The client and the bots read these.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_rapier3d::prelude::{ColliderMassProperties, Velocity};
use serde::{Deserialize, Serialize};

use super::{
    Attribution, Clock, CollisionLayer, Controls, Id, MatchState, Seat, Side, Size, StaticGeometry,
    Ticks,
    machines::{ForceField, PartInfo, Power, SignalState},
    mechanics::{
        Age, Checkpoint, Countdown, FrontShield, Health, Lifetime, Mover, PieceOf, Shield, Ward,
    },
    physics::GroundContact,
    vehicles::{Cannon, Thrusters, turn_between},
    weapons::{Burning, Loadout, SlotView, WeaponSlots, WeaponsView},
};
use crate::data::{FireMode, Kind, tuning::Tuning};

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
    /// Its id, which lasts for the whole round.
    pub id: Id,
    /// Its kind.
    pub kind: Kind,
    /// Its centre.
    pub position: Vec3,
    /// Its orientation.
    pub rotation: Quat,
    /// Its velocity.
    pub velocity: Vec3,
    /// Its spin, in radians a second. A replay's stored frames do not hold it, and give zero.
    pub angular_velocity: Vec3,
    /// Its mass, if it is a dynamic body. A replay's stored frames do not hold it.
    pub mass: Option<f32>,
    /// Its full extent.
    pub size: Vec3,
    /// Its team.
    pub side: Option<Side>,
    /// The player who drives it.
    pub seat: Option<Seat>,
    /// Its health, if it can be hurt.
    pub health: Option<Health>,
    /// How much of it is used up, from 0 to 1: a fuse, a lifetime, or a checkpoint passed.
    pub spent: f32,
    /// How long its lifetime or fuse has been running.
    pub age: Ticks,
    /// The time left on its shield.
    pub shield: Ticks,
    /// The normal of the ground beneath a vehicle.
    pub ground: Option<Vec3>,
    /// A tank's cannon.
    pub cannon: Option<Cannon>,
    /// A vehicle's weapons.
    pub weapons: Option<WeaponsView>,
    /// The direction and strength of a craft's thrust, no longer than 1.
    pub thrust: Vec2,
    /// Whether it is on fire.
    pub burning: bool,
    /// Whether it has a front shield, or a ward raised.
    pub guarded: bool,
    /// The path that it repeats.
    pub mover: Option<Mover>,
    /// The kind that a piece of debris came from.
    pub piece_of: Option<Kind>,
    /// The player who fired a shot.
    pub firer: Option<Seat>,
    /// How often a shot has banked.
    pub banks: u8,
    /// Whether a switch is on, or a belt, a fan or a magnet has power.
    pub is_on: bool,
    /// The look and the mechanics of a sphere, a slab or a cylinder.
    pub part: Option<PartInfo>,
}

impl Thing {
    /// The object that `entity` is, whether or not it can move.
    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let item = world.get_entity(entity).ok()?.get_components::<ThingData>().ok()?;
        Some(item.to_thing(world.resource::<Clock>().now, world.resource()))
    }

    /// Its position and orientation.
    pub fn pose(&self) -> Isometry3d {
        Isometry3d::new(self.position, self.rotation)
    }

    /// A point of the world in its own frame.
    pub(crate) fn to_local(self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.position)
    }

    /// Its collision layer.
    pub fn layer(&self) -> CollisionLayer {
        CollisionLayer::of_object(self.kind, self.side, self.part.is_some_and(|part| part.is_fixed))
    }

    /// Its wind or its pull, while that is on.
    pub fn force_field(&self) -> Option<ForceField> {
        if self.is_on { self.part?.field } else { None }
    }

    /// The acceleration that its wind or its pull gives a light body at `point`.
    pub fn force_at(&self, point: Vec3) -> Vec3 {
        self.force_field()
            .map_or(Vec3::ZERO, |field| field.acceleration(self.pose(), self.size, point))
    }
    /// Whether both are vehicles, on different sides.
    pub fn opposes(&self, other: &Self) -> bool {
        self.kind.is_vehicle() && other.kind.is_vehicle() && self.side != other.side
    }

    /// The point on the ground beneath it.
    pub fn foot(&self) -> Vec3 {
        self.position - Vec3::Y * self.size.y / 2.0
    }

    /// Whether either of its weapons has this delivery.
    pub(crate) fn can_fire(&self, fire_mode: FireMode, tuning: &Tuning) -> bool {
        (0..2)
            .filter_map(|index| self.slot(index))
            .any(|slot| slot.weapon.def(tuning).fire_mode == fire_mode)
    }

    /// What its primary (0) or secondary (1) button fires.
    pub fn slot(&self, index: usize) -> Option<SlotView> {
        self.weapons?.slots[index]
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

    /// Interpolates each thing `fraction` of the way to its pose in `other`, which is `interval`
    /// from this snapshot.
    pub fn blend_toward(&mut self, other: &Self, fraction: f32, interval: Ticks) {
        for thing in &mut self.things {
            let Some(target) = other.thing(thing.id) else { continue };
            // A teleport is not interpolated, or the thing would be dragged across the screen.
            let max_distance = thing.velocity.length() * interval.as_seconds() * 1.5 + 1.0;
            let moved_normally = target.position.distance(thing.position) < max_distance;
            if !moved_normally {
                continue;
            }

            thing.position = thing.position.lerp(target.position, fraction);
            thing.rotation = thing.rotation.lerp(target.rotation, fraction);
            if let (Some(cannon), Some(target_cannon)) = (&mut thing.cannon, target.cannon) {
                cannon.yaw += turn_between(cannon.yaw, target_cannon.yaw) * fraction;
            }
        }
    }

    /// The hostile vehicles.
    pub fn enemies(&self) -> impl Iterator<Item = &Thing> {
        self.things.iter().filter(|thing| thing.kind.is_hostile())
    }
}

#[derive(QueryData)]
struct ThingData {
    id: &'static Id,
    kind: &'static Kind,
    pose: &'static Transform,
    size: &'static Size,
    velocity: Option<&'static Velocity>,
    mass: Option<&'static ColliderMassProperties>,
    side: Option<&'static Side>,
    seat: Option<&'static Seat>,
    health: Option<&'static Health>,
    life: Option<(&'static Age, &'static Lifetime)>,
    checkpoint: Option<&'static Checkpoint>,
    shield: Option<&'static Shield>,
    ground_contact: Option<&'static GroundContact>,
    cannon: Option<&'static Cannon>,
    weapons: Option<(&'static WeaponSlots, &'static Loadout)>,
    thrusters: Option<(&'static Thrusters, &'static Controls)>,
    burning: Option<&'static Burning>,
    has_front_shield: Has<FrontShield>,
    has_ward: Has<Ward>,
    mover: Option<&'static Mover>,
    piece_of: Option<&'static PieceOf>,
    attribution: Option<&'static Attribution>,
    part: Option<(&'static PartInfo, Option<&'static Power>)>,
    signal: Option<&'static SignalState>,
}

/// Registers the components that [`Snapshot::of`] asks a shared world for.
pub(super) fn plugin(app: &mut App) {
    SnapshotQuery::from_world(app.world_mut());
}

/// Takes snapshots of one world.
pub(crate) struct SnapshotQuery(QueryState<ThingData, Without<StaticGeometry>>);

impl FromWorld for SnapshotQuery {
    fn from_world(world: &mut World) -> Self {
        Self(world.query_filtered())
    }
}

impl SnapshotQuery {
    /// Updates the query's archetypes. Call it after the world has changed.
    pub(crate) fn refresh(&mut self, world: &World) {
        self.0.update_archetypes(world);
    }

    pub(crate) fn snapshot(&self, world: &World) -> Snapshot {
        Snapshot::from_items(world, self.0.iter_manual(world))
    }
}

impl Snapshot {
    /// The state of the round in `world`, such as that of an `App` with a `RoundPlugin`.
    pub fn of(world: &World) -> Self {
        match world.try_query_filtered::<ThingData, Without<StaticGeometry>>() {
            Some(mut query) => Self::from_items(world, query.iter(world)),
            None => Self::default(),
        }
    }

    fn from_items<'w, 's>(
        world: &World,
        items: impl Iterator<Item = ThingDataItem<'w, 's>>,
    ) -> Self {
        let now = world.resource::<Clock>().now;
        let tuning = world.resource::<Tuning>();
        let mut things: Vec<_> = items.map(|item| item.to_thing(now, tuning)).collect();
        things.sort_by_cached_key(|thing| thing.id);
        Snapshot {
            now,
            things,
            match_state: world.resource::<MatchState>().clone(),
            countdown: world.get_resource::<Countdown>().map(|countdown| countdown.0),
        }
    }
}

impl ThingDataItem<'_, '_> {
    fn to_thing(&self, now: Ticks, tuning: &Tuning) -> Thing {
        let lifetime_used =
            self.life.map(|(age, lifetime)| age.0.as_seconds() / lifetime.0.as_seconds());
        let passed = self.checkpoint.map(|checkpoint| if checkpoint.passed() { 1.0 } else { 0.0 });
        let shot = match self.kind {
            Kind::Shot(_) => self.attribution.copied().unwrap_or_default(),
            _ => Attribution::default(),
        };
        let has_power = self.part.is_some_and(|(_, power)| Power::is_on(power));
        Thing {
            id: *self.id,
            kind: *self.kind,
            position: self.pose.translation,
            rotation: self.pose.rotation,
            velocity: self.velocity.map_or(Vec3::ZERO, |velocity| velocity.linear),
            angular_velocity: self.velocity.map_or(Vec3::ZERO, |velocity| velocity.angular),
            mass: match self.mass {
                Some(&ColliderMassProperties::Mass(mass)) => Some(mass),
                _ => None,
            },
            size: self.size.0,
            side: self.side.copied(),
            seat: self.seat.copied(),
            health: self.health.copied(),
            spent: lifetime_used.or(passed).unwrap_or(0.0),
            age: self.life.map_or(Ticks(0), |(age, _)| age.0),
            shield: self.shield.map_or(Ticks(0), |shield| shield.until - now),
            ground: self
                .ground_contact
                .and_then(|contact| contact.ground)
                .map(|ground| ground.normal),
            cannon: self.cannon.copied(),
            weapons: self.weapons.map(|(slots, &loadout)| slots.view(loadout, now, tuning)),
            thrust: self.thrusters.map_or(Vec2::ZERO, |(thrusters, controls)| {
                thrusters.throttle(controls.0, self.pose.translation)
            }),
            burning: self.burning.is_some_and(|fire| now <= fire.until),
            guarded: self.has_front_shield || self.has_ward,
            mover: self.mover.copied(),
            piece_of: self.piece_of.map(|piece| piece.0),
            firer: shot.seat,
            banks: shot.banks,
            is_on: self.signal.map_or(has_power, |signal| signal.is_on),
            part: self.part.map(|(&part, _)| part),
        }
    }
}
