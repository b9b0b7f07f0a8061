//! Kill credit: whoever last hit a thing is credited with what happens to it, until a timeout.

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

pub(super) fn expire_attribution(
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut things: Query<(&mut LastHit, &mut Attribution, &Health, Option<&GroundContact>)>,
) {
    let limit = seconds(tuning.combat.credit_time);
    for (mut last_hit, mut attribution, health, ground_contact) in &mut things {
        if last_hit.0.is_none_or(|hit| clock.now - hit <= limit) {
            continue;
        }
        // Credit does not expire during a long fall or while a fuse burns.
        let airborne = ground_contact.is_some_and(|contact| contact.ground.is_none());
        if !airborne && health.left > 0.0 {
            last_hit.0 = None;
            *attribution = Attribution::default();
        }
    }
}
