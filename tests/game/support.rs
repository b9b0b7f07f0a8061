//! Test helpers that build a round, run it and inspect it. The unit tests share them.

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

/// A level of `mode`, made from the TOML fragments in `parts`.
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

/// The TOML for an object. `more` holds extra fields, separated by `; `. The object is named after
/// its kind unless they give it a name.
pub(crate) fn object(kind: &str, position: [f32; 3], more: &str) -> String {
    let name = if more.contains("name") { String::new() } else { format!("name = \"{kind}\"") };
    format!(
        "[[object]]\nkind = \"{kind}\"\nposition = {position:?}\n{name}\n{}\n",
        more.replace("; ", "\n")
    )
}

/// The TOML for one `[[table]]`, whose `fields` are separated by `; `.
pub(crate) fn entry(table: &str, fields: &str) -> String {
    format!("[[{table}]]\n{}\n", fields.replace("; ", "\n"))
}

pub(crate) fn block(position: [f32; 3], size: [f32; 3], more: &str) -> String {
    format!("[[block]]\nposition = {position:?}\nsize = {size:?}\n{more}\n")
}

pub(crate) trait Tuned {
    /// Starts the round with these tuning keys overridden.
    fn with(self, keys: &[(&str, f32)]) -> Round;
}

impl Tuned for Setup {
    fn with(self, keys: &[(&str, f32)]) -> Round {
        keys.iter().fold(self, |setup, &(key, value)| setup.set(key, value).unwrap()).start()
    }
}

/// Ways for a test to drive a round and look up its objects by name. Times are in seconds.
pub(crate) trait Play {
    /// The named object, if it still exists.
    fn find(&self, name: &str) -> Option<Thing>;
    /// The named object, which must exist.
    fn get(&self, name: &str) -> Thing;
    /// The named object's health, or 0 once it has despawned.
    fn health(&self, name: &str) -> f32;
    /// Hits the named object with a bullet fired from the offset `from`, and waits 0.1 s.
    fn shoot(&mut self, name: &str, from: Vec3);
    /// Sets the named object's health directly, with no damage event.
    fn set_health(&mut self, name: &str, left: f32);
    /// Holds a command for `time`, and returns the events of every tick.
    fn hold(&mut self, command: Command, time: f32) -> Vec<SimEvent>;
    /// Like `hold`, with no input.
    fn wait(&mut self, time: f32) -> Vec<SimEvent>;
    /// Lets the autopilot play until the round ends or `time` is up.
    fn autoplay(&mut self, time: f32) -> Vec<SimEvent>;
    /// Steps with `command` until `done` is true. Panics if that takes longer than `time`.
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
            let (_, mut health) =
                named.iter_mut(world).find(|(other, _)| other.as_str() == name).unwrap();
            health.left = left;
        });
    }

    fn hold(&mut self, command: Command, time: f32) -> Vec<SimEvent> {
        let mut events = Vec::new();
        for _ in 0..seconds(time).0 {
            self.step(&[command]);
            events.extend(self.events());
        }
        events
    }

    fn wait(&mut self, time: f32) -> Vec<SimEvent> {
        self.hold(Command::default(), time)
    }

    fn autoplay(&mut self, time: f32) -> Vec<SimEvent> {
        let mut crew = Crew::new(self.setup(), 0);
        let end = self.now() + seconds(time);
        let mut events = Vec::new();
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

/// A proptest config with a fixed RNG seed, so that every run tries the same cases.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 40,
        ..Config::default()
    }
}
