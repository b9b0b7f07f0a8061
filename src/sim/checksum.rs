//! The determinism checksum: a hash of the round's components and resources.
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
pub struct Tracked(Vec<TrackedType>);

struct TrackedType {
    type_id: TypeId,
    /// Sums the hashes of every value of the type.
    hash_all: Box<dyn Fn(&World) -> u64 + Send + Sync>,
}

impl Tracked {
    /// Whether values of this type are part of the checksum.
    pub fn covers(&self, type_id: TypeId) -> bool {
        self.0.iter().any(|tracked| tracked.type_id == type_id)
    }

    /// Hashes every tracked value in `world`.
    pub fn checksum(&self, world: &World) -> Checksum {
        let hashes = self.0.iter().map(|tracked| (tracked.hash_all)(world));
        Checksum(hashes.fold(0, u64::wrapping_add))
    }
}

/// Adds types to the checksum.
pub trait Track {
    /// Makes every `T` in the world part of the checksum.
    fn track<T: Component + Serialize>(&mut self) -> &mut Self;

    /// Tracks a type that is not `Serialize`, by hashing what `state` returns for it.
    fn track_by<T: Component, S: Serialize + 'static>(&mut self, state: fn(&T) -> S) -> &mut Self;
}

impl Track for App {
    fn track<T: Component + Serialize>(&mut self) -> &mut Self {
        register::<T>(self, |id, value| hash(&(id, value)))
    }

    fn track_by<T: Component, S: Serialize + 'static>(&mut self, state: fn(&T) -> S) -> &mut Self {
        register(self, move |id, value| hash(&(id, state(value))))
    }
}

/// Hashes are summed, so the order in which the world stores things does not matter.
fn register<T: Component>(
    app: &mut App,
    hash_one: impl Fn(Option<&Id>, &T) -> u64 + Send + Sync + 'static,
) -> &mut App {
    let hash_all = move |world: &World| {
        let Some(mut values) = world.try_query::<(Option<&Id>, &T)>() else { return 0 };
        values.iter(world).fold(0u64, |sum, (id, value)| sum.wrapping_add(hash_one(id, value)))
    };
    let mut tracked = app.world_mut().get_resource_or_init::<Tracked>();
    tracked.0.push(TrackedType { type_id: TypeId::of::<T>(), hash_all: Box::new(hash_all) });
    app
}

fn hash(value: &impl Serialize) -> u64 {
    xxh3_64(&postcard::to_allocvec(value).expect("plain data always serialises"))
}
