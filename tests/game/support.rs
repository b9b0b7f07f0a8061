//! Short ways to build a round, run it and look at it.

use bevy::prelude::*;
use carom::{
    Command, Crew, Kind, Level, Round, Setup,
    data::{Shot, level::Object},
    round::Edit,
    seconds,
    sim::{Id, SimEvent, Thing, mechanics::Health},
};
use proptest::test_runner::{Config, RngSeed};

/// A large floor whose top is at y = 0.
pub(crate) const FLOOR: &str = "[[block]]\nposition = [0, -0.5, 0]\nsize = [400, 1, 400]\n";

/// A level of `mode` that holds `parts`.
pub(crate) fn level(mode: &str, parts: &[&str]) -> Setup {
    let text = format!("format = 1\nname = \"Test\"\nmode = \"{mode}\"\n{}", parts.join("\n"));
    Setup::new(Level::from_toml(&text).unwrap_or_else(|fault| panic!("{fault}\n{text}")))
}

pub(crate) fn sandbox(parts: &[&str]) -> Setup {
    level("sandbox", parts)
}

pub(crate) fn built_in(id: &str) -> Setup {
    Setup::new(Level::find(id).unwrap())
}

/// An object named after its kind, unless `more` fields name it.
pub(crate) fn object(kind: &str, position: [f32; 3], more: &str) -> String {
    let name = if more.contains("name") { String::new() } else { format!("name = \"{kind}\"") };
    format!(
        "[[object]]\nkind = \"{kind}\"\nposition = {position:?}\n{name}\n{}\n",
        more.replace("; ", "\n")
    )
}

pub(crate) fn block(position: [f32; 3], size: [f32; 3], more: &str) -> String {
    format!("[[block]]\nposition = {position:?}\nsize = {size:?}\n{more}\n")
}

pub(crate) trait Tuned {
    /// Starts the round with these keys changed.
    fn with(self, keys: &[(&str, f32)]) -> Round;
}

impl Tuned for Setup {
    fn with(self, keys: &[(&str, f32)]) -> Round {
        keys.iter().fold(self, |setup, &(key, value)| setup.set(key, value).unwrap()).start()
    }
}

pub(crate) trait Play {
    /// The named object, if it still exists.
    fn find(&self, name: &str) -> Option<Thing>;
    /// The named object, which must exist.
    fn get(&self, name: &str) -> Thing;
    /// Its health; 0 once it is gone.
    fn health(&self, name: &str) -> f32;
    /// Hits it with a bullet from this offset, and waits a tenth of a second.
    fn shoot(&mut self, name: &str, from: Vec3);
    /// Wounds or heals it by decree.
    fn set_health(&mut self, name: &str, left: f32);
    /// Holds a command for some seconds, and returns all that happened.
    fn hold(&mut self, command: Command, time: f32) -> Vec<SimEvent>;
    /// The same with nobody at the controls.
    fn wait(&mut self, time: f32) -> Vec<SimEvent>;
    /// Lets the autopilot play until the round ends or the seconds are up.
    fn autoplay(&mut self, time: f32) -> Vec<SimEvent>;
    /// Steps with `command` until `done`, which must come within the seconds.
    fn until(&mut self, command: Command, time: f32, done: impl FnMut(&Round) -> bool);
}

impl Play for Round {
    fn find(&self, name: &str) -> Option<Thing> {
        let mut names = self.world().try_query::<(&Name, &Id)>()?;
        let (_, &id) = names.iter(self.world()).find(|(other, _)| other.as_str() == name)?;
        self.snapshot().thing(id).copied()
    }

    #[track_caller]
    fn get(&self, name: &str) -> Thing {
        self.find(name).unwrap_or_else(|| panic!("no `{name}` at tick {}", self.now().0))
    }

    fn health(&self, name: &str) -> f32 {
        self.find(name).map_or(0.0, |thing| thing.health.unwrap().left)
    }

    fn shoot(&mut self, name: &str, from: Vec3) {
        let bullet = Object::new(Kind::Shot(Shot::Bullet), self.get(name).position + from);
        self.edit(&Edit::Place(Object { velocity: -from.normalize() * 40.0, ..bullet }));
        self.wait(0.1);
    }

    fn set_health(&mut self, name: &str, left: f32) {
        self.meddle(|world| {
            let mut named = world.query::<(&Name, &mut Health)>();
            named.iter_mut(world).find(|(other, _)| other.as_str() == name).unwrap().1.left = left;
        });
    }

    fn hold(&mut self, command: Command, time: f32) -> Vec<SimEvent> {
        let tick = |_| {
            self.step(&[command]);
            self.events().to_vec()
        };
        (0..seconds(time).0).flat_map(tick).collect()
    }

    fn wait(&mut self, time: f32) -> Vec<SimEvent> {
        self.hold(Command::default(), time)
    }

    fn autoplay(&mut self, time: f32) -> Vec<SimEvent> {
        let mut crew = Crew::new(self.setup(), 0);
        let (end, mut events) = (self.now() + seconds(time), Vec::new());
        while self.now() < end && self.ended().is_none() {
            self.step(&crew.complete(self, default()));
            events.extend(self.events());
        }
        events
    }

    #[track_caller]
    fn until(&mut self, command: Command, time: f32, mut done: impl FnMut(&Round) -> bool) {
        let end = self.now() + seconds(time);
        while !done(self) {
            assert!(self.now() < end, "it did not happen within {time} s");
            self.step(&[command]);
        }
    }
}

pub(crate) fn steer(x: f32, z: f32) -> Command {
    Command::default().steering(vec2(x, z))
}

#[track_caller]
pub(crate) fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// Property tests try the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 40,
        ..Config::default()
    }
}
