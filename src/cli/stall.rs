//! Notices when player one's autopilot has stopped getting anywhere, and says where.

use std::collections::HashSet;

use bevy::prelude::*;

use crate::{
    Round, Ticks,
    round::Play,
    sim::{Outcome, Seat, SimEvent, TICKS_PER_SECOND},
};

/// Reaching a cube of this side for the first time counts as progress.
const CELL_SIZE: f32 = 4.0;
/// Seconds without progress after which the autopilot is stuck.
const STUCK_TIME: f32 = 15.0;

/// Progress is new ground, a checkpoint, or damage to anything but the player.
#[derive(Default)]
pub(super) struct StallDetector {
    visited: HashSet<IVec3>,
    last_progress: Ticks,
    position: Option<Vec3>,
}

impl StallDetector {
    /// Call it after each tick.
    pub(super) fn observe(&mut self, round: &Round) {
        let mut progressed = round.events().iter().any(|event| match *event {
            SimEvent::Hit { seat, attribution, .. } => {
                attribution.seat == Some(Seat::One) && seat != Some(Seat::One)
            }
            SimEvent::Reached { .. } => true,
            _ => false,
        });
        if round.now().0.is_multiple_of(TICKS_PER_SECOND)
            && let Some(player) = round.find(Seat::One)
        {
            progressed |= self.visited.insert((player.position / CELL_SIZE).floor().as_ivec3());
            self.position = Some(player.position);
        }
        if progressed {
            self.last_progress = round.now();
        }
    }

    /// The warning for a round that was not won, if the autopilot was stuck as it ended.
    pub(super) fn warning(&self, round: &Round) -> Option<String> {
        let Vec3 { x, y, z } = self.position?;
        let since = self.last_progress.as_seconds();
        let is_stuck =
            round.now().as_seconds() - since > STUCK_TIME && round.outcome() != Outcome::Won;
        is_stuck.then(|| {
            format!("the autopilot is stuck near [{x:.1}, {y:.1}, {z:.1}]: it has reached nothing new and hit nothing since {since:.0} s")
        })
    }
}
