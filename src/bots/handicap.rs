//! The autopilot's handicap for the ball and the craft: it is late, and it misjudges positions.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    data::tuning::Tuning,
    sim::{SimRng, Snapshot, Thing, Ticks, seconds},
};

/// How long an error takes to drift to its next value.
const DRIFT_TIME: Ticks = Ticks(90);

/// An error that drifts smoothly between random points, each coordinate from -1 to 1.
#[derive(Default)]
pub(super) struct Drift {
    from: Vec2,
    to: Vec2,
    arrives: Ticks,
}

impl Drift {
    pub(super) fn at(&mut self, now: Ticks, rng: &mut SimRng) -> Vec2 {
        if now >= self.arrives {
            *self = Self { from: self.to, to: rng.signed_vec3().xy(), arrives: now + DRIFT_TIME };
        }
        self.to.lerp(self.from, (self.arrives - now).as_seconds() / DRIFT_TIME.as_seconds())
    }
}

/// Holds each value back for the autopilot's reaction time.
pub(super) struct Delay<T>(VecDeque<(Ticks, T)>);

impl<T> Default for Delay<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Delay<T> {
    pub(super) fn push(&mut self, now: Ticks, value: T) {
        self.0.push_back((now, value));
    }

    /// The newest value that is old enough. Until there is one, the first.
    pub(super) fn get(&mut self, now: Ticks, tuning: &Tuning) -> Option<&T> {
        let delay = seconds(tuning.autopilot.reaction);
        while self.0.get(1).is_some_and(|&(at, _)| at + delay <= now) {
            self.0.pop_front();
        }
        self.0.front().map(|(_, value)| value)
    }
}

/// What a pilot who last saw `seen` believes at `now`: all has flown straight on since.
pub(super) fn extrapolate(seen: &Snapshot, now: Ticks) -> Snapshot {
    let time = (now - seen.now).as_seconds();
    let moved_on =
        |thing: &Thing| Thing { position: thing.position + thing.velocity * time, ..*thing };
    Snapshot { now, things: seen.things.iter().map(moved_on).collect(), ..default() }
}
