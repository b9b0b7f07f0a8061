//! The notice: a short message or error, shown as a toast over any screen.

use bevy::prelude::*;

/// How long a message is shown. An error is shown for longer.
const MESSAGE_SECONDS: f32 = 3.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Notice>().add_systems(Update, expire);
}

#[derive(Resource, Debug, Default)]
pub(crate) struct Notice {
    /// Empty when there is no notice.
    pub text: String,
    pub is_fault: bool,
    seconds_left: f32,
}

impl Notice {
    /// A brief message.
    pub(crate) fn info(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_fault: false, seconds_left: MESSAGE_SECONDS }
    }

    /// An error, shown for long enough to read.
    pub(crate) fn fault(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_fault: true, seconds_left: MESSAGE_SECONDS * 4.0 }
    }

    /// Stays until it is replaced.
    #[must_use]
    pub(crate) fn persistent(self) -> Self {
        Self { seconds_left: f32::INFINITY, ..self }
    }
}

fn expire(time: Res<Time<Real>>, mut notice: ResMut<Notice>) {
    notice.seconds_left -= time.delta_secs();
    if notice.seconds_left <= 0.0 {
        notice.text.clear();
    }
}
