//! Whoever last hit a thing answers for what becomes of it, but only for a while.

use bevy::prelude::*;
use serde::Serialize;

use super::Health;
use crate::{
    data::tuning::Tuning,
    sim::{Blame, Clock, Ticks, physics::Footing, seconds},
};

/// When a thing's [`Blame`] was last set by a hit.
#[derive(Component, Debug, Default, Serialize)]
pub struct LastHit(pub Option<Ticks>);

pub(super) fn lapse(
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut things: Query<(&mut LastHit, &mut Blame, &Health, Option<&Footing>)>,
) {
    let limit = seconds(tuning.combat.credit_time);
    for (mut last_hit, mut blame, health, footing) in &mut things {
        if last_hit.0.is_none_or(|hit| clock.now - hit <= limit) {
            continue;
        }
        // A long fall or a lit fuse is still the work of whoever began it.
        let airborne = footing.is_some_and(|footing| footing.ground.is_none());
        if !airborne && health.left > 0.0 {
            last_hit.0 = None;
            *blame = Blame::default();
        }
    }
}
