//! Simulated time, and the order of things within one tick.

use super::SimRng;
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

use super::Track;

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

/// A schedule that runs on one thread and refuses systems whose order is left open.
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
    /// Last tick's events are dropped and players' commands reach their vehicles.
    Prepare,
    /// A changed tuning reaches existing bodies.
    Retune,
    /// Enemies choose their commands.
    Think,
    /// Boxes and platforms follow their paths.
    Animate,
    /// Vehicles feel for the ground.
    Sense,
    /// Vehicles drive and aim.
    Act,
    /// Players are kept within the field.
    Confine,
    /// Weapons fire.
    Fire,
    /// Rapier steps.
    Physics,
    /// New contacts take effect.
    Touch,
    /// Timers run out, and what has strayed is dealt with.
    Expire,
    /// Explosives that have met their fate go off.
    Explode,
    /// Damage is taken.
    Harm,
    /// What has met its fate leaves remains.
    Remains,
    /// The mode decides score and outcome.
    Rules,
    /// What has met its fate is removed.
    Remove,
    /// The tick's results are made ready to read.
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
    /// The same in seconds.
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

/// Stops at zero.
impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// The tick being simulated, counted from 1; between ticks, the last one.
#[derive(Resource, Debug, Default, Serialize)]
pub struct Clock {
    /// The count.
    pub now: Ticks,
}

fn advance_clock(mut clock: ResMut<Clock>) {
    clock.now = clock.now + Ticks(1);
}
