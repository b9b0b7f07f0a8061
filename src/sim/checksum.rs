//! One number that stands for the whole simulated state.
//!
//! A tracked type is hashed through `Serialize`, so no field can be forgotten. A test checks that
//! no type is.

use std::{any::TypeId, fmt};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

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
pub struct Tracked(Vec<(TypeId, Box<dyn Fn(&World, Vec<u8>) -> Vec<u8> + Send + Sync>)>);

impl Tracked {
    /// Whether values of this type are part of the checksum.
    pub fn covers(&self, type_id: TypeId) -> bool {
        self.0.iter().any(|(tracked, _)| *tracked == type_id)
    }

    /// Hashes every tracked value in `world`.
    pub fn checksum(&self, world: &World) -> Checksum {
        let bytes = self.0.iter().fold(Vec::new(), |bytes, (_, append)| append(world, bytes));
        Checksum(xxh3_64(&bytes))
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
        add::<T>(self, |bytes, value| append(bytes, value))
    }

    fn track_by<T: Component, S: Serialize + 'static>(&mut self, state: fn(&T) -> S) -> &mut Self {
        add(self, move |bytes, value| append(bytes, &state(value)))
    }
}

fn add<T: Component>(
    app: &mut App,
    append_one: impl Fn(Vec<u8>, &T) -> Vec<u8> + Send + Sync + 'static,
) -> &mut App {
    let append_all = move |world: &World, bytes| match world.try_query::<&T>() {
        Some(mut values) => values.iter(world).fold(bytes, &append_one),
        None => bytes,
    };
    let mut tracked = app.world_mut().get_resource_or_init::<Tracked>();
    tracked.0.push((TypeId::of::<T>(), Box::new(append_all)));
    app
}

fn append(bytes: Vec<u8>, value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("plain data always serialises")
}
