//! Vehicle controllers. Each reads its [`Controls`](super::Controls), whoever writes them.

mod ball;
mod cannon;
mod tank;
mod thrusters;

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

pub(crate) use ball::BallController;
pub use cannon::{Cannon, line_of_fire, muzzle};
pub(crate) use tank::TankDrive;
pub(crate) use thrusters::{Facing, Thrusters};

use super::{Phase, Tick, Track};

pub(super) fn plugin(app: &mut App) {
    app.track::<TankDrive>()
        .track::<Cannon>()
        .track::<Thrusters>()
        .track::<Facing>()
        .track::<BallController>()
        .add_systems(
            Tick,
            (tank::drive, cannon::aim, thrusters::fly, ball::roll).chain().in_set(Phase::Act),
        );
}

/// The shortest turn from one angle to another, in radians.
pub(super) fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}
