//! `Round`: one play of one level, as a headless Bevy world that is stepped tick by tick.

mod best_result;
mod count_in;
mod crew;
mod edit;
mod play;
mod report;
mod script;
mod setup;
mod trace;

use std::sync::Arc;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use bevy_rapier3d::prelude::RigidBody;

pub(crate) use best_result::Record;
pub(crate) use count_in::CountIn;
pub use crew::Crew;
pub use edit::Edit;
pub use play::{Play, RoundHost, Selector};
pub use report::Report;
pub use script::Script;
pub use setup::{RoundPlugin, Setup};
pub(crate) use trace::escape_csv_formula;
pub use trace::{Trace, TraceScope};

use crate::{
    data::tuning::Tuning,
    modes,
    sim::{
        Checksum, Clock, Command, MatchState, Outcome, Scenery, SeatCommands, SimEvent, SimEvents,
        Snapshot, SnapshotQuery, SpatialQuery, Tally, Tick, Ticks, Tracked, Verdict,
    },
};

/// A headless Bevy world that advances one tick at a time. Start one with [`Setup::start`].
///
/// The same setup and the same commands give the same round, bit for bit.
pub struct Round {
    setup: Setup,
    world: World,
    snapshot_query: SnapshotQuery,
}

impl Round {
    fn new(setup: Setup) -> Self {
        let mut app = App::empty();
        app.init_resource::<AppTypeRegistry>().add_plugins(RoundPlugin(setup.clone()));
        // An `App` cannot move between threads, but its world can.
        let mut world = std::mem::take(app.world_mut());
        for label in [PreStartup.intern(), Startup.intern(), PostStartup.intern()] {
            world.schedule_scope(label, |world, schedule| {
                // The caller may itself be running on the task pool, and would deadlock.
                schedule.set_executor(SingleThreadedExecutor::new()).run(world);
            });
        }
        let snapshot_query = SnapshotQuery::from_world(&mut world);
        Self { setup, world, snapshot_query }
    }

    /// Simulates one tick, with a command for each seat in order. Missing seats are idle.
    pub fn step(&mut self, commands: &[Command]) {
        *self.world.resource_mut() = SeatCommands::new(commands);
        self.world.run_schedule(Tick);
        self.world.clear_trackers();
        self.snapshot_query.refresh(&self.world);
    }

    /// Simulates `ticks` with all seats idle.
    pub fn run_for(&mut self, ticks: Ticks) {
        for _ in 0..ticks.0 {
            self.step(&[]);
        }
    }

    /// The setup that it started from, with any edits to the tuning since.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The tuning in effect.
    pub fn tuning(&self) -> &Tuning {
        self.world.resource()
    }

    /// Ticks simulated so far.
    pub fn now(&self) -> Ticks {
        self.world.resource::<Clock>().now
    }

    /// The current state of everything that can move.
    pub fn snapshot(&self) -> Snapshot {
        self.snapshot_query.snapshot(&self.world)
    }

    /// The static geometry.
    pub fn scenery(&self) -> &Arc<Scenery> {
        Scenery::of(&self.world)
    }

    /// The events of the last tick.
    pub fn events(&self) -> &[SimEvent] {
        self.world.resource::<SimEvents>()
    }

    /// Running totals of events.
    pub fn tally(&self) -> &Tally {
        self.world.resource()
    }

    /// Read-only raycasts and shape casts.
    pub fn spatial_query(&self) -> SpatialQuery<'_> {
        SpatialQuery::of(&self.world)
    }

    /// The score, and the verdict as soon as the round is decided.
    pub fn match_state(&self) -> &MatchState {
        self.world.resource()
    }

    /// The verdict, once the round has ended.
    pub fn ended(&self) -> Option<Verdict> {
        self.match_state().ended(self.now())
    }

    /// The command that overrides every seat's once the round has ended, for a caller that keeps
    /// stepping it.
    pub(crate) fn command_after_end(&self) -> Option<Command> {
        self.ended()?;
        Some(modes::info(&self.setup.level).command_after_end)
    }

    /// Running, won or lost.
    pub fn outcome(&self) -> Outcome {
        self.ended().map_or(Outcome::Running, |verdict| verdict.outcome)
    }

    /// How many rigid bodies there are.
    pub fn bodies(&self) -> usize {
        self.world.try_query::<&RigidBody>().map_or(0, |mut bodies| bodies.iter(&self.world).len())
    }

    /// A hash of the game's components and resources. Rapier's own caches are not part of it.
    pub fn checksum(&self) -> Checksum {
        self.world.resource::<Tracked>().checksum(&self.world)
    }

    /// The world itself, for tests and tools.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Changes the world directly, for tests and benchmarks. A replay does not record this.
    pub fn meddle<T>(&mut self, change: impl FnOnce(&mut World) -> T) -> T {
        let result = change(&mut self.world);
        self.world.flush();
        self.snapshot_query.refresh(&self.world);
        result
    }
}
