//! A line of news or a fault, shown over whatever screen is up.

use bevy::prelude::*;

/// Seconds for which news is shown.
const NEWS_TIME: f32 = 3.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Notice>().add_systems(Update, expire);
}

/// What the player is being told.
#[derive(Resource, Debug, Default)]
pub(crate) struct Notice {
    /// The words; none when empty.
    pub text: String,
    /// Whether something went wrong.
    pub is_fault: bool,
    seconds_left: f32,
}

impl Notice {
    /// Says something for a moment.
    pub(crate) fn news(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_fault: false, seconds_left: NEWS_TIME }
    }

    /// Says what went wrong, for long enough to read.
    pub(crate) fn fault(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_fault: true, seconds_left: NEWS_TIME * 4.0 }
    }

    /// Stays until it is replaced.
    #[must_use]
    pub(crate) fn lasting(self) -> Self {
        Self { seconds_left: f32::INFINITY, ..self }
    }
}

fn expire(time: Res<Time<Real>>, mut notice: ResMut<Notice>) {
    notice.seconds_left -= time.delta_secs();
    if notice.seconds_left <= 0.0 {
        notice.text.clear();
    }
}
