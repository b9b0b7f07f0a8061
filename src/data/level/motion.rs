//! The repeating paths of boxes and platforms.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{data::reader::Table, fault::Fault};

const TRAVEL: RangeInclusive<f32> = -500.0..=500.0;
/// Degrees a second.
const SPIN: RangeInclusive<f32> = -1440.0..=1440.0;
const PERIOD: RangeInclusive<f32> = 0.2..=600.0;
const PHASE: RangeInclusive<f32> = 0.0..=1.0;

/// A path there and back, and a steady spin.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// From the start to the far end.
    pub travel: Vec3,
    /// The rhythm of that travel.
    pub gait: Gait,
    /// Seconds for one trip there and back.
    pub period: f32,
    /// The share of a trip already made at time zero.
    pub phase: f32,
    /// Radians a second about its own Y axis.
    pub spin: f32,
}

/// The rhythm of a [`Motion`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    /// Eases to and fro, with a rest at each end.
    Slide,
    /// Waits, slams to the far end, and creeps back.
    Crush,
}

impl Motion {
    /// An easing trip of `period` seconds, without spin.
    pub fn new(gait: Gait, travel: Vec3, period: f32) -> Self {
        Self { travel, gait, period, phase: 0.0, spin: 0.0 }
    }

    /// Where something that starts at `home` is after `seconds`.
    pub fn pose(&self, home: Isometry3d, seconds: f32) -> Isometry3d {
        let cycle = (seconds / self.period + self.phase).fract();
        let ease = |from: f32, to: f32| smooth_step((cycle - from) / (to - from));
        let out = match self.gait {
            Gait::Slide => ease(0.07, 0.43) - ease(0.57, 0.93),
            Gait::Crush => ease(0.42, 0.52) - ease(0.66, 1.0),
        };
        Isometry3d::new(
            Vec3::from(home.translation) + self.travel * out,
            home.rotation * Quat::from_rotation_y(self.spin * seconds),
        )
    }

    /// Whether its numbers are ones that a level could have given it.
    pub(super) fn is_valid(&self) -> bool {
        self.travel.length() <= Vec3::splat(*TRAVEL.end()).length() + 1.0
            && self.spin.abs() <= SPIN.end().to_radians()
            && PERIOD.contains(&self.period)
            && PHASE.contains(&self.phase)
    }

    pub(super) fn read(table: Table) -> Result<Option<Self>, Fault> {
        let travel = |key| table.optional(key, |value| value.triple(TRAVEL));
        let spin = table.number("spin", SPIN)?;
        let (gait, travel) = match (travel("slide")?, travel("crush")?) {
            (Some(_), Some(_)) => return Err(table.fault("give `slide` or `crush`, not both")),
            (Some(travel), None) => (Gait::Slide, travel),
            (None, Some(travel)) => (Gait::Crush, travel),
            (None, None) => match table.get("period").or(table.get("phase")) {
                Some(value) => return Err(value.fault("it needs a `slide` or a `crush` to time")),
                None if spin.is_none() => return Ok(None),
                None => (Gait::Slide, Vec3::ZERO),
            },
        };
        Ok(Some(Self {
            phase: table.number("phase", PHASE)?.unwrap_or(0.0),
            spin: spin.unwrap_or(0.0).to_radians(),
            ..Self::new(gait, travel, table.number("period", PERIOD)?.unwrap_or(4.0))
        }))
    }
}

/// From 0 to 1 as `t` is, but starting and ending gently.
pub(crate) fn smooth_step(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
