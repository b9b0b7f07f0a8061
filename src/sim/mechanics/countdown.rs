//! The countdown timer of a round that has a time limit.

use bevy::prelude::*;
use serde::Serialize;

use crate::sim::Ticks;

/// The time left. A round without a limit has no countdown.
#[derive(Resource, Debug, Serialize)]
pub struct Countdown(pub Ticks);

pub(super) fn tick_countdown(countdown: Option<ResMut<Countdown>>) {
    if let Some(mut countdown) = countdown {
        countdown.0 = countdown.0 - Ticks(1);
    }
}
