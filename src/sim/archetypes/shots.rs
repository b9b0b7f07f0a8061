//! Turns the definition of a shot into components.

use crate::data::ShotDef;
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
    let lifetime = Lifetime(seconds(def.lifetime));
    match def.trigger {
        ShotTrigger::Contact(projectile) => {
            insert_with_payload(entity, (lifetime, projectile), &def)
        }
        ShotTrigger::Proximity { radius, arming } => {
            let health = (tuned_health(entity, 1.0), FuseOnDeath(seconds(tuning.barrel.fuse)));
            let proximity = Proximity { radius, arming: seconds(arming) };
            insert_with_payload(entity, (lifetime, health, proximity), &def);
        }
    }
}

/// Shots are spawned often, and one insert moves the entity to another table only once.
fn insert_with_payload(entity: &mut EntityWorldMut, rest: impl Bundle, def: &ShotDef) {
    match (def.blast, def.burst) {
        (None, None) => entity.insert(rest),
        (Some(blast), None) => entity.insert((rest, blast)),
        (None, Some(burst)) => entity.insert((rest, burst)),
        (Some(blast), Some(burst)) => entity.insert((rest, blast, burst)),
    };
}
