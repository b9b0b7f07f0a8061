//! The clock that a round is played against.

use bevy::prelude::*;
use serde::Serialize;

use crate::sim::Ticks;

/// The time left. A round without a limit has no countdown.
#[derive(Resource, Debug, Serialize)]
pub struct Countdown(pub Ticks);

pub(super) fn count_down(countdown: Option<ResMut<Countdown>>) {
    if let Some(mut countdown) = countdown {
        countdown.0 = countdown.0 - Ticks(1);
    }
}
