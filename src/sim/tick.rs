//! The fixed timestep: the `Tick` schedule, the order of its phases, and time counted in ticks.

use std::ops::{Add, Sub};

use bevy::{
    ecs::{
        message::message_update_system,
        schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    },
    prelude::*,
};
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator};

use super::{SimRng, Track};

/// The rate of the simulation.
pub const TICKS_PER_SECOND: u32 = 120;
/// The length of one tick in seconds.
pub const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;

pub(super) fn plugin(app: &mut App) {
    let mut schedule = strict_schedule(Tick);
    for (earlier, later) in Phase::iter().zip(Phase::iter().skip(1)) {
        schedule.configure_sets(later.after(earlier));
    }
    app.add_schedule(schedule)
        .init_resource::<Clock>()
        .track::<Clock>()
        .track::<SimRng>()
        .add_systems(Tick, (advance_clock, message_update_system).chain().before(Phase::Prepare));
}

/// A single-threaded schedule in which ambiguous system order is an error, for determinism.
pub(super) fn strict_schedule(label: impl ScheduleLabel) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..default()
    });
    schedule
}

/// The schedule that advances a round by one tick.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub struct Tick;

/// The steps of a [`Tick`], in order.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash, EnumIter)]
pub enum Phase {
    /// Last tick's events are cleared, and players' commands are copied to their vehicles.
    Prepare,
    /// A changed tuning is applied to existing bodies.
    Retune,
    /// Enemies choose their commands.
    Think,
    /// Triggers switch motors and spawn objects, and boxes and platforms follow their paths.
    Animate,
    /// Vehicles detect the ground, and wind and magnets act.
    Sense,
    /// Vehicles drive and aim.
    Act,
    /// Empty, for the systems of a mechanic of your own: they need no order against the game's.
    Custom,
    /// Players are kept within the field.
    Confine,
    /// Weapons fire.
    Fire,
    /// Rapier steps.
    Physics,
    /// New contacts take effect.
    Touch,
    /// Timers run out, and what is out of bounds respawns or is marked to despawn.
    Expire,
    /// Explosives that are marked to despawn explode.
    Explode,
    /// Damage is taken.
    Harm,
    /// What is marked to despawn leaves debris or splits, and bosses change phase.
    Remains,
    /// The mode decides score and outcome.
    Rules,
    /// Marked entities are despawned.
    Remove,
    /// The tally, the scenery and Rapier's colliders are brought up to date for readers.
    Publish,
}

/// A span or a moment of simulated time.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticks(pub u32);

/// The nearest whole number of ticks.
pub fn seconds(seconds: f32) -> Ticks {
    Ticks((f64::from(seconds) * f64::from(TICKS_PER_SECOND)).round() as u32)
}

impl Ticks {
    /// Converts to seconds.
    pub fn as_seconds(self) -> f32 {
        self.0 as f32 / TICKS_PER_SECOND as f32
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Saturates at zero.
impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// The tick being simulated, counted from 1; between ticks, the last one.
#[derive(Resource, Debug, Default, Serialize)]
pub struct Clock {
    /// Ticks since the round began.
    pub now: Ticks,
}

fn advance_clock(mut clock: ResMut<Clock>) {
    clock.now = clock.now + Ticks(1);
}
