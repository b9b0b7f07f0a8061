//! Kinematic motion: the repeating paths of moving boxes and platforms.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Amount, Property};
use crate::{
    data::{reader::Table, tuning::Tuning},
    fault::Fault,
};

const TRAVEL_RANGE: RangeInclusive<f32> = -500.0..=500.0;

const PERIOD_RANGE: RangeInclusive<f32> = 0.2..=600.0;
const PHASE_RANGE: RangeInclusive<f32> = 0.0..=1.0;

/// A path there and back, and a steady spin.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// The offset from the start to the far end.
    pub travel: Vec3,
    /// The easing of that travel.
    pub gait: Gait,
    /// Seconds for one trip there and back.
    pub period: f32,
    /// The fraction of a trip already made at time zero.
    pub phase: f32,
    /// Radians a second about its own Y axis.
    pub spin: f32,
}

/// The easing curve of a [`Motion`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    /// Eases to and fro, with a rest at each end.
    Slide,
    /// Waits, slams to the far end, and creeps back.
    Crush,
}

impl Motion {
    /// A round trip of `period` seconds, without spin.
    pub fn new(gait: Gait, travel: Vec3, period: f32) -> Self {
        Self { travel, gait, period, phase: 0.0, spin: 0.0 }
    }

    /// The pose, after `seconds`, of something that starts at `home`.
    pub fn pose(&self, home: Isometry3d, seconds: f32) -> Isometry3d {
        let cycle = (seconds / self.period + self.phase).fract();
        let ease = |from: f32, to: f32| smooth_step((cycle - from) / (to - from));
        let progress = match self.gait {
            Gait::Slide => ease(0.07, 0.43) - ease(0.57, 0.93),
            Gait::Crush => ease(0.42, 0.52) - ease(0.66, 1.0),
        };
        Isometry3d::new(
            Vec3::from(home.translation) + self.travel * progress,
            home.rotation * Quat::from_rotation_y(self.spin * seconds),
        )
    }

    /// Whether its values are within the limits of a level file.
    pub(super) fn is_valid(&self) -> bool {
        self.travel.length() <= Vec3::splat(*TRAVEL_RANGE.end()).length() + 1.0
            && self.spin.abs() <= Property::Spin.range().end().to_radians()
            && PERIOD_RANGE.contains(&self.period)
            && PHASE_RANGE.contains(&self.phase)
    }

    pub(super) fn read(table: Table) -> Result<Option<Self>, Fault> {
        let read_travel = |key| table.optional(key, |value| value.vec3(TRAVEL_RANGE));
        let spin = table.optional("spin", |value| Amount::read(value, Property::Spin.range()))?;
        let spin = spin.map(|spin| spin.get(Tuning::built_in()));
        let (gait, travel) = match (read_travel("slide")?, read_travel("crush")?) {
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
            phase: table.number("phase", PHASE_RANGE)?.unwrap_or(0.0),
            spin: spin.unwrap_or(0.0).to_radians(),
            ..Self::new(gait, travel, table.number("period", PERIOD_RANGE)?.unwrap_or(4.0))
        }))
    }
}

/// The smoothstep easing function, with `t` clamped to 0..=1.
pub(crate) fn smooth_step(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
