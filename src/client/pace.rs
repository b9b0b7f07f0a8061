//! How fast the round runs. This only spaces the ticks out, and so never changes their result.

use bevy::prelude::*;

use super::{Frame, Screen, Session, feel::Drama};

pub fn plugin(app: &mut App) {
    app.init_resource::<Pace>()
        .add_systems(OnEnter(Screen::Title), |mut pace: ResMut<Pace>| *pace = Pace::default())
        .add_systems(Update, keep_pace.before(Frame::Flow));
}

/// The tuning panel's hold on time.
#[derive(Resource, Debug, Clone, PartialEq)]
pub struct Pace {
    /// Simulated seconds for each real one.
    pub speed: f32,
    /// Whether the round stands still.
    pub held: bool,
    /// Ticks to take all the same, one in each frame.
    pub steps: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { speed: 1.0, held: false, steps: 0 }
    }
}

fn keep_pace(world: &mut World) {
    let drama = world.resource::<Drama>().speed();
    let mut pace = world.resource_mut::<Pace>();
    let Pace { speed, held, steps } = *pace;
    pace.steps = steps.saturating_sub(1);
    world.resource_mut::<Time<Virtual>>().set_relative_speed(if held {
        0.0
    } else {
        speed * drama
    });
    if (held || speed < 1.0)
        && let Some(mut session) = world.get_resource_mut::<Session>()
    {
        session.assisted = true;
    }
    if steps > 0 {
        world.run_schedule(FixedUpdate);
    }
}
