//! `Play`: the helpers that keep a headless test short, for a `Round` and for a Bevy `App` alike.

use bevy::prelude::*;
use bevy_rapier3d::prelude::{RigidBody, Velocity};

use super::{Crew, Round, RoundPlugin, Script, Setup, edit};
use crate::{
    data::{Kind, level::Object},
    fault::Fault,
    sim::{
        Clock, Command, Id, MatchState, Seat, SeatCommands, SimEvent, SimEvents, Snapshot, Thing,
        Ticks, seconds,
    },
};

/// Which object is meant. A name, an [`Id`] and a [`Seat`] each convert into one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Selector<'a> {
    /// The oldest object with this name.
    Name(&'a str),
    /// The object with this id.
    Id(Id),
    /// The vehicle in this seat.
    Seat(Seat),
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Selector<'a> {
    fn from(name: &'a T) -> Self {
        Self::Name(name.as_ref())
    }
}

impl From<Id> for Selector<'_> {
    fn from(id: Id) -> Self {
        Self::Id(id)
    }
}

impl From<Seat> for Selector<'_> {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat)
    }
}

impl Selector<'_> {
    fn entity(self, world: &World) -> Option<Entity> {
        let mut objects = world.try_query_filtered::<(Entity, &Id), With<Kind>>()?;
        let found = objects.iter(world).filter(|&(entity, &id)| match self {
            Self::Name(name) => world.get::<Name>(entity).is_some_and(|own| own.as_str() == name),
            Self::Id(wanted) => id == wanted,
            Self::Seat(seat) => world.get(entity) == Some(&seat),
        });
        found.min_by_key(|&(_, &id)| id).map(|(entity, _)| entity)
    }

    fn fault(self, message: impl ToString) -> Fault {
        let origin = match self {
            Self::Name(name) => format!("`{name}`"),
            Self::Id(Id(id)) => format!("object {id}"),
            Self::Seat(seat) => format!("seat {}", seat.index() + 1),
        };
        Fault::new(origin, message.to_string())
    }

    fn missing(self, world: &World) -> Fault {
        let mut names = Vec::new();
        if let Some(mut named) = world.try_query_filtered::<&Name, With<Kind>>() {
            names.extend(named.iter(world).map(Name::as_str));
        }
        names.sort_unstable();
        let mut message = format!("there is no such object at tick {}", now(world).0);
        if matches!(self, Self::Name(_)) && !names.is_empty() {
            message += &format!("; the names are {}", crate::data::suggest::format_choices(names));
        }
        self.fault(message)
    }
}

/// What [`Play`] works on: a [`Round`], or an `App` with a [`RoundPlugin`] after its first update.
pub trait RoundHost {
    /// What the round was started from.
    fn round_setup(&self) -> &Setup;
    /// The round's world.
    fn round_world(&self) -> &World;
    /// Changes that world.
    fn change_world<T>(&mut self, change: impl FnOnce(&mut World) -> T) -> T;
    /// Simulates one tick, with a command for each seat in order. Missing seats are idle.
    fn step(&mut self, commands: &[Command]);
    /// The current state of everything that can move.
    fn snapshot(&self) -> Snapshot;
}

impl RoundHost for Round {
    fn round_setup(&self) -> &Setup {
        self.setup()
    }

    fn round_world(&self) -> &World {
        self.world()
    }

    fn change_world<T>(&mut self, change: impl FnOnce(&mut World) -> T) -> T {
        self.meddle(change)
    }

    fn step(&mut self, commands: &[Command]) {
        Round::step(self, commands);
    }

    fn snapshot(&self) -> Snapshot {
        Round::snapshot(self)
    }
}

impl RoundHost for App {
    fn round_setup(&self) -> &Setup {
        &self.get_added_plugins::<RoundPlugin>().first().expect("the app has a `RoundPlugin`").0
    }

    fn round_world(&self) -> &World {
        let is_started =
            self.world().get_resource::<Clock>().is_some_and(|clock| clock.now > Ticks(0));
        assert!(is_started, "add a `RoundPlugin` and call `app.update()` once, to spawn its level");
        self.world()
    }

    fn change_world<T>(&mut self, change: impl FnOnce(&mut World) -> T) -> T {
        self.round_world();
        change(self.world_mut())
    }

    fn step(&mut self, commands: &[Command]) {
        self.insert_resource(SeatCommands::new(commands)).update();
        // A plain `update` after this must not go on with the last command.
        self.insert_resource(SeatCommands::default());
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.round_world())
    }
}

