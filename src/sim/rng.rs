//! The seeded random number generator (RNG).

use bevy::prelude::*;
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Serialize, Serializer};

/// The round's only RNG.
#[derive(Resource, Deref, DerefMut, Clone)]
pub struct SimRng(Xoshiro256PlusPlus);

impl SimRng {
    /// A generator that gives the same numbers on every platform.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A vector whose components each lie between -1 and 1.
    pub fn signed_vec3(&mut self) -> Vec3 {
        Vec3::from_array(self.random()) * 2.0 - 1.0
    }
}

/// For the checksum, the next output stands in for the generator's private state.
impl Serialize for SimRng {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0.clone().next_u64())
    }
}
