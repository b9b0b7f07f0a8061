//! Whoever last hit a thing answers for what becomes of it, but only for a while.

use bevy::prelude::*;
use serde::Serialize;

use super::Health;
use crate::{
    data::tuning::Tuning,
    sim::{Attribution, Clock, Ticks, physics::GroundContact, seconds},
};

/// When a thing's [`Attribution`] was last set by a hit.
#[derive(Component, Debug, Default, Serialize)]
pub(crate) struct LastHit(pub Option<Ticks>);

pub(super) fn lapse(
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut things: Query<(&mut LastHit, &mut Attribution, &Health, Option<&GroundContact>)>,
) {
    let limit = seconds(tuning.combat.credit_time);
    for (mut last_hit, mut attribution, health, ground_contact) in &mut things {
        if last_hit.0.is_none_or(|hit| clock.now - hit <= limit) {
            continue;
        }
        // A long fall or a lit fuse is still the work of whoever began it.
        let airborne = ground_contact.is_some_and(|ground_contact| ground_contact.ground.is_none());
        if !airborne && health.left > 0.0 {
            last_hit.0 = None;
            *attribution = Attribution::default();
        }
    }
}