/// Drives a round and looks into it. Times are in seconds, and commands are seat one's.
///
/// Each method that runs the round returns the events of all its ticks.
///
/// ```
/// use carom::prelude::*;
///
/// let mut round = Setup::floor().start();
/// let id = round.place(Object::new(Kind::Crate, vec3(0.0, 3.0, 0.0)))?;
/// round.wait(2.0);
/// assert!(round.get(id).foot().y.abs() < 0.01);
/// # Ok::<(), Fault>(())
/// ```
pub trait Play: RoundHost + Sized {
    /// The object as it is now, if it exists.
    fn find<'a>(&self, object: impl Into<Selector<'a>>) -> Option<Thing> {
        let world = self.round_world();
        Thing::of(world, object.into().entity(world)?)
    }

    /// The object as it is now.
    ///
    /// # Panics
    /// If it does not exist.
    #[track_caller]
    fn get<'a>(&self, object: impl Into<Selector<'a>>) -> Thing {
        let object = object.into();
        match self.find(object) {
            Some(thing) => thing,
            None => panic!("{}", object.missing(self.round_world())),
        }
    }

    /// The object's entity, for giving it components of your own.
    fn entity_of<'a>(&self, object: impl Into<Selector<'a>>) -> Result<Entity, Fault> {
        let (object, world) = (object.into(), self.round_world());
        object.entity(world).ok_or_else(|| object.missing(world))
    }

    /// Holds `command` for `time`.
    fn hold(&mut self, command: Command, time: f32) -> Vec<SimEvent> {
        run(self, time, |_| Some([command]))
    }

    /// Runs for `time` with no input.
    fn wait(&mut self, time: f32) -> Vec<SimEvent> {
        self.hold(Command::default(), time)
    }

    /// Holds `command` until `done` is true.
    ///
    /// # Panics
    /// If that takes longer than `time`.
    #[track_caller]
    fn until(
        &mut self,
        command: Command,
        time: f32,
        mut done: impl FnMut(&Self) -> bool,
    ) -> Vec<SimEvent> {
        let mut is_done = false;
        let events = run(self, time, |host| {
            is_done = done(host);
            (!is_done).then_some([command])
        });
        assert!(is_done || done(self), "it did not happen within {time} s");
        events
    }

    /// Lets autopilots play every seat, until the round ends or `time` is up.
    fn autoplay(&mut self, time: f32) -> Vec<SimEvent> {
        let mut crew = Crew::new(self.round_setup(), 0);
        run(self, time, |host| {
            let world = host.round_world();
            let has_ended = world.resource::<MatchState>().ended(now(world)).is_some();
            (!has_ended).then(|| crew.complete_in(world, || host.snapshot(), default()))
        })
    }

    /// Lets `script` play for `time`. Its times count from the start of the round.
    fn run_script(&mut self, script: &Script, time: f32) -> Vec<SimEvent> {
        run(self, time, |host| Some([script.command(now(host.round_world()))]))
    }

    /// Spawns an object, and returns its id. A tank or a ball replaces player one's vehicle.
    fn place(&mut self, object: Object) -> Result<Id, Fault> {
        if !object.is_valid() {
            let message = "its numbers must be finite, and within the limits of a level";
            return Err(Fault::new(object.kind.name(), message));
        }
        Ok(self.change_world(|world| {
            let entity = edit::place(world, &object);
            edit::update_queries(world, Some(entity));
            *world.get(entity).expect("every object has an id")
        }))
    }

    /// Sets the velocity of a loose object.
    fn set_velocity<'a>(
        &mut self,
        object: impl Into<Selector<'a>>,
        velocity: Vec3,
    ) -> Result<(), Fault> {
        change_velocity(self, object.into(), |body| body.linear = velocity)
    }

    /// Sets its spin, in radians a second.
    fn set_angular_velocity<'a>(
        &mut self,
        object: impl Into<Selector<'a>>,
        spin: Vec3,
    ) -> Result<(), Fault> {
        change_velocity(self, object.into(), |body| body.angular = spin)
    }

    /// Pushes it through its centre, by an impulse in newton seconds.
    fn apply_impulse<'a>(
        &mut self,
        object: impl Into<Selector<'a>>,
        impulse: Vec3,
    ) -> Result<(), Fault> {
        let object = object.into();
        let mass = self.find(object).and_then(|thing| thing.mass).unwrap_or(f32::INFINITY);
        change_velocity(self, object, |body| body.linear += impulse / mass)
    }
}

impl<T: RoundHost> Play for T {}

fn now(world: &World) -> Ticks {
    world.resource::<Clock>().now
}

/// Steps for `time`, or until `commands` gives none.
fn run<H: RoundHost, const SEATS: usize>(
    host: &mut H,
    time: f32,
    mut commands: impl FnMut(&H) -> Option<[Command; SEATS]>,
) -> Vec<SimEvent> {
    let mut events = Vec::new();
    for _ in 0..seconds(time).0 {
        let Some(commands) = commands(host) else { break };
        host.step(&commands);
        events.extend(host.round_world().resource::<SimEvents>().iter());
    }
    events
}

fn change_velocity(
    host: &mut impl RoundHost,
    object: Selector,
    change: impl FnOnce(&mut Velocity),
) -> Result<(), Fault> {
    let entity = host.entity_of(object)?;
    host.change_world(|world| {
        let mut entity = world.entity_mut(entity);
        let (Some(RigidBody::Dynamic), Some(&(mut velocity))) =
            (entity.get(), entity.get::<Velocity>())
        else {
            return Err(object.fault("it is fixed or follows a path, so it cannot be set moving"));
        };
        change(&mut velocity);
        if !(velocity.linear.length() + velocity.angular.length()).is_finite() {
            return Err(object.fault("its velocity would not be finite"));
        }
        entity.insert(velocity);
        Ok(())
    })
}
