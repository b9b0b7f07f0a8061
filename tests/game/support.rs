//! Test helpers that build a round, run it and inspect it. The unit tests share them.

use bevy::prelude::*;
pub(crate) use carom::round::Play;
use carom::{
    Command, Kind, Level, Round, Setup,
    data::{Shot, level::Object},
    sim::mechanics::Health,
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
    Setup::find(id).unwrap()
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

/// What the tests do with health, beyond the public [`Play`].
pub(crate) trait Hurt {
    /// The named object's health, or 0 once it has despawned.
    fn health(&self, name: &str) -> f32;
    /// Hits the named object with a bullet fired from the offset `from`, and waits 0.1 s.
    fn shoot(&mut self, name: &str, from: Vec3);
    /// Sets the named object's health directly, with no damage event.
    fn set_health(&mut self, name: &str, left: f32);
}

impl Hurt for Round {
    fn health(&self, name: &str) -> f32 {
        self.find(name).map_or(0.0, |thing| thing.health.unwrap().left)
    }

    fn shoot(&mut self, name: &str, from: Vec3) {
        let bullet = Object::new(Kind::Shot(Shot::Bullet), self.get(name).position + from);
        self.place(bullet.moving(-from.normalize() * 40.0)).unwrap();
        self.wait(0.1);
    }

    fn set_health(&mut self, name: &str, left: f32) {
        let entity = self.entity_of(name).unwrap();
        self.meddle(|world| world.get_mut::<Health>(entity).unwrap().left = left);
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
