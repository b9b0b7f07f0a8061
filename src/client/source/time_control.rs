//! Pause, single steps and slow motion. They change when ticks run, and never their result.

use bevy::prelude::*;

use super::{RoundScoped, RoundSource};
use crate::client::common::{FrameSet, Screen};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TimeControl>()
        .init_round_resource::<HitStop>()
        .add_systems(OnEnter(Screen::Title), |mut control: ResMut<TimeControl>| {
            *control = default()
        })
        .add_systems(Update, apply_speed.after(FrameSet::Load).before(FrameSet::Flow));
}

/// The speed that the tuning panel or the replay controls have set.
#[derive(Resource, Debug, Clone, PartialEq)]
pub(crate) struct TimeControl {
    /// Simulated seconds for each real one.
    pub speed: f32,
    /// Whether the round is paused.
    pub paused: bool,
    /// Single steps still to take while paused, one in each frame.
    pub steps: u32,
}

impl Default for TimeControl {
    fn default() -> Self {
        Self { speed: 1.0, paused: false, steps: 0 }
    }
}

/// A brief slowdown on a kill.
#[derive(Resource, Default, Clone, Copy)]
pub(crate) struct HitStop {
    /// Real seconds.
    pub seconds_left: f32,
    pub speed: f32,
}

fn apply_speed(world: &mut World) {
    let hit_stop = *world.resource::<HitStop>();
    let mut control = world.resource_mut::<TimeControl>();
    let TimeControl { speed, paused, steps } = *control;
    control.steps = steps.saturating_sub(1);

    let relative_speed = if paused {
        0.0
    } else if hit_stop.seconds_left > 0.0 {
        speed * hit_stop.speed
    } else {
        speed
    };
    world.resource_mut::<Time<Virtual>>().set_relative_speed(relative_speed);

    if (paused || speed < 1.0)
        && let Some(round) = world.resource_mut::<RoundSource>().local_mut()
    {
        round.mark_assisted();
    }
    if steps > 0 {
        world.run_schedule(FixedUpdate);
    }
}
