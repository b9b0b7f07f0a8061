//! A replay as a round source. Nothing is simulated.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Driver, SourceBackend, TickOutput, local::first_seats};
use crate::{
    Command, Fault, Setup, Ticks, Tuning,
    data::{level::MAX_PLAYERS, tuning::Overrides},
    replay::{Playback, Replay},
    sim::{Scenery, Seat, Snapshot},
};

/// A replay, and the tick of it that is being shown.
pub(crate) struct ReplayViewer {
    playback: Playback,
    now: Ticks,
    /// With the tuning as it was at `now`.
    setup: Setup,
    initial_overrides: Overrides,
    tuning_changed: bool,
}

impl ReplayViewer {
    pub(super) fn new(replay: Arc<Replay>) -> Result<Self, Fault> {
        let setup = replay.setup()?;
        let mut viewer = Self {
            playback: Playback::new(replay),
            now: Ticks(0),
            initial_overrides: setup.overrides.clone(),
            setup,
            tuning_changed: false,
        };
        viewer.update_tuning();
        Ok(viewer)
    }

    pub(crate) fn replay(&self) -> &Arc<Replay> {
        self.playback.replay()
    }

    /// The tick being shown.
    pub(crate) fn now(&self) -> Ticks {
        self.now
    }

    /// The replay's last tick.
    pub(crate) fn length(&self) -> Ticks {
        self.replay().length()
    }

    /// Returns whether the tick being shown has changed.
    pub(super) fn seek(&mut self, to: Ticks) -> bool {
        let to = to.min(self.length());
        if to == self.now {
            return false;
        }
        self.now = to;
        self.update_tuning();
        true
    }

    fn update_tuning(&mut self) {
        let overrides = self.playback.overrides(&self.initial_overrides, self.now);
        self.tuning_changed |= overrides != self.setup.overrides;
        self.setup.overrides = overrides;
    }
}

impl SourceBackend for ReplayViewer {
    fn driver(&self) -> Driver {
        Driver::Replay
    }

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn local_seats(&self) -> Vec<Seat> {
        first_seats(&self.setup)
    }

    fn advance(&mut self, _: [Command; MAX_PLAYERS]) -> Option<TickOutput> {
        self.now = self.now + Ticks(1);
        if self.playback.was_edited(self.now) {
            self.update_tuning();
        }
        Some(TickOutput { events: self.playback.events(self.now).collect(), commands: default() })
    }

    fn state(&mut self) -> (Snapshot, Arc<Scenery>) {
        (self.playback.snapshot(self.now), self.playback.scenery(self.now).clone())
    }

    fn take_edits(&mut self) -> Option<Tuning> {
        std::mem::take(&mut self.tuning_changed).then(|| self.setup.tuning())
    }

    fn count_in(&self) -> Option<u32> {
        None
    }

    fn has_stopped(&self) -> bool {
        self.now >= self.length()
    }
}
