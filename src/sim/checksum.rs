//! One number that stands for the game's components and resources.
//!
//! A tracked type is hashed through `Serialize`, so no field can be forgotten, and a test finds
//! untracked types. Rapier's own state (contacts, warm starts, sleep timers) is not hashed: a
//! difference there shows only once it has changed a pose or a velocity.

use std::{any::TypeId, fmt};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Id;

/// A hash of a round's state, shown as 16 hexadecimal digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(pub u64);

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// The components and resources that make up the state.
#[derive(Resource, Default)]
pub struct Tracked(Vec<(TypeId, Box<dyn Fn(&World) -> u64 + Send + Sync>)>);

impl Tracked {
    /// Whether values of this type are part of the checksum.
    pub fn covers(&self, type_id: TypeId) -> bool {
        self.0.iter().any(|(tracked, _)| *tracked == type_id)
    }

    /// Hashes every tracked value in `world`.
    pub fn checksum(&self, world: &World) -> Checksum {
        Checksum(self.0.iter().fold(0, |sum, (_, hash_all)| sum.wrapping_add(hash_all(world))))
    }
}

/// Adds types to the checksum.
pub trait Track {
    /// Makes every `T` in the world part of the checksum.
    fn track<T: Component + Serialize>(&mut self) -> &mut Self;

    /// The same for a library's type that is not `Serialize`.
    fn track_by<T: Component, S: Serialize + 'static>(&mut self, state: fn(&T) -> S) -> &mut Self;
}

impl Track for App {
    fn track<T: Component + Serialize>(&mut self) -> &mut Self {
        add::<T>(self, |id, value| hash(&(id, value)))
    }

    fn track_by<T: Component, S: Serialize + 'static>(&mut self, state: fn(&T) -> S) -> &mut Self {
        add(self, move |id, value| hash(&(id, state(value))))
    }
}

/// Hashes are summed, so the order in which the world stores things does not matter.
fn add<T: Component>(
    app: &mut App,
    hash_one: impl Fn(Option<&Id>, &T) -> u64 + Send + Sync + 'static,
) -> &mut App {
    let hash_all = move |world: &World| {
        let Some(mut values) = world.try_query::<(Option<&Id>, &T)>() else { return 0 };
        values.iter(world).fold(0u64, |sum, (id, value)| sum.wrapping_add(hash_one(id, value)))
    };
    let mut tracked = app.world_mut().get_resource_or_init::<Tracked>();
    tracked.0.push((TypeId::of::<T>(), Box::new(hash_all)));
    app
}

fn hash(value: &impl Serialize) -> u64 {
    xxh3_64(&postcard::to_allocvec(value).expect("plain data always serialises"))
}
