//! Turns the definition of a shot into components.

use bevy::prelude::*;

use super::tuned_health;
use crate::{
    data::{Shot, ShotTrigger, tuning::Tuning},
    sim::{
        mechanics::{FuseOnDeath, Lifetime, Proximity},
        seconds,
    },
};

pub(super) fn apply(entity: &mut EntityWorldMut, shot: Shot, tuning: &Tuning) {
    let def = shot.def(tuning);
    if let Some(blast) = def.blast {
        entity.insert(blast);
    }
    if let Some(burst) = def.burst {
        entity.insert(burst);
    }
    let lifetime = Lifetime(seconds(def.lifetime));
    match def.trigger {
        ShotTrigger::Contact(projectile) => entity.insert((lifetime, projectile)),
        ShotTrigger::Proximity { radius, arming } => entity.insert((
            lifetime,
            tuned_health(entity, 1.0),
            FuseOnDeath(seconds(tuning.barrel.fuse)),
            Proximity { radius, arming: seconds(arming) },
        )),
    };
}
